// This build brings its own Buffer, so it runs in the extension and in Node alike.
import { type Options, stringify } from 'csv-stringify/browser/esm/sync';
import { flatLines, type TableFormat, type TableWriter } from './format.ts';
import type { Row } from './rows.ts';

const SIGNED = /^[-+] ?\p{Sc}?(?:\d[\d.,]*|\.\d+)(?: ?[%\p{Sc}])?$/u;
/** A spreadsheet would take it for a number, and drop its plus. */
const PHONE = /^\+ ?\d{7}/;

/** A signed number, sum or percentage computes nothing, and nor does a lone sign. */
const isHarmless = (text: string): boolean => text === '-' || text === '+' || (SIGNED.test(text) && !PHONE.test(text));

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
const AS_TEXT: Options = { cast: { string: (value) => ({ value, escape_formulas: !isHarmless(value) }) } };

function delimited(columns: string[], start: string, options: Options): TableWriter {
  const print = (lines: unknown[][]): string => stringify(lines, { ...AS_TEXT, ...options });
  const header = [start + print([columns])];
  return {
    add: (rows) => (header.pop() ?? '') + print(flatLines(columns, rows)),
    end: async () => header.pop() ?? '',
  };
}

export const csv: TableFormat = {
  title: 'CSV',
  mediaType: 'text/csv',
  // Excel reads UTF-8 only after a byte-order mark, and in some countries splits at any semicolon outside quotes.
  open: (columns) => delimited(columns, '\uFEFF', { record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ }),
};

/** The table as text that pastes into a spreadsheet, cell by cell. */
export function copyableTable(columns: string[], rows: Row[]): string {
  return delimited(columns, '', { delimiter: '\t' }).add(rows);
}
