import { inlineCaption } from '../text/inline-caption.ts';
import type { Caption } from './caption-strength.ts';
import { LIKELY_CAPTION, LONGEST_CAPTION, SURE_CAPTION } from './caption-strength.ts';
import { withinPage } from './derived.ts';
import { isCell } from './grid.ts';
import { columnHeader, columnName } from './headers.ts';
import { innermost, leafBefore, leafCount, nestOf, outermost } from './leaves.ts';
import {
  attributeOf,
  commonAncestor,
  isElement,
  type Page,
  type PageNode,
  type Target,
  textLength,
  textOf,
} from './page.ts';
import { sideCaptionOf } from './side-captions.ts';
import { Trait } from './traits.ts';

const CAPTION_NAME = /label|caption|\bkey\b|term\b/i;

/** Whether a sibling starts with a caption too, which makes both captions and not titles. */
export function hasCaptionedSibling(page: Page, node: PageNode): boolean {
  const siblings = node.parent?.children.slice(Math.max(0, node.index - 4), node.index + 5) ?? [];
  const start = (other: PageNode): string => textOf(page, other).slice(0, LONGEST_CAPTION);
  return (
    !(node.traits & Trait.heading) &&
    siblings.some((other) => other !== node && other.tag === node.tag && inlineCaption(start(other)))
  );
}

/** The caption that starts a node's own text, graded: "Dune: Part Two" has none to speak of. */
export function captionInside(page: Page, node: PageNode, whole: string): Caption | undefined {
  const text = inlineCaption(whole.slice(0, LONGEST_CAPTION));
  if (!text || text.split(' ').length > 4 || innermost(node).traits & Trait.heading) return undefined;
  const isSure =
    hasCaptionedSibling(page, node) || (whole.length < 2 * LONGEST_CAPTION && /\d/.test(whole.slice(text.length)));
  return { node, text, strength: isSure ? 0.9 : LIKELY_CAPTION - 0.1 };
}

/** Whether a row of two texts has a like row beside it, as facts do. */
function isOneOfPairs(page: Page, row: PageNode): boolean {
  const isLike = (other?: PageNode): boolean =>
    other?.tag === row.tag && leafCount(page, other) === 2 && other.children[0]?.tag === row.children[0]?.tag;
  return leafCount(page, row) === 2 && [row.index - 1, row.index + 1].some((at) => isLike(row.parent?.children[at]));
}

/** Whether a heading and a short value have another such pair beside them, as in a box of facts. */
function isOneOfHeadedValues(heading: PageNode, value: PageNode): boolean {
  const siblings = heading.parent?.children ?? [];
  const isPair = (at: number): boolean =>
    siblings[at]?.tag === heading.tag &&
    siblings[at + 1]?.tag === value.tag &&
    textLength(siblings[at + 1] as PageNode) <= LONGEST_CAPTION;
  return (
    siblings[heading.index + 1] === value &&
    isPair(heading.index) &&
    (isPair(heading.index - 2) || isPair(heading.index + 2))
  );
}

function strengthOf(page: Page, caption: PageNode, text: string, value: PageNode): number {
  if (text.length > LONGEST_CAPTION || !/\p{L}/u.test(text) || caption.traits & Trait.head) return 0;
  const nest = nestOf(caption);
  const traits = (nest.at(-1) as PageNode).traits;
  const shared = commonAncestor(caption, value);
  const colon = /^\s?[:：]/.test(page.text.slice(caption.textEnd, caption.textEnd + 2));
  // A colon that starts the value itself continues a title.
  if ((colon && value.textStart > caption.textEnd + 1) || /[:：]$/.test(text)) return 1;
  if (colon && value.tag === '#text') return 1;
  if (traits & Trait.mainHeading || innermost(value).traits & Trait.mainHeading) return 0;
  if (nest.some(({ tag }) => tag === 'dt' || tag === 'label' || (tag === 'th' && shared.tag === 'tr'))) return 1;
  const leads = shared.textStart === caption.textStart;
  const isNamed = nest.some((node) => CAPTION_NAME.test(attributeOf(node, 'class') ?? ''));
  if (isNamed) return leads || caption.parent === shared ? 0.9 : LIKELY_CAPTION;
  if (/\d{3}|(^|[ #])\d/.test(text) || text.split(' ').length > 4 || traits & Trait.link) return 0;
  if (leads && shared.tag === 'tr' && shared.children.filter(isCell).length === 2) return SURE_CAPTION;
  const isPair = leads && shared.textEnd === value.textEnd;
  if (traits & Trait.heading) return isOneOfHeadedValues(caption, value) ? SURE_CAPTION : 0.6;
  if (isPair && (traits & Trait.bold || isOneOfPairs(page, shared))) return SURE_CAPTION;
  return traits & Trait.bold ? 0.6 : isPair ? LIKELY_CAPTION : 0.2;
}

function findCaption(page: Page, value: PageNode): Caption | undefined {
  if (page.cues.keys) return undefined;
  const beside = sideCaptionOf(page, value);
  if (beside) return beside;
  const leaf = leafBefore(page, value);
  if (!leaf) return undefined;
  const node = outermost(leaf);
  const text = textOf(page, node);
  const strength = strengthOf(page, node, text, value);
  const header = strength < SURE_CAPTION ? columnHeader(value) : undefined;
  const heading = header && columnName(page, value);
  return header && heading && heading.length <= LONGEST_CAPTION
    ? { node: header, text: heading, strength: SURE_CAPTION }
    : { node, text, strength };
}

const captions = withinPage((page, value: PageNode) => findCaption(page, value) ?? false);

/** The text just before a node, its column's header or its icon, graded as a caption. */
export const captionOf = (page: Page, value: PageNode): Caption | undefined => captions(page, value) || undefined;

/** In XML and in `meta`, where no text captions a value, its name does. */
export function captionInMarkup(
  page: Page,
  { node, attribute }: Target,
): Pick<Caption, 'text' | 'strength'> | undefined {
  if (page.cues.keys || (!page.cues.names && node.tag !== 'meta')) return undefined;
  const element = nestOf(node).findLast(isElement) ?? (node.parent as PageNode);
  const declared = ['itemprop', 'property', 'name']
    .map((name) => name !== attribute && attributeOf(element, name))
    .find(Boolean);
  return { text: (declared || (attribute ?? element.tag)).replace(/.*:/, '').slice(0, LONGEST_CAPTION), strength: 0.9 };
}
