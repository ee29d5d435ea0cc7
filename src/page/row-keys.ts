import { leafCount, leavesOf, outermost } from './leaves.ts';
import { ancestorsOf, contains, isElement, type Page, type PageNode, textLength, textOf } from './page.ts';
import { tagClassesOf } from './tag-classes.ts';

/** The text that tells a value's row or card from the ones like it: "GBP" in a table of rates, "Pro" among plans. */
export interface Key {
  readonly node: PageNode;
  readonly card: PageNode;
  /** The key of every such card, in page order. */
  readonly all: readonly PageNode[];
}

const REACH = 3;
const LARGEST_CARD = { leaves: 25, siblings: 60 };
const LONGEST_KEY = 30;

const cellsIn = (card: PageNode): number => card.children.filter(isElement).length;

export function cardKeyOf(page: Page, value: PageNode): Key | undefined {
  const { tagClass, counts } = tagClassesOf(page);
  const own = tagClass[(isElement(value) ? value : (value.parent as PageNode)).id] as number;
  if ((counts.get(own) ?? 0) < 2) return undefined;
  const { all, before } = leavesOf(page);
  const hasDigits = (node: PageNode): boolean => /\d/.test(textOf(page, node));
  const firstText = (card: PageNode): PageNode => outermost(all[before[card.id] as number] as PageNode);
  for (const card of ancestorsOf(value).slice(0, REACH)) {
    const size = leafCount(page, card);
    if (size < 3 || size > LARGEST_CARD.leaves || !card.parent) continue;
    const node = firstText(card);
    if (contains(value, node) || textLength(node) > LONGEST_KEY || !/^\p{L}[^:：]*$/u.test(textOf(page, node)))
      return undefined;
    const isLike = (other: PageNode): boolean =>
      other.tag === card.tag &&
      Math.abs(cellsIn(other) - cellsIn(card)) <= Number(card.tag !== 'tr') &&
      leafCount(page, other) > 1 &&
      // A header row has no numbers.
      (other.index > 0 || !hasDigits(value) || hasDigits(other)) &&
      tagClass[firstText(other).id] === tagClass[node.id] &&
      tagClass.subarray(other.id, other.end).includes(own);
    const near = card.parent.children.slice(
      Math.max(0, card.index - LARGEST_CARD.siblings),
      card.index + LARGEST_CARD.siblings,
    );
    const keys = near.filter(isLike).map(firstText);
    if (keys.length > 1)
      return new Set(keys.map((key) => textOf(page, key))).size === keys.length ? { node, card, all: keys } : undefined;
  }
  return undefined;
}
