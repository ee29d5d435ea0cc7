import type { Value } from '../../wrapper/index.ts';
import type { Cell } from './reading.ts';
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

/** A row for a spreadsheet, where many values share a cell. */
export function flatCells(columns: string[], row: Row): (Value | null)[] {
  const flat = (cell: Cell): Value | null => (Array.isArray(cell) ? cell.join(VALUE_SEPARATOR) : cell);
  return columns.map((column) => flat(row[column] ?? null));
}
