import { groupBy } from '../../common/collections.ts';
import { remembered } from '../../common/memo.ts';
import { follow, isItem, isScalar, jsonOf, keyedOf, keyNear, lineTo } from '../../page/json.ts';
import { attributeOf, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import type { RowTarget } from '../../page/rows.ts';
import { isWholePage, type Row } from '../../page/rows.ts';
import { stepsToValue, stepsToValues } from '../../selectors/json.ts';
import { overlap, ratio } from '../../text/likeness.ts';
import { fold } from '../../text/words.ts';
import type { Example } from '../../wrapper/index.ts';
import { cellAt } from '../cells.ts';
import { keysIn, kinshipOf, plainKey } from '../evidence/keys.ts';
import type { Cell, Column, Query, Search } from '../query.ts';

/** How many candidates get the full comparison. */
const SHORTLIST = 24;
/** A first, rough score, which only has to keep the right value in the shortlist. */
const SIEVE = { key: 3, keyAbove: 1.5, company: 2, text: 4, length: 1 };

/** Whether an item may be the one that the example was in: the first of its class, or the one with its name or place. */
function isPicked(page: Page, item: PageNode, picks: readonly string[]): boolean {
  const before = item.parent?.children[item.index - 1];
  const isNamed = (pick: string): boolean =>
    pick === `#${fold(jsonOf(item).key ?? '')}` ||
    item.children.some((member) => textLength(member) < 2 * pick.length && fold(textOf(page, member)) === pick);
  return (
    !before ||
    !isItem(before) ||
    attributeOf(before, 'class') !== attributeOf(item, 'class') ||
    picks.some((pick) => Number.parseInt(pick, 10) === item.index || (pick !== '0' && isNamed(pick)))
  );
}

/** The values within a node, leaving out other items than the example's. So a long array costs as much as one item. */
function valuesIn(page: Page, top: PageNode, picks: readonly string[], without?: PageNode): PageNode[] {
  const values: PageNode[] = [];
  for (let id = top.id + Number(!top.parent); id < top.end; ) {
    const node = page.nodes[id] as PageNode;
    const isGathered = node.depth > 1 && jsonOf(node.parent as PageNode).isGathered;
    const isLeft = node === without || (node !== top && isItem(node) && !isGathered && !isPicked(page, node, picks));
    if (!isLeft && isScalar(node) && textLength(node)) values.push(node);
    id = isLeft || isScalar(node) ? node.end : id + 1;
  }
  return values;
}

/** XMLMiner's canonical tree, which in JSON is the paths that the records share. A heading is in the item around them. */
function columnsIn({ page, slot, rows }: Query, picks: readonly string[]): RowTarget[][] {
  const cells = rows.flatMap((row) => {
    const array = slot.scope === 'heading' ? (row[0].parent as PageNode) : undefined;
    const top = array ? lineTo(array).findLast(isItem) : row[0];
    const pathOf = (node: PageNode): string => `${lineTo(node, top).map((each) => jsonOf(each).key ?? each.index)}`;
    return top ? valuesIn(page, top, picks, array).map((node) => ({ node, row, path: pathOf(node) })) : [];
  });
  return [...groupBy(cells, ({ path }) => path).values()];
}

/** Returns the function that tells at a glance how like the example a value is. */
function sieveFor({ page, slot }: Query, { keys, signature, value }: Example): (node: PageNode) => number {
  const { trail = [], beside } = keys ?? {};
  const company = new Set(beside);
  const likest = (names: readonly string[]) =>
    remembered((key) => Math.max(0, ...names.map((name) => kinshipOf(page, name, key))));
  const [kinship, kinshipAbove] = [likest([...trail.slice(-1), slot.name]), likest(trail.slice(-2))];
  const homeliness = remembered(
    (object: PageNode) =>
      SIEVE.keyAbove * kinshipAbove(keyNear(object) ?? '$') +
      SIEVE.company * overlap(company, new Set(keysIn(page, object))),
  );
  return (node) => {
    const keyed = keyedOf(node);
    const isSame = textLength(node) === signature.length && textOf(page, node).startsWith(value);
    return (
      SIEVE.key * kinship(keyed.tag) +
      (keyed.depth > 1 ? homeliness(keyed.parent as PageNode) : 0) +
      SIEVE.text * Number(isSame) +
      SIEVE.length * ratio(textLength(node), signature.length)
    );
  };
}

/** Sifts the JSON values in the records, or in the page, by their keys and their texts. */
export const keyedSearch: Search = (query, { example }) => {
  const { page, slot, rows } = query;
  const glanceAt = sieveFor(query, example);
  const best = columnsIn(query, example.keys?.picks ?? [])
    .map((targets) => ({ targets, score: glanceAt((targets[0] as RowTarget).node) + targets.length / rows.length }))
    .sort((a, b) => b.score - a.score)
    .slice(0, SHORTLIST);
  return best.flatMap(({ targets }): Column[] => {
    const cells = targets.flatMap((target) => cellAt(page, slot, target) ?? []);
    const [first] = cells;
    const isSeries = first && slot.many && isWholePage(first.row);
    const series = isSeries ? follow(page, stepsToValues(page, page.root, [first.node]), page.root) : undefined;
    return first ? [{ cells: cells as [Cell], series, nearness: 0 }] : [];
  });
};

/**
 * Returns the function that looks for a value under the `usual` one's keys, in a record where its selector finds nothing.
 * One record may have a lone value where the others have an array of them. Under any other key stands another value.
 */
export function namesakeSearch(
  { page, slot }: Query,
  usual: Cell,
): (row: Row) => { cell: Cell; isSure: true } | undefined {
  const isFirst = (node: PageNode, top: PageNode): boolean =>
    stepsToValue(page, top, node).every((step) => step.kind === 'key' || (step.kind === 'index' && !step.index));
  const keys = lineTo(usual.node, usual.row[0]).flatMap((node) => (isItem(node) ? [] : plainKey(page, node.tag)));
  const unwrapped = (node?: PageNode): PageNode | undefined =>
    node && jsonOf(node).type === 'array' ? node.children[0] : node;
  const isPlain = isFirst(usual.node, usual.row[0]);
  return (row) => {
    let node = isPlain ? row[0] : undefined;
    for (const key of keys) node = unwrapped(node?.children.find(({ tag }) => plainKey(page, tag) === key));
    const cell = node && textLength(node) && isFirst(node, row[0]) && cellAt(page, slot, { node, row });
    return cell && !cell.whole ? { cell, isSure: true } : undefined;
  };
}
