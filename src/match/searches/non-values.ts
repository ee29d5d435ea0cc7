import { leavesOf } from '../../page/leaves.ts';
import { ancestorsOf, textOf } from '../../page/page.ts';
import { isWholePage } from '../../page/rows.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { cellAt, isNonValue } from '../cells.ts';
import type { Column, Query } from '../query.ts';
import { isOnlyMatch } from '../query.ts';

/** Where a page has one of a slot's non-values: in the value's place, or else in the element that held the value. */
export function nonValueColumn({ page, slot, stored, examples, rows: [row] }: Query): Column | undefined {
  if (!slot.nonValues?.length || !row || !isWholePage(row)) return undefined;
  if (stored.length) return stored.find((column) => isOnlyMatch(column) && isNonValue(slot, column.cells[0].text));
  const [home] = examples[0].example.homes ?? [];
  const { tagClass } = tagClassesOf(page);
  const node = leavesOf(page).all.find(
    (leaf) =>
      !(leaf.traits & Trait.hidden) &&
      isNonValue(slot, textOf(page, leaf)) &&
      ancestorsOf(leaf).some(({ id }) => tagClass[id] === home),
  );
  const cell = node && cellAt(page, { rules: [] }, { node, row });
  return cell && { cells: [cell], nearness: 1 };
}
