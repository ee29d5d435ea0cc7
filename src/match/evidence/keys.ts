import { withinPage } from '../../page/derived.ts';
import { isItem, jsonOf, keyedOf, lineTo } from '../../page/json.ts';
import { firstAfter, nodesByTag } from '../../page/lookups.ts';
import { attributeOf, type Page, type PageNode } from '../../page/page.ts';
import type { Row } from '../../page/rows.ts';
import { stepsToValue } from '../../selectors/json.ts';
import { hash } from '../../text/hash.ts';
import { TYPE_KEYS } from '../../text/lexicon/json-keys.ts';
import { overlap } from '../../text/likeness.ts';
import { fold, identifierWords, stem } from '../../text/words.ts';
import type { Keys } from '../../wrapper/index.ts';

/** The most hashes that a wrapper keeps in one place, and how many values are looked at for them. */
export const MOST_KEPT = 100;
const MOST_SEEN = 400;
const LONGEST_KEY = 200;

/** Equal for `listPrice`, `list_price` and `List-Price`. */
export const plainKey = withinPage((_, key: string) => fold(key) || key);
const keyWords = withinPage((_, key: string) => identifierWords(key));

export const keyStems = (page: Page, keys: readonly string[]): Set<string> =>
  new Set(keys.flatMap((key) => keyWords(page, key)).map(stem));

/** From 0 to 1: how far two keys have the same words. */
export const kinshipOf = (page: Page, ours = '', theirs = ''): number =>
  plainKey(page, ours) === plainKey(page, theirs) ? 1 : overlap(keyStems(page, [ours]), keyStems(page, [theirs]));

const classOf = (item: PageNode): string[] => item.attributes.map(({ value }) => `[${value}]`);
const isClass = (key: string): boolean => key.startsWith('[');

/** Whether a trail has left a class of the labelled one for another. `NewsArticle` may become `Article`. */
export function hasOtherClass(page: Page, labelled: readonly string[], trail: readonly string[]): boolean {
  const classes = trail.filter(isClass);
  return (
    classes.length > 0 && labelled.some((key) => isClass(key) && !classes.some((each) => kinshipOf(page, key, each)))
  );
}

/** The keys from a record, or from a page's root, down to a value. An item has none, and is known by its class: `[Product]`. */
export function trailOf(node: PageNode, top?: PageNode): string[] {
  const keys = lineTo(node, top).flatMap((each) => (isItem(each) ? classOf(each) : each.tag.slice(1)));
  return ['$', ...keys.slice(1 - MOST_KEPT).map((key) => key.slice(0, LONGEST_KEY))];
}

/**
 * A hash of as much of the end of a trail as tells it from the labelled one: `listPrice` beside `price`, or `brand.name`
 * beside `product.name`. So it outlasts changes above those keys. It has at `least` some keys, since a
 * key such as `amount` may be anything's. It is 0 for the labelled trail itself.
 */
export function differenceOf(page: Page, labelled: readonly string[], trail: readonly string[], least = 2): number {
  const [ours, theirs] = [labelled, trail].map((keys) => keys.map((key) => plainKey(page, key)).reverse()) as [
    string[],
    string[],
  ];
  const at = theirs.findIndex((key, at) => key !== ours[at]);
  return at < 0 ? 0 : hash(`${theirs.slice(0, Math.max(at + 1, least))}`);
}

/** The differences of some values from the labelled one. */
export function differencesOf(page: Page, labelled: readonly string[], trails: string[][], least?: number): number[] {
  const hashes = new Set(trails.map((trail) => differenceOf(page, labelled, trail, least)));
  hashes.delete(0);
  return [...hashes].slice(0, MOST_KEPT);
}

/** Hashes of an object's keys, in their order. */
export const keysIn = withinPage((page, object: PageNode): number[] =>
  object.children.slice(0, MOST_KEPT).map((member) => hash(plainKey(page, jsonOf(member).key ?? ''))),
);

/**
 * What picks a value out of arrays: the name, the id or the place of each item on its way. A place among a page's scripts or
 * attributes means nothing once their number has changed.
 */
export function picksOf(page: Page, node: PageNode, top: PageNode): string[] {
  const line = lineTo(node, top);
  return stepsToValue(page, top, node).flatMap((step, at) => {
    const array = (line[at] as PageNode).parent as PageNode;
    if (step.kind === 'filter')
      return TYPE_KEYS.includes(step.key) && attributeOf(line[at] as PageNode, 'class') ? [] : fold(`${step.value}`);
    if (step.kind === 'key') return isItem(line[at] as PageNode) ? `#${fold(step.key)}` : [];
    if (step.kind !== 'index') return [];
    return step.index && jsonOf(array).isGathered ? `${step.index}/${array.children.length}` : `${step.index}`;
  });
}

/** How many scripts or attributes a value stood among, if it was known by its place among them, and else 0. */
export const blockCountOf = ({ picks }: Keys): number =>
  Number(picks.find((pick) => pick.includes('/'))?.split('/')[1] ?? 0);

/** Where the trails of a record's values start. A heading stands outside its record. */
export const topFor = (node: PageNode, [start]: Row): PageNode | undefined =>
  start.id <= node.id && node.id < start.end ? start : undefined;

const nearest = (nodes: readonly PageNode[], { id }: PageNode): PageNode[] => {
  const at = firstAfter(nodes, id);
  return nodes
    .slice(Math.max(0, at - MOST_SEEN / 2), at + MOST_SEEN / 2)
    .sort((a, b) => Math.abs(a.id - id) - Math.abs(b.id - id));
};

/** Where a JSON value stands. */
export function keysOf(page: Page, node: PageNode, row: Row): Omit<Keys, 'others'> {
  const top = topFor(node, row);
  const keyed = keyedOf(node);
  return {
    trail: trailOf(node, top),
    picks: top ? picksOf(page, node, top) : [],
    beside: keysIn(page, keyed.parent as PageNode),
    rank: keyed.index,
  };
}

/** The same of a labelled value, with what was not chosen in some records: the values of its key, then the nearest. */
export function labelledKeysOf(page: Page, node: PageNode, row: Row, rows: readonly Row[]): Keys {
  const keys = keysOf(page, node, row);
  const others = [...new Set([row, ...rows])].map(([top]) => {
    const isInside = (other: PageNode): boolean => top.id < other.id && other.id < top.end;
    const values = [keyedOf(node).tag, '#text'].flatMap((tag) =>
      nearest(nodesByTag(page, tag), top.parent ? top : node),
    );
    const beside = top === row[0] ? (keyedOf(node).parent as PageNode).children.slice(0, MOST_KEPT / 2) : [];
    return differencesOf(
      page,
      keys.trail,
      [...beside, ...values].filter(isInside).map((other) => trailOf(other, top)),
    );
  });
  return { ...keys, others: [...new Set(others.flat())].slice(0, MOST_KEPT) };
}
