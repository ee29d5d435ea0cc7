import { withinPage } from '../../page/derived.ts';
import { leafCount } from '../../page/leaves.ts';
import { ancestorsOf, commonAncestor, isElement, type Page, type PageNode, textLength } from '../../page/page.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';

/** A node's place in a run of like siblings. */
export interface Item {
  readonly run: readonly PageNode[];
  readonly rank: number;
}

const LIST_TAGS = new Set(['li', 'tr']);
/** How far above a value its list item may be. */
const REACH = 4;

/** A few items with a class, the first among them, head groups of the plain ones. */
function withoutSubheadings(run: PageNode[]): PageNode[] {
  const [{ classes }] = run as [PageNode];
  const plain = run.filter((item) => !item.classes.length);
  const headings = run.length - plain.length;
  const isHeaded = headings > 1 && plain.length > 2 * headings && classes.length > 0;
  return isHeaded && run.every((item) => !item.classes.length || item.classes === classes) ? plain : run;
}

const itemsIn = withinPage((page, parent: PageNode): Map<PageNode, Item> => {
  const { tagClass } = tagClassesOf(page);
  const runs = new Map<number | string, PageNode[]>();
  for (const child of parent.children) {
    if (!isElement(child) || !textLength(child)) continue;
    const kind = LIST_TAGS.has(child.tag) ? child.tag : (tagClass[child.id] as number);
    const run = runs.get(kind);
    if (run) run.push(child);
    else runs.set(kind, [child]);
  }
  const items = new Map<PageNode, Item>();
  for (const run of [...runs.values()].map(withoutSubheadings)) {
    if (run.length > 2 || (run.length === 2 && LIST_TAGS.has((run[0] as PageNode).tag))) {
      for (const [rank, node] of run.entries()) items.set(node, { run, rank });
    }
  }
  return items;
});

/** The list item that the node is, or is the larger part of. */
export function itemOf(page: Page, node: PageNode): Item | undefined {
  const isWithinReach = (at: PageNode): boolean =>
    at.depth > node.depth - REACH && textLength(at) <= 2.5 * textLength(node) + 12;
  for (let at = node; at.parent && isWithinReach(at); at = at.parent) {
    const item = itemsIn(page, at.parent).get(at);
    if (item) return item;
  }
  return undefined;
}

const SAMPLED_ITEMS = 12;
const LARGEST_CARD = 300;

const numberedShares = withinPage((page, run: readonly PageNode[]): number => {
  const starts = run.slice(0, SAMPLED_ITEMS).map(({ textStart }) => page.text.slice(textStart, textStart + 4));
  return Math.round((100 * starts.filter((text) => /^\P{L}*\p{N}/u.test(text)).length) / starts.length) / 100;
});

/** The share of a list's items that start with a number, which tells a list of amounts from one of sentences. */
export const numberedShare = (page: Page, { run }: Item): number => numberedShares(page, run);

/** Whether the nodes lie in one card of a list, whose other cards hold nodes that look the same. */
export function areInCard(page: Page, nodes: PageNode[]): boolean {
  const { tagClass } = tagClassesOf(page);
  const wanted = nodes.map((node) => tagClass[(isElement(node) ? node : (node.parent as PageNode)).id] as number);
  const isLike = (card: PageNode): boolean =>
    wanted.every((each) => tagClass.subarray(card.id, card.end).includes(each));
  const shared = nodes.reduce(commonAncestor);
  return [shared, ...ancestorsOf(shared).slice(0, REACH)].some((card) => {
    const run =
      card.parent && card.end - card.id < LARGEST_CARD ? itemsIn(page, card.parent).get(card)?.run : undefined;
    return run !== undefined && leafCount(page, card) > 1 && run.slice(0, SAMPLED_ITEMS).filter(isLike).length > 2;
  });
}
