import { groupBy } from '../../common/collections.ts';
import { InputError } from '../../common/errors.ts';
import type { Instance } from '../../match/locators/list.ts';
import { follow, isItem, isScalar, jsonOf, lineTo } from '../../page/json.ts';
import { contains, type Page, type PageNode } from '../../page/page.ts';
import { type Row, rowHolding, rowsFrom } from '../../page/rows.ts';
import { forksOf, routeToRecords } from '../../selectors/json.ts';
import type { Mark } from './grouping.ts';

/** Of many labels, this many are tried for the array that they are in. */
const MOST_SEEDS = 12;

/** Whether no record has two values of one slot, and labels share a record just when they have the same number. */
function areApart(rows: Row[], marks: Mark[]): boolean {
  const held = marks.flatMap((mark) => ({ ...mark, row: rowHolding(rows, mark.node) })).filter(({ row }) => row);
  return held.every((ours) =>
    held.every((theirs) => {
      const isNumbered = ours.record !== undefined && theirs.record !== undefined;
      if (isNumbered) return (ours.row === theirs.row) === (ours.record === theirs.record);
      return ours.row !== theirs.row || ours.slot !== theirs.slot || ours.node === theirs.node || ours.many;
    }),
  );
}

/**
 * The records that labels in JSON are in: all the items of an array, within any `parents`. Of the arrays around the
 * labels it is the innermost that holds the most of them.
 */
export function itemsOf(page: Page, marks: Mark[], parents?: readonly Row[]): Instance | undefined {
  const seeds = marks.slice(0, MOST_SEEDS);
  const trials = [...groupBy(seeds, ({ slot }) => slot).values()].flatMap((own) => {
    const lines = own.map(({ node }) => lineTo(node));
    const forks = own.some(({ many }) => many) ? [] : forksOf(lines).slice(0, 1);
    return (lines[0] ?? [])
      .filter((node) => (isItem(node) || forks.includes(node)) && !(own[0]?.many && isScalar(node)))
      .filter((node) => !parents || rowHolding(parents, node)?.every((start) => start !== node))
      .map(({ depth }) => {
        const starts = [...new Set(lines.flatMap((line) => line.find((node) => node.depth === depth) ?? []))];
        const rows = rowsFrom(follow(page, routeToRecords(page, starts), page.root), false);
        const held = marks.filter(({ node }) => rowHolding(rows, node));
        const isFirsts = starts.length > 1 && held.length === starts.length && starts.every(({ index }) => !index);
        const rank = [
          areApart(rows, marks),
          rows.length > 1,
          held.length,
          !isScalar(starts[0] as PageNode),
          !isFirsts,
          depth,
        ];
        return { instance: { starts, rows, run: false }, rank: rank.map(Number) };
      });
  });
  const [best] = trials.sort((a, b) => b.rank.map((each, at) => each - (a.rank[at] as number)).find(Boolean) ?? 0);
  return best?.instance;
}

export function requireItems(page: Page, marks: Mark[], parents?: readonly Row[]): Instance {
  const instance = itemsOf(page, marks, parents);
  if (!instance) throw new InputError('A list in JSON needs a label within an item of an array.');
  return instance;
}

/** Whether a value stands in an item that holds some of the records, as a category's name does beside its products. */
export const headsItems = (node: PageNode, rows: readonly Row[]): boolean =>
  !rowHolding(rows, node) &&
  lineTo(node).some(
    (group) =>
      isItem(group) && !jsonOf(group.parent as PageNode).isGathered && rows.some(([start]) => contains(group, start)),
  );
