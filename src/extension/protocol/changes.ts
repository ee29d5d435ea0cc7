import { ENDINGS } from '../../crawl/ending.ts';
import { shrinkageOf } from '../../crawl/shrinkage.ts';
import { type Changes, compareRows, likelyKey } from '../../export/changes/compare.ts';
import { layoutOf } from '../../export/changes/layout.ts';
import type { Reading } from '../../export/tables/reading.ts';
import { type Row, rowsOf } from '../../export/tables/rows.ts';
import { listStatusOf } from './health.ts';
import type { Collection } from './runs.ts';

/** A run with all that it read. */
export interface ReadRun extends Collection {
  readings: Reading[];
}

/** The run that another is compared with, and some before it, the newest first. */
export type Past = [ReadRun, ...ReadRun[]];

const MOST_RUNS_BACK = 30;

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

const withholds = (run: ReadRun): boolean => {
  const { status } = layoutOf(run.wrapper);
  return rowsOfRun(run).some((row) => row[status] !== 'ok' && row[status] !== 'repaired');
};

/** A run, and then the complete ones before it that may know the values which it withheld. `runs` are newest first. */
export async function readBack(
  base: Collection,
  runs: Collection[],
  read: (run: Collection) => Promise<ReadRun>,
): Promise<Past> {
  const past: Past = [await read(base)];
  for (const run of earlierRuns(base, runs).filter((each) => isBaseFor(base, each))) {
    if (past.length > MOST_RUNS_BACK || !withholds(past.at(-1) as ReadRun)) break;
    past.push(await read(run));
  }
  return past;
}

/** The rows of an earlier run, with those of older runs that have the same keys, as a history. */
function historyOf(past: Past, { wrapper }: ReadRun, key: string[]): Row[] {
  const { time } = layoutOf(wrapper);
  const keyOf = (row: Row): string => JSON.stringify(key.map((name) => row[name]));
  const keys = new Set(rowsOfRun(past[0]).map(keyOf));
  return past.flatMap((run) =>
    rowsOfRun(run)
      .filter((row) => keys.has(keyOf(row)))
      .map((row) => ({ ...row, [time]: new Date(run.startedAt).toISOString() })),
  );
}

/** How a run differs from an earlier one. With no `key`, the likeliest column says which row is which. */
export function changesBetween(
  past: Past,
  run: ReadRun,
  key?: string[],
): Changes & { key: string[]; isWhole: boolean } {
  const [[earlier], now] = [past, rowsOfRun(run)];
  const options = { key: key ?? likelyKey(run.wrapper, rowsOfRun(earlier), now), isComplete: isWhole(run, earlier) };
  const changes = compareRows(run.wrapper, historyOf(past, run, options.key), now, options);
  return {
    ...changes,
    key: options.key,
    isWhole: options.isComplete && !changes.withheldKeys && !changes.repeatedPage,
  };
}
