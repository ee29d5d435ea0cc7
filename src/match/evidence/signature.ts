import {
  type Caption,
  captionInMarkup,
  captionInside,
  captionOf,
  LIKELY_CAPTION,
  LONGEST_CAPTION,
  SURE_CAPTION,
} from '../../page/captions.ts';
import { leafAfter, leafBefore, leavesOf, nestOf } from '../../page/leaves.ts';
import { attributeOf, isElement, type Page, type PageNode, type Target, textLength, textOf } from '../../page/page.ts';
import { cardKeyOf } from '../../page/row-keys.ts';
import { looksOf } from '../../page/shapes.ts';
import { INLINE_TAGS } from '../../page/tags.ts';
import { Trait } from '../../page/traits.ts';
import { hash } from '../../text/hash.ts';
import { stemsOf } from '../../text/words.ts';
import type { Signature } from '../../wrapper/index.ts';
import { echoesOf } from './echoes.ts';
import { isFormerPrice } from './former-price.ts';
import { itemOf, numberedShare } from './items.ts';
import { ANCESTOR_DECAY, vectorOfRegions } from './names.ts';
import { hashedStems, hashOfText, headingLeavesOf, leafWordsOf, mainHeadingOf } from './texts.ts';

const REACH = { ancestors: 8, siblings: 2, descendants: 12, leaves: 4, words: 8, marks: 24 };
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

function distances(page: Page, node: PageNode): Pick<Signature, 'place' | 'fromTitle' | 'fromHeading' | 'heading'> {
  const { all, before } = leavesOf(page);
  const place = before[node.id] as number;
  const title = mainHeadingOf(page);
  const headingPlace = headingLeavesOf(page)[place - 1] ?? -1;
  // The nearest heading may only name a group, under the one that names the section.
  const headings = [all[headingPlace], all[headingLeavesOf(page)[headingPlace - 1] ?? -1]];
  return {
    place,
    fromTitle: place - (title ? (before[title.id] as number) : 0),
    fromHeading: place - headingPlace,
    heading: headings.flatMap((leaf) => (leaf ? leafWordsOf(page, leaf).slice(0, 4) : [])),
  };
}

/** What is known of a value and its place. `lead` is the text that a part of a node follows. */
export function signatureOf(page: Page, target: Target, text: string, lead?: string): Signature {
  const nest = nestOf(target.node);
  const [outer, inner] = [nest[0] as PageNode, nest.at(-1) as PageNode];
  const above: PageNode[] = [];
  for (let at = outer.parent; at?.parent && above.length < REACH.ancestors; at = at.parent) above.push(at);
  const siblings =
    outer.parent?.children.slice(Math.max(0, outer.index - REACH.siblings), outer.index + REACH.siblings + 1) ?? [];
  const within = page.nodes.slice(inner.id + 1, Math.min(inner.end, inner.id + 1 + REACH.descendants));
  const { look, rank, counts } = looksOf(page);
  const { id } =
    nest.findLast(({ attributes }) => attributes.length) ?? (isElement(outer) ? outer : (outer.parent as PageNode));
  const beside = captionOf(page, outer);
  const inside = lead ? { text: lead, strength: 1 } : target.attribute ? undefined : captionInside(page, outer, text);
  const named = (beside?.strength ?? 0) < SURE_CAPTION ? captionInMarkup(page, target) : undefined;
  const caption = lead ? inside : (named ?? ((inside?.strength ?? 0) > (beside?.strength ?? 0) ? inside : beside));
  const following = leafAfter(page, outer);
  const item = itemOf(page, outer);
  const key = cardKeyOf(page, outer);
  const { place, fromTitle, fromHeading, heading } = distances(page, outer);
  // A redesign moves a name between an element, its wrapper and its caption, so all are compared as one.
  const names = vectorOfRegions(page, [
    [nest, 1],
    [above, 0.8, ANCESTOR_DECAY],
    [within, 0.5],
    [siblings, 0.25],
  ]);
  if (caption && caption.strength >= LIKELY_CAPTION)
    for (const word of stemsOf(caption.text.slice(0, LONGEST_CAPTION))) names[word] ??= 0.4;
  return {
    tags: nest.slice(-REACH.ancestors).map(({ tag }) => tag),
    trail: above.map(({ tag }) => tag),
    traits:
      inner.traits |
      (isFormerPrice(page, outer, text) ? Trait.struck : 0) |
      (within.some(({ traits }) => ~inner.traits & traits & Trait.struck) ? Trait.holdsStruck : 0),
    names,
    look: look[id] as number,
    lookCount: counts.get(look[id] as number) ?? 0,
    lookRank: rank[item?.run[item.rank]?.id ?? id] as number,
    marks: marksOf(page, text && !target.attribute ? nest : [...above.slice(0, 1), ...nest, ...within], target),
    key: key ? hashOfText(textOf(page, key.node)) : 0,
    keyRank: key?.all.indexOf(key.node) ?? 0,
    itemCount: item?.run.length ?? 1,
    itemRank: item?.rank ?? 0,
    itemNumbers: item ? numberedShare(page, item) : 0,
    place,
    fromTitle,
    fromHeading,
    heading,
    caption: caption && caption.strength >= LIKELY_CAPTION ? caption.text : undefined,
    captionStrength: caption?.strength ?? 0,
    captionInside: !lead && inside !== undefined && caption === inside,
    before: caption ? hashOfText(caption.text) : 0,
    after: following ? hashOfText(textOf(page, following)) : 0,
    wordsBefore: wordsBeside(page, outer, leafBefore),
    wordsAfter: wordsBeside(page, outer, leafAfter),
    length: text.length,
    lineShare: lineShareOf(outer, beside),
    blocks: inner.children.filter((child) => !isInline(child) && textLength(child)).length,
    // A picture that is described by the page's title is the page's own.
    echoes: [...echoesOf(page, text), ...echoesOf(page, (target.attribute && attributeOf(target.node, 'alt')) ?? '')],
  };
}
