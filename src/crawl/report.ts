import { deliveredRecords, detailAddress, type Reading } from '../export/tables/reading.ts';
import { reviewOf } from '../export/tables/review.ts';
import type { Row } from '../export/tables/rows.ts';
import { count } from '../text/phrases.ts';
import type { Wrapper } from '../wrapper/index.ts';
import { type End, explain } from './ending.ts';
import type { Progress } from './store.ts';

export const describeRepeats = (repeats: number): string =>
  repeats ? `; ${count(repeats, 'repeated record')} left out` : '';

export function describeProgress({ rows, pages, repeats, details: { due, read, failed } }: Progress): string {
  const details = read < due ? `${read} of ${count(due, 'detail page')}` : count(read, 'detail page');
  const more = due ? `, ${details}${failed ? ` (${failed} failed)` : ''}` : '';
  return `${count(rows, 'record')} from ${count(pages, 'page')}${more}${describeRepeats(repeats)}`;
}

/** What a run read and why it ended, in words for the user. */
export const describeRun = (outcome: Progress & End): string =>
  `${describeProgress(outcome)}. The run ended because ${explain(outcome)}`;

/** A page's review list, with each `record` as its row's number in the whole run. `row` counts the rows before it. */
export function reviewInRun(wrapper: Wrapper, reading: Reading, row: number): Row[] {
  const details = deliveredRecords(reading.extraction).map((record) => detailAddress(wrapper, record));
  return reviewOf(wrapper, reading).map((entry) => {
    const own = entry.source === reading.source ? entry.record : details.indexOf(entry.source as string) + 1;
    return typeof own === 'number' && own > 0 ? { ...entry, record: row + own } : entry;
  });
}
