import type { Value } from '../../wrapper/index.ts';
import { flatRows, isChildList } from './nesting.ts';
import type { Row } from './rows.ts';

/** Turns rows into a file as they come. The file is every result of `add`, then that of `end`. */
export interface TableWriter {
  add(rows: Row[]): string;
  end(): Promise<string | Uint8Array<ArrayBuffer>>;
}

export interface TableFormat {
  title: string;
  mediaType: string;
  open(columns: string[]): TableWriter;
}

export const VALUE_SEPARATOR = '; ';

export function flatCell(cell: Row[string] = null): Value | null {
  if (isChildList(cell)) return cell.length ? JSON.stringify(cell) : null;
  return Array.isArray(cell) ? cell.join(VALUE_SEPARATOR) : cell;
}

/** The lines of a spreadsheet. Many values share a cell, and so does a child list with one column, as JSON. */
export const flatLines = (columns: string[], rows: Row[]): (Value | null)[][] =>
  flatRows(columns, rows).map((row) => columns.map((column) => flatCell(row[column])));
