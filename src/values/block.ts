import { attributeOf, type Page, type PageNode, rawOf, textLength } from '../page/page.ts';
import { INLINE_TAGS, OPAQUE_TAGS } from '../page/tags.ts';
import { Trait } from '../page/traits.ts';
import { absoluteAddress } from './address.ts';
import { imageAddress } from './image.ts';

/** What a reader gets from a block: its texts, in the elements that give them structure or emphasis. */
export type Piece = string | Element;

export interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: Piece[];
}

/** Any other element leaves only its content: in a `div` if it stood apart. */
const KEPT = new Set(
  'a b blockquote br caption code dd del dl dt em h1 h2 h3 h4 h5 h6 hr i img li ol p pre strong sub sup table tbody td tfoot th thead tr ul'.split(
    ' ',
  ),
);
/** These mean something with nothing in them. */
const MAY_BE_EMPTY = /^(br|hr|img|td|th)$/;
/** Their content makes no sense without them. */
const CONTAINERS = /^(dl|ol|pre|table|ul)$/;
const NO_CONTENT = /^(svg|math|object|canvas|audio|video)$/;
const NUMBERS: Record<string, string[]> = { ol: ['start'], td: ['colspan', 'rowspan'], th: ['colspan', 'rowspan'] };
const UNSEEN = Trait.hidden | Trait.offscreen | Trait.control;

export const isInline = (piece: Piece): boolean =>
  typeof piece === 'string' || INLINE_TAGS.has(piece.tag) || piece.tag === 'br' || piece.tag === 'img';

export const plainText = (piece: Piece): string =>
  typeof piece === 'string' ? piece : piece.children.map(plainText).join('');

/** An address that leads somewhere, and runs nothing. It stays relative only when the page has no address. */
function safeAddress(page: Page, node: PageNode, written: string | undefined): string | undefined {
  const base = 'https://base.invalid/';
  if (!written?.trim() || !URL.canParse(written, base)) return undefined;
  const isSafe = /^(https?|mailto|tel):$/.test(new URL(written, base).protocol);
  return isSafe ? (absoluteAddress(page, node, written) ?? written.trim()) : undefined;
}

/** Undefined for a link or an image with no address to give. */
function attributesOf(page: Page, node: PageNode): Element['attributes'] | undefined {
  if (node.tag === 'a') {
    const href = safeAddress(page, node, attributeOf(node, 'href'));
    return href ? { href } : undefined;
  }
  if (node.tag === 'img') {
    const src = safeAddress(page, node, imageAddress(page, node));
    return src ? { src, alt: attributeOf(node, 'alt') ?? '' } : undefined;
  }
  const kept = node.attributes.filter(
    ({ name, value }) => NUMBERS[node.tag]?.includes(name) && /^\d{1,6}$/.test(value),
  );
  return Object.fromEntries(kept.map(({ name, value }) => [name, value]));
}

/** The pieces of a node, without its first `skipped` characters, such as a caption. */
export function piecesOf(page: Page, root: PageNode, skipped = 0): Piece[] {
  const start = root.textStart + skipped;

  function contentOf(parent: PageNode): Piece[] {
    if (parent.tag === '#text') return [page.text.slice(Math.max(start, parent.textStart), parent.textEnd).trim()];
    if (parent.tag === 'pre')
      return [rawOf(page, { node: parent }).replace(/\r\n?/g, '\n').replace(/^\n+/, '').trimEnd()];
    const pieces: Piece[] = [];
    let isSpaceDue = false;
    for (const child of parent.children) {
      isSpaceDue ||= isSpacedOff(child);
      const own = read(child);
      const [last, first] = [pieces.at(-1), own[0]];
      if (!first) continue;
      const isInLine = (piece: Piece): boolean => isInline(piece) && (piece as Element).tag !== 'br';
      if (isSpaceDue && last && isInLine(last) && isInLine(first)) pieces.push(' ');
      for (const piece of own) pieces.push(piece);
      isSpaceDue = child.tag === 'img';
    }
    return pieces;
  }

  const isSpacedOff = (node: PageNode): boolean =>
    node.tag === 'img' || (textLength(node) > 0 && page.text[node.textStart - 1] === ' ');

  function read(node: PageNode): Piece[] {
    if (node.traits & ~root.traits & UNSEEN || OPAQUE_TAGS.has(node.tag) || NO_CONTENT.test(node.tag)) return [];
    const children = contentOf(node).filter(Boolean);
    if (!children.length && !MAY_BE_EMPTY.test(node.tag)) return [];
    const isStruck = node !== root && node.traits & ~(node.parent as PageNode).traits & Trait.struck;
    const content = isStruck ? [{ tag: 'del', attributes: {}, children }] : children;
    const attributes = KEPT.has(node.tag) && node.tag !== 'del' ? attributesOf(page, node) : undefined;
    if (attributes) return [{ tag: node.tag, attributes, children: content }];
    const flows = INLINE_TAGS.has(node.tag) || /^(#text|img|picture)$/.test(node.tag) || !content.some(isInline);
    return flows ? content : [{ tag: 'div', attributes: {}, children: content }];
  }

  return CONTAINERS.test(root.tag) ? read(root) : contentOf(root).filter(Boolean);
}
