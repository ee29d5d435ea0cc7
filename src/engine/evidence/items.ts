import { cached, isElement, type Page, type PageNode, textLength, textOf } from '../page/page.ts';
import { looksOf } from './looks.ts';
import { hashedStems } from './texts.ts';

/** A node's place in a run of like siblings. */
export interface Item {
  readonly run: readonly PageNode[];
  readonly rank: number;
}

const LIST_TAGS = new Set(['li', 'tr']);
/** How far above a value its list item may be. */
const REACH = 4;

const itemsIn = cached((page: Page) =>
  cached((parent: PageNode): Map<PageNode, Item> => {
    const { look } = looksOf(page);
    const runs = new Map<number | string, PageNode[]>();
    for (const child of parent.children) {
      if (!isElement(child) || !textLength(child)) continue;
      const kind = LIST_TAGS.has(child.tag) ? child.tag : (look[child.id] as number);
      const run = runs.get(kind);
      if (run) run.push(child);
      else runs.set(kind, [child]);
    }
    const items = new Map<PageNode, Item>();
    for (const run of runs.values()) {
      if (run.length > 2 || (run.length === 2 && LIST_TAGS.has((run[0] as PageNode).tag))) {
        for (const [rank, node] of run.entries()) items.set(node, { run, rank });
      }
    }
    return items;
  }),
);

/** The list item that the node is, or is the larger part of. */
export function itemOf(page: Page, node: PageNode): Item | undefined {
  const isWithinReach = (at: PageNode): boolean =>
    at.depth > node.depth - REACH && textLength(at) <= 2.5 * textLength(node) + 12;
  for (let at = node; at.parent && isWithinReach(at); at = at.parent) {
    const item = itemsIn(page)(at.parent).get(at);
    if (item) return item;
  }
  return undefined;
}

const SAMPLED_ITEMS = 12;

/** What a list's items have in common: their most frequent words, and the share that start with a number. */
export const runProfileOf = cached((page: Page) =>
  cached((run: readonly PageNode[]): { itemWords: number[]; itemNumbers: number } => {
    const texts = run.slice(0, SAMPLED_ITEMS).map((node) => textOf(page, node).slice(0, 120));
    const counts = new Map<number, number>();
    for (const word of texts.flatMap(hashedStems)) counts.set(word, (counts.get(word) ?? 0) + 1);
    const itemWords = [...counts]
      .sort((a, b) => b[1] - a[1])
      .slice(0, 24)
      .map(([word]) => word);
    const numbered = texts.filter((text) => /^\P{L}{0,3}\p{N}/u.test(text)).length;
    return { itemWords, itemNumbers: Math.round((100 * numbered) / texts.length) / 100 };
  }),
);
