import { mapInSteps, type Task } from '../../common/task.ts';
import { type Extraction, type Field, isDelivered } from '../../wrapper/index.ts';
import { cellKey, datesIn, numberIn } from './hits.ts';
import type { Table } from './table.ts';

/** A cell whose value in the page is not the file's. */
export interface Difference {
  /** The row's number in the file. */
  row: number;
  slot: string;
  file: string;
  /** Null when the page has no value there. */
  page: string | null;
}

export interface Changes {
  differences: Difference[];
  /** The numbers of the file's rows that the page does not show. */
  rowsGone: number[];
  /** How many of the page's records are not in the file. */
  recordsNew: number;
}

/** A value in more records than this says nothing about which row is which. */
const COMMON = 20;
/** One short value in common, such as a price, does not make a row and a record the same. */
const LEAST_SCORE = 0.7;
const ROWS_PER_STEP = 20;

const deliveredText = (field: Field | undefined): string =>
  field && isDelivered(field) ? [field.value].flat().join('; ') : '';
const looseKey = (text: string): string => String(numberIn(text) ?? cellKey(text).replace(/[;,|]/g, ''));

/** What a file may hold for a field: a link is as likely to be saved as the page wrote it. */
const keysOf = (field: Field | undefined): string[] => [
  ...new Set([deliveredText(field), field?.attribute ? (field.raw ?? '') : deliveredText(field)].map(looseKey)),
];

/** Pairs rows with records, those that share the rarest values first. */
function* pair({ columns }: Table, { records }: Extraction): Task<Map<number, number>> {
  const scores = new Map<string, [row: number, record: number, score: number]>();
  for (const { name, cells } of columns) {
    yield;
    const holders = new Map<string, number[]>();
    for (const [at, record] of records.entries()) {
      for (const key of keysOf(record[name])) holders.get(key)?.push(at) ?? holders.set(key, [at]);
    }
    for (const [row, cell] of cells.entries()) {
      const found = (cell && holders.get(looseKey(cell))) || [];
      for (const record of found.length > COMMON ? [] : found) {
        const [, , score = 0] = scores.get(`${row} ${record}`) ?? [];
        scores.set(`${row} ${record}`, [row, record, score + Math.min(1, cell.length / 8) / found.length]);
      }
    }
  }
  const [pairs, taken] = [new Map<number, number>(), new Set<number>()];
  for (const [row, record, score] of [...scores.values()].sort((a, b) => b[2] - a[2])) {
    if (score < LEAST_SCORE || pairs.has(row) || taken.has(record)) continue;
    pairs.set(row, record);
    taken.add(record);
  }
  return pairs;
}

/** Where the records now differ from the table's rows. */
export function* compare(table: Table, extraction: Extraction): Task<Changes> {
  const pairs = yield* pair(table, extraction);
  const differences = yield* mapInSteps(table.lines, ROWS_PER_STEP, (line, row) => {
    const record = extraction.records[pairs.get(row) ?? -1];
    return (record ? table.columns : []).flatMap(({ name, cells }) => {
      const [file = '', field] = [cells[row], record?.[name]];
      const keys = keysOf(field);
      return keys.includes(looseKey(file)) || datesIn(file).some((date) => keys.includes(date))
        ? []
        : [{ row: line, slot: name, file, page: deliveredText(field) || null }];
    });
  });
  const rowsGone = table.lines.filter((_, row) => !pairs.has(row));
  return { differences: differences.flat(), rowsGone, recordsNew: extraction.records.length - pairs.size };
}

/** Whether the columns' names are what one record holds in those very columns. */
export function* isRecord(names: string[], { records }: Extraction): Task<boolean> {
  const agreeing = (record: Record<string, Field>): number =>
    names.filter((name) => keysOf(record[name]).includes(looseKey(name))).length;
  return (yield* mapInSteps(records, ROWS_PER_STEP, agreeing)).some((agreed) => 2 * agreed > names.length);
}
