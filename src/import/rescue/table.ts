import { commonest } from '../../common/collections.ts';
import { InputError } from '../../common/errors.ts';
import { collapse } from '../../page/page.ts';
import { formatOf } from '../../text/formats.ts';
import { quote } from '../../text/phrases.ts';
import { LIMITS } from '../../wrapper/index.ts';

export interface Table {
  /** The file's own number for each row, from 1. */
  lines: number[];
  columns: { name: string; cells: string[] }[];
}

const SAMPLED = 100;
const TOO_WIDE = `The file is over the limit of ${LIMITS.slots} columns.`;

/** A spreadsheet export guards text that looks like a formula with an apostrophe. */
const unguard = (cell: string): string => collapse(cell).replace(/^'(?=[=+@-])/, '');

/** The header is the first row that names every column in common use. A row number's column often has no name. */
function headerIndex(rows: string[][]): number {
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), 0);
  const used = [...Array(width).keys()].filter((at) => rows.filter((row) => row[at]).length * 2 >= rows.length);
  const needed = used.length > 2 ? used.filter((at) => at > 0) : used;
  const least = rows.some((row) => row.filter(Boolean).length > 1) ? 2 : 1;
  // A title stops short of the last column, so a row that reaches it may leave one unnamed.
  const gaps = (row: string[]): number => (needed.length > 2 && row[needed.at(-1) as number] ? 1 : 0);
  const isHeader = (row: string[]): boolean =>
    needed.filter((at) => !row[at]).length <= gaps(row) && row.filter(Boolean).length >= least;
  return Math.max(0, rows.findIndex(isHeader));
}

/** A row without its empty last cells, of which a spreadsheet may save thousands. */
function cellsOf(record: string[]): string[] {
  const cells = record.slice(0, record.findLastIndex((cell) => cell.trim()) + 1);
  if (cells.length > LIMITS.slots + 1) throw new InputError(TOO_WIDE);
  return cells.map(unguard);
}

export function headerless(name: string): InputError {
  return new InputError(
    `The file seems to have no header: its first row holds values, such as ${quote(name)}. Add a row that names the columns.`,
  );
}

/** Whether a column's name has the format that most of its cells have. Undefined when they have none. */
export function isLikeItsCells({ name, cells }: Table['columns'][number]): boolean | undefined {
  const usual = commonest(cells.slice(0, SAMPLED).map(formatOf), String);
  return usual[0] && 2 * usual.length > Math.min(cells.length, SAMPLED) ? formatOf(name) === usual[0] : undefined;
}

/** Finds the header among a CSV's rows, past any title and empty rows. */
export function tableOf(records: string[][]): Table {
  const filled = records
    .map((record, at) => ({ cells: cellsOf(record), line: at + 1 }))
    .filter(({ cells }) => cells.some(Boolean));
  const [header, ...rows] = filled.slice(headerIndex(filled.map(({ cells }) => cells)));
  if (!header || !rows.length) throw new InputError('The file needs a header and at least one row of values.');
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), header.cells.length);
  const columns = Array.from({ length: width }, (_, at) => header.cells[at] ?? '').flatMap((title, at) => {
    const twins = header.cells.slice(0, at).filter((other) => other === title).length;
    const name = title ? title.slice(0, 190) + (twins ? ` ${twins + 1}` : '') : `column ${at + 1}`;
    const cells = rows.map(({ cells }) => cells[at] ?? '');
    return title || (at > 0 && cells.some(Boolean)) ? [{ name, cells }] : [];
  });
  if (columns.length > LIMITS.slots) throw new InputError(TOO_WIDE);
  // A whole number may be a year, and so a name.
  const value = columns.find((column) => isLikeItsCells(column) && !/^\d+$/.test(column.name));
  if (value) throw headerless(value.name);
  return { lines: rows.map(({ line }) => line), columns };
}
