import { InputError, LIMITS } from '../../../model/index.ts';
import { collapse } from '../../page/page.ts';

export interface Table {
  /** The file's own number for each row, from 1. */
  lines: number[];
  columns: { name: string; cells: string[] }[];
}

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

/** Finds the header among a CSV's rows, past any title and empty rows. */
export function tableOf(records: string[][]): Table {
  const filled = records
    .map((cells, at) => ({ cells: cells.map(unguard), line: at + 1 }))
    .filter(({ cells }) => cells.some(Boolean));
  const [header, ...rows] = filled.slice(headerIndex(filled.map(({ cells }) => cells)));
  if (!header || !rows.length) throw new InputError('The file needs a header and at least one row of values.');
  if (header.cells.filter(Boolean).length > LIMITS.slots)
    throw new InputError(`The file is over the limit of ${LIMITS.slots} columns.`);
  const columns = header.cells.flatMap((title, at) => {
    const twins = header.cells.slice(0, at).filter((other) => other === title).length;
    const name = title ? title.slice(0, 190) + (twins ? ` ${twins + 1}` : '') : `column ${at + 1}`;
    const cells = rows.map(({ cells }) => cells[at] ?? '');
    return title || (at > 0 && cells.some(Boolean)) ? [{ name, cells }] : [];
  });
  return { lines: rows.map(({ line }) => line), columns };
}
