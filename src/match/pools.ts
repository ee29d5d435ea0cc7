import { remembered } from '../common/memo.ts';
import type { Row } from '../page/rows.ts';
import { isWholePage } from '../page/rows.ts';
import { fold } from '../text/words.ts';
import type { Slot } from '../wrapper/index.ts';
import { areNested, shareRelated, valueKey } from './cells.ts';
import { meaningsOf } from './evidence/metadata.ts';
import type { Cell, Column, Comparison } from './query.ts';
import type { Score } from './score.ts';

/** Columns that agree in this share of their records have the same values. */
const AGREED = 0.75;
/** Only the best few columns are compared by what they mean. */
const MOST_LEADERS = 5;
/** The spaces and signs that may stand around a caption and its value. */
const MOST_SIGNS = 10;

/** Whether one of two nested texts only adds a caption or a few words to the other's date, amount or caption. */
function sayTheSame(a: Comparison, b: Comparison): boolean {
  if (a.cell.attribute || b.cell.attribute || !areNested(a.cell, b.cell)) return false;
  const [{ cell, now, query }, { cell: longer }] = a.cell.text.length < b.cell.text.length ? [a, b] : [b, a];
  // A button and its icon.
  if (!longer.text) return true;
  const meanings = meaningsOf(query.page, cell.text);
  const isCaptioned =
    now.caption !== undefined &&
    // The longer one may be most of the page, which is slow to fold.
    longer.text.length <= now.caption.length + cell.text.length + MOST_SIGNS &&
    fold(now.caption + cell.text) === fold(longer.text);
  return isCaptioned || (meanings.length > 0 && `${meanings}` === `${meaningsOf(query.page, longer.text)}`);
}

/** For each column, the first one with the same values. */
export function poolsOf(slot: Slot, scores: readonly Score[]): Column[] {
  const valuesIn = remembered((_: Row) => new Map<string, Column>());
  const haveOneValue = (ours: Cell, theirs: Cell): boolean => valueKey(slot, ours) === valueKey(slot, theirs);
  const leaders: Comparison[] = [];
  return scores.map(({ comparison }) => {
    const { column } = comparison;
    // Values that differ only in how many follow them are not the same.
    if (column.series) return column;
    const known = new Set(column.cells.map((cell) => valuesIn(cell.row).get(valueKey(slot, cell))));
    const isLone = isWholePage(comparison.cell.row) && !slot.part;
    const pool =
      [...known].find((other) => other && shareRelated(column, other, haveOneValue) >= AGREED) ??
      (isLone ? leaders.find((leader) => sayTheSame(leader, comparison))?.column : undefined) ??
      column;
    if (pool === column && leaders.length < MOST_LEADERS) leaders.push(comparison);
    for (const cell of column.cells)
      if (!valuesIn(cell.row).has(valueKey(slot, cell))) valuesIn(cell.row).set(valueKey(slot, cell), pool);
    return pool;
  });
}
