import type { Task } from '../../common/task.ts';
import { finish, mapInSteps } from '../../common/task.ts';
import { nodesOf } from '../../page/builds.ts';
import { findJson, follow, ITEM, isItem, isVoid, jsonOf, reachOf } from '../../page/json.ts';
import { nodesByTag } from '../../page/lookups.ts';
import { attributeOf, type Page, type PageNode } from '../../page/page.ts';
import { type Row, rowsFrom } from '../../page/rows.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { routeToRecords } from '../../selectors/json.ts';
import type { List, ListSignature } from '../../wrapper/index.ts';
import { differenceOf, differencesOf, hasOtherClass, kinshipOf, trailOf } from '../evidence/keys.ts';
import { cosine, vectorOf } from '../evidence/names.ts';

const ITEMS_PER_STEP = 1000;
/** How many arrays are scored, and how many values of an item tell what it is. */
const MOST_ARRAYS = 6;
const MOST_VALUES = 40;

/** The first item of each array, or of each class in it. Arrays under the same keys are one. */
function* firstItemsOf(page: Page): Task<PageNode[]> {
  const { tagClass } = tagClassesOf(page);
  const firsts = new Map<number, PageNode>();
  for (const [at, item] of nodesByTag(page, ITEM).entries()) {
    if (at % ITEMS_PER_STEP === 0) yield;
    const before = item.parent?.children[item.index - 1];
    if (before && isItem(before) && attributeOf(before, 'class') === attributeOf(item, 'class')) continue;
    let trail = 0;
    for (let node: PageNode | null = item; node; node = node.parent)
      trail = (31 * trail + (tagClass[node.id] as number)) | 0;
    if (!firsts.has(trail)) firsts.set(trail, item);
  }
  return [...firsts.values()];
}

/** The keys of a JSON list's records, and those of the arrays that were not chosen. The largest of those come first. */
export function listKeysOf(page: Page, [[start]]: [Row, ...Row[]]): ListSignature['keys'] {
  const trail = trailOf(start);
  const sizeOf = ({ parent }: PageNode): number => (parent as PageNode).end - (parent as PageNode).id;
  const others = finish(firstItemsOf(page)).filter((item) => jsonOf(item).type === jsonOf(start).type);
  const trails = others.sort((a, b) => sizeOf(b) - sizeOf(a)).map((item) => trailOf(item));
  return { trail, others: differencesOf(page, trail, trails, 1) };
}

/** Whether an item is of another class than the list's, or of an array that the labelled JSON had as something else. */
function isAnother(page: Page, { signatures = [] }: List, item: PageNode): boolean {
  const trail = trailOf(item);
  const known = signatures.flatMap(({ keys }) => keys ?? []);
  return (
    known.every((keys) => hasOtherClass(page, keys.trail, trail)) ||
    (known.some((keys) => keys.others.includes(differenceOf(page, keys.trail, trail, 1))) &&
      known.every((keys) => differenceOf(page, keys.trail, trail)))
  );
}

/** An object with the records' keys that stands where their array stood, as JSON-LD writes a list of one. */
const loneRecords = (page: Page, { locators, signatures = [] }: List): PageNode[] =>
  locators
    .flatMap(({ xpath }) => (xpath.endsWith('[*]') ? findJson(page, xpath.slice(0, -'[*]'.length), page.root) : []))
    .filter((node) => signatures.some(({ descendants }) => cosine(descendants, vectorOf(page, node.children)) > 0.5));

/** The arrays that are most likely to hold a JSON list's records, and a lone object that stands where its array stood. */
export function* arraysLike(page: Page, list: List): Task<{ rows: Row[]; score: number }[]> {
  const glanceAt = (item: PageNode): number => {
    const within = vectorOf(page, nodesOf(page, [item]).slice(1, MOST_VALUES));
    const fits = (list.signatures ?? []).map(
      ({ descendants, keys }) =>
        cosine(descendants, within) + kinshipOf(page, keys?.trail.at(-1), trailOf(item).at(-1)),
    );
    // Where nothing has kept its name, a long array is the likeliest.
    return Math.max(...fits) + Math.min((item.parent as PageNode).children.length, MOST_VALUES) / MOST_VALUES / 4;
  };
  const items = (yield* firstItemsOf(page)).filter((item) => !isAnother(page, list, item));
  const scored = yield* mapInSteps(items, MOST_VALUES, (item) => ({ item, score: glanceAt(item) }));
  const best = scored.sort((a, b) => b.score - a.score).slice(0, MOST_ARRAYS);
  return [
    ...(yield* mapInSteps(best, 1, ({ item, score }) => ({
      rows: rowsFrom(follow(page, routeToRecords(page, [item]), page.root), false),
      score,
    }))),
    ...loneRecords(page, list).map((node) => ({ rows: [[node] as Row], score: 0 })),
  ];
}

/** Whether the array that held the records is still there, with none in it. */
export const isEmptyArray = (page: Page, { locators }: List): boolean =>
  locators.some(({ xpath }) => {
    const { nodes, left } = reachOf(page, xpath, page.root);
    return left > 0 && nodes.every(isVoid);
  });

/** Whether a selector that was written for a lone object has found an array of them. */
export const isWholeArray = (page: Page, [row]: Row[]): boolean =>
  Boolean(page.cues.keys && row && !isItem(row[0]) && jsonOf(row[0]).type === 'array');
