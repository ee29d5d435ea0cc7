import { commonest, spread } from '../../common/collections.ts';
import { XML_KEY } from '../../page/builds.ts';
import type { Caption } from '../../page/caption-strength.ts';
import { LIKELY_CAPTION, LONGEST_CAPTION, SURE_CAPTION } from '../../page/caption-strength.ts';
import { captionInMarkup, captionInside, captionOf } from '../../page/captions.ts';
import { columnName } from '../../page/headers.ts';
import { leafAfter, leafBefore, leavesOf, nestOf, outermost } from '../../page/leaves.ts';
import { attributeOf, isElement, type Page, type PageNode, type Target, textLength, textOf } from '../../page/page.ts';
import { PROSE_LENGTH } from '../../page/prose.ts';
import { cardKeyOf } from '../../page/row-keys.ts';
import type { RowTarget } from '../../page/rows.ts';
import { isWholePage } from '../../page/rows.ts';
import { isWholly } from '../../page/shown-text.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { INLINE_TAGS } from '../../page/tags.ts';
import { Trait } from '../../page/traits.ts';
import { formatOf } from '../../text/formats.ts';
import { hash } from '../../text/hash.ts';
import { stemsOf } from '../../text/words.ts';
import type { Signature } from '../../wrapper/index.ts';
import type { Cell } from '../query.ts';
import { captionIn, kindIn } from './appearance.ts';
import type { Item } from './items.ts';
import { itemOf, numberedShare } from './items.ts';
import { isInTitle, TITLE_KEY } from './metadata.ts';
import { ANCESTOR_DECAY, vectorOfRegions, wordsOfNodes } from './names.ts';
import { isFormerPrice } from './prices.ts';
import { hashedStems, hashOfText, headingLeavesOf, leafWordsOf, mainHeadingOf } from './texts.ts';

const REACH = { ancestors: 8, siblings: 2, descendants: 12, leaves: 4, words: 8, marks: 24 };
const MOST_SIBLINGS = 100;
const SHORT_LINE = 16;
/** Not `value`, since a form field holds what the user typed. */
const MARKING = /^(href|src|alt|title|aria-label|placeholder|type|name|id|for|action)$/;

function marksOf(page: Page, nodes: readonly PageNode[], { node, attribute }: Target): number[] {
  // The words of a link say what its address is for.
  const marks = attribute ? hashedStems(textOf(page, node).slice(0, 100)) : [];
  for (const holder of nodes) {
    for (const { name, value } of holder.attributes) {
      const isButtonText = name === 'value' && /^(submit|button)$/.test(attributeOf(holder, 'type') ?? '');
      if (name === attribute || !(isButtonText || MARKING.test(name))) continue;
      const own = value.replace(/^(https?:)?\/\/[^/]*|\?.*/g, '').slice(-100);
      marks.push(hash(own), ...hashedStems(own));
    }
  }
  return [...new Set(marks)].slice(0, REACH.marks);
}

/** The words nearest to a node on one side, the nearest first. */
function wordsBeside(page: Page, node: PageNode, leafAt: typeof leafBefore): number[] {
  const words: number[] = [];
  for (let distance = 1; distance <= REACH.leaves; distance++) {
    const leaf = leafAt(page, node, distance);
    const own = leaf ? leafWordsOf(page, leaf) : [];
    for (let at = 0; at < own.length; at++) {
      const word = own[leafAt === leafBefore ? own.length - 1 - at : at] as number;
      if (!words.includes(word) && words.push(word) === REACH.words) return words;
    }
  }
  return words;
}

export const isInline = (node: PageNode): boolean => node.tag === '#text' || INLINE_TAGS.has(node.tag);

export const blocksIn = ({ children }: PageNode): number =>
  children.reduce((count, child) => count + Number(textLength(child) > 0 && !isInline(child)), 0);

/** The offsets of the run of inline text that a node is in. A few characters read as one line whatever their tags. */
function textLineOf(node: PageNode): [number, number] {
  const isShort = node.parent && textLength(node.parent) <= SHORT_LINE && !/^(d[dt]|t[dhr]|li|h\d)$/.test(node.tag);
  if (node.parent && isShort && !node.parent.children.some(({ traits }) => traits & Trait.control))
    return textLineOf(node.parent);
  if (!isInline(node) || !node.parent) return [node.textStart, node.textEnd];
  const row = node.parent.children;
  let [first, last] = [node.index, node.index];
  while (first > 0 && node.index - first < 20 && isInline(row[first - 1] as PageNode)) first--;
  while (last + 1 < row.length && last - node.index < 20 && isInline(row[last + 1] as PageNode)) last++;
  if (first === 0 && last === row.length - 1) return textLineOf(node.parent);
  return [(row[first] as PageNode).textStart, (row[last] as PageNode).textEnd];
}

/** How much of its line a node is, counting from its caption. */
function lineShareOf(node: PageNode, caption: Caption | undefined): number {
  const [start, end] = textLineOf(node);
  const from = caption && caption.strength >= LIKELY_CAPTION ? node.textStart : start;
  return textLength(node) ? Math.round((100 * textLength(node)) / (end - from)) / 100 : 1;
}

/** Whether a sibling beside the node has its tag and names. For an attribute, the other attributes are names too. */
function hasTwin(node: PageNode, attribute: string | undefined): boolean {
  const namesOf = ({ attributes }: PageNode): string =>
    attributes
      .flatMap(({ name, value }) => (name === 'class' || (name !== attribute && XML_KEY.test(value)) ? value : []))
      .join();
  const isTwin = (other: PageNode | undefined): boolean =>
    other?.tag === node.tag && (attribute ? namesOf(other) === namesOf(node) : other.classes === node.classes);
  const siblings = node.parent?.children ?? [];
  return node.tag !== 'td' && (isTwin(siblings[node.index - 1]) || isTwin(siblings[node.index + 1]));
}

type Naming = Pick<Caption, 'text' | 'strength'> & { isInside?: boolean };

/** On a page, the best of what may name a value. Among records, only what names it in several does. */
function namingOf(page: Page, cell: Cell, cells: readonly Cell[], beside: Caption | undefined): Naming | undefined {
  const outer = outermost(cell.node);
  if (!isWholePage(cell.row)) {
    const header = columnName(page, cell.node);
    const [own, ...others] = commonest(
      spread(cells, 3).map((each) => captionIn(page, each, cells.length > 2 ? LIKELY_CAPTION : SURE_CAPTION)),
      String,
    );
    const text = own && (others.length || cells.length === 1) ? own : header?.slice(0, LONGEST_CAPTION);
    return text ? { text, strength: 1, isInside: cell.text.startsWith(text) } : undefined;
  }
  const inside = cell.attribute ? undefined : captionInside(page, outer, cell.text);
  const named = (beside?.strength ?? 0) < SURE_CAPTION ? captionInMarkup(page, cell) : undefined;
  return named ?? (inside && inside.strength > (beside?.strength ?? 0) ? { ...inside, isInside: true } : beside);
}

const MOST_BETWEEN = 150;

/** How many shown texts of a value's format, or as long as a sentence when it is one, stand in a range of leaves. */
function likesBetween(page: Page, from: number, to: number, text: string): number | undefined {
  const format = formatOf(text);
  if (to - from > MOST_BETWEEN || (text.length < PROSE_LENGTH && (format ?? 'number') === 'number')) return undefined;
  const isLike = (leaf: PageNode): boolean =>
    !(leaf.traits & (Trait.hidden | Trait.margin)) &&
    (format ? kindIn(page, textOf(page, leaf)) === format : textLength(leaf) >= PROSE_LENGTH);
  return leavesOf(page).all.slice(from, to).filter(isLike).length;
}

/** Adds what tells a value from the rest of a whole page. Within a list's record there is no need for it. */
function addPlace(signature: Signature, page: Page, cell: Cell, marked: PageNode[], item: Item | undefined): void {
  const outer = outermost(cell.node);
  const { all, before } = leavesOf(page);
  const place = before[outer.id] as number;
  const title = mainHeadingOf(page);
  const headingPlace = headingLeavesOf(page)[place - 1] ?? -1;
  // The nearest heading may only name a group, under the one that names the section.
  const headings = [all[headingPlace], all[headingLeavesOf(page)[headingPlace - 1] ?? -1]];
  const following = leafAfter(page, outer);
  const key = cardKeyOf(page, outer);
  // A picture that is described by the page's title is the page's own.
  const description = (cell.attribute && attributeOf(cell.node, 'alt')) ?? '';
  signature.marks = marksOf(page, marked, cell);
  if (key) {
    signature.key = hashOfText(textOf(page, key.node));
    signature.keyRank = key.all.indexOf(key.node);
  }
  if (item) {
    signature.itemCount = item.run.length;
    signature.itemRank = item.rank;
    signature.itemNumbers = numberedShare(page, item);
  }
  signature.place = place;
  signature.fromTitle = place - (title ? (before[title.id] as number) : 0);
  signature.fromHeading = place - headingPlace;
  if (title && title.id < outer.id)
    signature.likesBefore = likesBetween(page, before[title.end] as number, place, cell.text);
  for (const leaf of headings) if (leaf) signature.heading.push(...leafWordsOf(page, leaf).slice(0, 4));
  if (following) signature.after = hashOfText(textOf(page, following));
  signature.wordsBefore = wordsBeside(page, outer, leafBefore);
  signature.wordsAfter = wordsBeside(page, outer, leafAfter);
  if ([cell.text, description].some((text) => text && isInTitle(page, text))) signature.metadata.push(TITLE_KEY);
}

/** The nested nodes that are the value's own. A record whose only text is one value is not that value's element. */
export function ownNest({ node, attribute, row }: RowTarget): PageNode[] {
  if (isWholePage(row)) return nestOf(node);
  const nest = attribute ? [node] : nestOf(node).filter((each) => each.id >= row[0].id || node.id < row[0].id);
  return nest[0] === row[0] && nest[1] && isElement(nest[1]) ? nest.slice(1) : nest;
}

/** What is known of one of a column's cells and its place. `lead` is the text that a part of a node follows. */
export function signatureOf(page: Page, cell: Cell, cells: readonly Cell[], lead?: string): Signature {
  const { text, attribute, row } = cell;
  const isPage = isWholePage(row);
  const nest = ownNest(cell);
  const [outer, inner] = [nest[0] as PageNode, nest.at(-1) as PageNode];
  const above: PageNode[] = [];
  for (let at = outer.parent; at?.parent && above.length < REACH.ancestors; at = at.parent) above.push(at);
  const siblings =
    outer.parent?.children.slice(Math.max(0, outer.index - REACH.siblings), outer.index + REACH.siblings + 1) ?? [];
  const within = page.nodes.slice(inner.id + 1, Math.min(inner.end, inner.id + 1 + REACH.descendants));
  const { tagClass, rank, counts } = tagClassesOf(page);
  const { id } =
    nest.findLast(({ attributes }) => attributes.length) ?? (isElement(outer) ? outer : (outer.parent as PageNode));
  const beside = captionOf(page, outer);
  const naming = lead ? { text: lead, strength: 1 } : namingOf(page, cell, cells, beside);
  const caption = naming && naming.strength >= LIKELY_CAPTION ? naming.text : undefined;
  const item = isPage ? itemOf(page, outer) : undefined;
  // A redesign moves a name between an element, its wrapper and its caption, so all are compared as one.
  const names = vectorOfRegions(page, [
    [nest, 1],
    [above.filter((node) => node.depth > row[0].depth), 0.8, ANCESTOR_DECAY],
    [within, 0.5],
    [isPage ? siblings : [], 0.25],
  ]);
  for (const word of stemsOf(caption?.slice(0, LONGEST_CAPTION) ?? '')) names[word] ??= 0.4;
  const signature: Signature = {
    tags: nest.slice(-REACH.ancestors).map(({ tag }) => tag),
    trail: above.map(({ tag }) => tag),
    traits:
      inner.traits |
      (isWholly(page, inner, Trait.hidden) ? Trait.hidden : 0) |
      (isFormerPrice(page, cell) ? Trait.struck : 0),
    names,
    ownNames: wordsOfNodes(page, nest),
    depth: isPage ? 0 : (nest.findLast(isElement) ?? (outer.parent as PageNode)).depth - row[0].depth,
    likeSiblings: isPage
      ? outer.parent?.children
          .slice(0, MOST_SIBLINGS)
          .filter(
            (other) =>
              other.tag === outer.tag &&
              textLength(other) &&
              (other.traits & Trait.hidden) === (outer.traits & Trait.hidden),
          ).length
      : undefined,
    rowCells: outer.parent?.tag === 'tr' ? outer.parent.children.length : undefined,
    hasTwin: outer !== row[0] && hasTwin(outer, attribute),
    tagClass: tagClass[id] as number,
    tagClassCount: counts.get(tagClass[id] as number) ?? 0,
    tagClassRank: rank[item?.run[item.rank]?.id ?? id] as number,
    caption,
    captionStrength: naming?.strength ?? 0,
    captionInside: Boolean((naming as Naming | undefined)?.isInside),
    before: naming ? hashOfText(naming.text) : 0,
    length: text.length,
    lineShare: lineShareOf(outer, beside),
    blocks: blocksIn(inner),
    marks: [],
    key: 0,
    keyRank: 0,
    itemCount: 1,
    itemRank: 0,
    itemNumbers: 0,
    place: 0,
    fromTitle: 0,
    fromHeading: 0,
    likesBefore: undefined,
    heading: [],
    after: 0,
    wordsBefore: [],
    wordsAfter: [],
    metadata: [],
  };
  if (isPage)
    addPlace(signature, page, cell, text && !attribute ? nest : [...above.slice(0, 1), ...nest, ...within], item);
  return signature;
}
