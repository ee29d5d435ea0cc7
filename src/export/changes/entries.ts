import { groupBy } from '../../common/collections.ts';
import { flatCell } from '../tables/format.ts';
import type { Row } from '../tables/rows.ts';
import type { Layout } from './layout.ts';

/** A row as it is compared. */
export interface Entry {
  row: Row;
  /** By the layout's `values`. Undefined where the value was withheld, or where the table does not tell. */
  texts: (string | undefined)[];
  /** Undefined if any part of it is. */
  key: string | undefined;
  /** Some value of it was withheld. */
  isDoubtful: boolean;
}

/** What a CSV puts before text that a spreadsheet would run. */
const FORMULA_GUARD = /^'(?=[=+\-@\t\r＝＋－＠])/;
/** A workbook cannot hold these. */
const CONTROLS = /(?!\s)\p{Cc}/gu;
const EXCEL_DIGITS = 15;
/** How many rows with one key are tried as a row's partner. */
const MOST_TRIED = 100;

/** A cell's text, the same whichever format it has been through. */
export function textOf(cell: Row[string] | undefined): string {
  const flat = flatCell(cell) ?? '';
  if (typeof flat === 'number') return String(Number(flat.toPrecision(EXCEL_DIGITS)));
  return String(flat).replace(FORMULA_GUARD, '').replace(CONTROLS, '').replace(/\s+/g, ' ').trim();
}

/** An empty cell is known to be empty only in a row whose status says that nothing was withheld. */
export function entryOf(row: Row, { values, gathered, status }: Layout, keys: string[]): Entry {
  const isDoubtful = row[status] !== 'ok' && row[status] !== 'repaired';
  const known = (column: string): string | undefined => {
    const text = textOf(row[column]);
    const isWithheld = isDoubtful && (!text || (row[status] && gathered.includes(column)));
    return isWithheld || !Object.hasOwn(row, column) ? undefined : text;
  };
  const parts = keys.map(known);
  const texts = values.map(known);
  const key = parts.includes(undefined) ? undefined : JSON.stringify(parts);
  return { row, texts, key, isDoubtful: isDoubtful && texts.includes(undefined) };
}

/** The places of the values that are known in both, and differ. */
export const differences = (a: Entry, b: Entry): number[] =>
  a.texts.flatMap((text, at) => (text !== undefined && b.texts[at] !== undefined && text !== b.texts[at] ? at : []));

/** Pairs the rows that share a key: first those that agree, and then each with the most alike of the rest. */
export function partnersOf(before: Entry[], now: Entry[]): Map<Entry, Entry> {
  const partners = new Map<Entry, Entry>();
  const twins = groupBy(before.toReversed(), ({ texts }) => JSON.stringify(texts));
  const free = new Set(before);
  const pair = (entry: Entry, partner: Entry | undefined): void => {
    if (partner && free.delete(partner)) partners.set(entry, partner);
  };
  for (const entry of now) pair(entry, twins.get(JSON.stringify(entry.texts))?.pop());
  for (let most = 0; free.size && partners.size < now.length; most++) {
    for (const entry of now.filter((each) => !partners.has(each))) {
      let tries = 0;
      for (const other of free) {
        if (partners.has(entry) || tries++ >= MOST_TRIED) break;
        if (differences(other, entry).length <= most) pair(entry, other);
      }
    }
  }
  return partners;
}
