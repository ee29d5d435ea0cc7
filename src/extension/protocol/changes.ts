import { ENDINGS } from '../../crawl/ending.ts';
import { shrinkageOf } from '../../crawl/shrinkage.ts';
import { type Changes, compareRows, likelyKey } from '../../export/changes/compare.ts';
import type { Reading } from '../../export/tables/reading.ts';
import { type Row, rowsOf } from '../../export/tables/rows.ts';
import { listStatusOf } from './health.ts';
import type { Collection } from './runs.ts';

/** A run with all that it read. */
export interface ReadRun extends Collection {
  readings: Reading[];
}

export const rowsOfRun = ({ wrapper, readings }: ReadRun): Row[] =>
  readings.flatMap((reading) => rowsOf(wrapper, reading));

const hasEnded = ({ ending }: Collection): boolean => Boolean(ending && ENDINGS[ending].complete);

/** The runs that one can be compared with, of those given newest first: the complete ones from its start come first. */
export function earlierRuns(run: Collection, runs: Collection[]): Collection[] {
  const earlier = runs.filter(
    ({ wrapperId, startedAt, ending, rows }) =>
      wrapperId === run.wrapperId && startedAt < run.startedAt && ending && rows,
  );
  return earlier.toSorted((a, b) => Number(isBaseFor(run, b)) - Number(isBaseFor(run, a)));
}

/** Whether an earlier run read the same list to its end, with the same login. */
export const isBaseFor = (run: Collection, earlier: Collection): boolean =>
  hasEnded(earlier) && earlier.start === run.start && earlier.cookieJar === run.cookieJar;

/** Whether a run has every row that an earlier one could have had. */
function isWhole(run: ReadRun, earlier: Collection): boolean {
  const { wrapper, readings, start } = run;
  const isInDoubt = readings.some(({ extraction: { list } }) => list && listStatusOf(list) === 'uncertain');
  const hasShrunk = readings[0] && shrinkageOf(wrapper, start, readings[0].extraction);
  return hasEnded(run) && start === earlier.start && !isInDoubt && !hasShrunk;
}

/** How a run differs from an earlier one. With no `key`, the likeliest column says which row is which. */
export function changesBetween(
  earlier: ReadRun,
  run: ReadRun,
  key?: string[],
): Changes & { key: string[]; isWhole: boolean } {
  const [before, now] = [rowsOfRun(earlier), rowsOfRun(run)];
  const options = { key: key ?? likelyKey(run.wrapper, before, now), isComplete: isWhole(run, earlier) };
  const changes = compareRows(run.wrapper, before, now, options);
  return { ...changes, key: options.key, isWhole: options.isComplete && !changes.withheldKeys };
}
