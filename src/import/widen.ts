import { mapInSteps, type Task } from '../common/task.ts';
import { learnInSteps } from '../learn/learn.ts';
import type { Place } from '../learn/occurrences.ts';
import { extractInSteps } from '../match/extract.ts';
import { nestOf } from '../page/leaves.ts';
import type { Page } from '../page/page.ts';
import { absolutePath } from '../page/path.ts';
import {
  allSlots,
  type Clean,
  type Extraction,
  type Label,
  type Slot,
  type Wrapper,
  withSlot,
} from '../wrapper/index.ts';

/** A slot to be, with where its values stand in each record. A page-level one has a single entry. */
export interface Column {
  name: string;
  places: Place[][];
  many?: boolean;
  scope?: 'page';
  clean?: Clean;
}

export interface Lesson {
  name: string;
  repeats: boolean;
  columns: Column[];
  exclude?: string[];
  existing?: Wrapper;
}

export interface Taught {
  wrapper: Wrapper;
  /** What the wrapper gives on the page that it was taught on. */
  extraction: Extraction;
  /** The records whose known value it does not give, by slot. */
  missed: Map<string, number[]>;
}

const FIRST_RECORDS = 3;
const ROUNDS = 4;

function labelsOf(page: Page, { columns, repeats }: Lesson, records: Set<number>): Label[] {
  return columns.flatMap(({ name, places, many, scope }) =>
    places.flatMap((own, record) => {
      const isInRecord = repeats && !scope;
      if (isInRecord && !records.has(record)) return [];
      return own.map(({ node, attribute, range }) => {
        const where = isInRecord ? { record } : repeats && { scope };
        return { slot: name, xpath: absolutePath(page, node), attribute, range, many, ...where };
      });
    }),
  );
}

/** The records in which a column's known value is not among those that the wrapper gives. */
function missedRecords(page: Page, { name, places }: Column, { records, next }: Extraction): number[] {
  const fields = [...records.map((record) => record[name]), next];
  const paths = fields.flatMap((field) => field?.items ?? field ?? []).filter(({ value }) => value !== null);
  const given = new Set(paths.map(({ path }) => path));
  const isGiven = (place: Place): boolean =>
    (place.attribute ? [place.node] : nestOf(place.node)).some((node) => given.has(absolutePath(page, node)));
  return places.flatMap((own, record) => (own.every(isGiven) ? [] : [record]));
}

/** How well a wrapper gives the known values. */
export function* tried(page: Page, wrapper: Wrapper, columns: Column[]): Task<Taught> {
  const extraction = yield* extractInSteps(wrapper, page);
  const missed = yield* mapInSteps(
    columns,
    1,
    (column) => [column.name, missedRecords(page, column, extraction)] as const,
  );
  return { wrapper, extraction, missed: new Map(missed) };
}

export const missCount = ({ missed }: Taught): number => [...missed.values()].flat().length;

/** The fullest records, and one more for any column that they all lack. */
function firstRecords(columns: Column[]): Set<number> {
  const own = columns.filter(({ scope }) => !scope);
  const fullness = (record: number): number => own.filter(({ places }) => places[record]?.length).length;
  const ranked = [...(own[0]?.places.keys() ?? [])].sort((a, b) => fullness(b) - fullness(a));
  const examples = own.flatMap(({ places }) => ranked.filter((record) => places[record]?.length).slice(0, 2));
  return new Set([...ranked.slice(0, FIRST_RECORDS), ...examples]);
}

/** Labels a few records, and then, as a user would, those that the wrapper gets wrong. The best attempt is kept. */
export function* teach(page: Page, lesson: Lesson): Task<Taught> {
  const { name, repeats, columns, exclude, existing } = lesson;
  yield;
  const records = firstRecords(columns);
  let best: Taught | undefined;
  for (let round = 0; round < ROUNDS; round++) {
    let wrapper = yield* learnInSteps(
      page,
      { name, repeats, exclude, labels: labelsOf(page, lesson, records) },
      existing,
    );
    for (const { name, clean } of columns.filter(({ clean }) => clean)) {
      wrapper = withSlot(wrapper, { ...(allSlots(wrapper).find((slot) => slot.name === name) as Slot), clean });
    }
    const taught = yield* tried(page, wrapper, columns);
    if (!best || missCount(taught) < missCount(best)) best = taught;
    const more = [...taught.missed.values()].flatMap((own) => own.find((record) => !records.has(record)) ?? []);
    if (!more.length) break;
    for (const record of more) records.add(record);
  }
  return best as Taught;
}
