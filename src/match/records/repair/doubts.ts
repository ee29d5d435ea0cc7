import type { Page } from '../../../page/page.ts';
import { isPositional } from '../../../selectors/position.ts';
import { sharedCount } from '../../../text/likeness.ts';
import type { Profile } from '../../../wrapper/index.ts';
import { COLUMN_SIGNALS } from './column-signals.ts';
import type { ColumnComparison } from './comparison.ts';

const measure = (it: ColumnComparison, ...names: (keyof typeof COLUMN_SIGNALS)[]): number =>
  Math.max(...names.map((name) => Number(COLUMN_SIGNALS[name].measure(it))));

/** Whether a column that only its place vouches for has the words that another slot had, and none of its own. */
export function hasNeighboursValues(it: ColumnComparison): boolean {
  const { column, slot, now, others } = it;
  if (!column.strict?.locators.every(isPositional) || now.attribute || (now.formats.words ?? 0) < 0.5) return false;
  const shared = ({ values }: Profile): number => sharedCount(values, new Set(now.values));
  const isTheirs = (was: Profile): boolean => shared(was) >= Math.max(2, now.values.length / 3);
  return (
    others.some(({ profiles }) => profiles?.some(isTheirs)) &&
    !slot.profiles?.some(shared) &&
    !measure(it, 'sameCaption')
  );
}

/** Whether a column shows that these are the labelled records still. */
export const hasLabelledWords = (it: ColumnComparison): boolean =>
  Boolean(it.column.strict && it.now.formats.words) && it.now.distinct > 0.8 && measure(it, 'sameValues') === 1;

/** In XML a number is known by its name alone: a weight looks just like a price. */
export const isStrangeNumber = (page: Page, it: ColumnComparison): boolean =>
  page.kind === 'xml' &&
  !it.column.strict &&
  (it.now.formats.number ?? 0) > 0.5 &&
  !measure(it, 'sameNames', 'similarNames', 'slotName', 'slotTag', 'slotNameAround') &&
  measure(it, 'sameValues') < 1;
