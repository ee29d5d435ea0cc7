import { choose } from '../choose.ts';
import { csv } from './csv.ts';
import type { TableFormat } from './format.ts';
import { json, jsonl } from './json.ts';
import type { Row } from './rows.ts';
import { xlsx } from './xlsx.ts';

export { type ColumnOptions, childColumn, childListsOf, columnsOf, type TableOptions } from './columns.ts';
export { copyableTable } from './csv.ts';
export type { TableFormat, TableWriter } from './format.ts';
export { flatRows, isChildList } from './nesting.ts';
export { type Cell, type Detail, deliveredRecords, detailAddress, isNotable, type Reading } from './reading.ts';
export { CUT_OFF, REVIEW_COLUMNS, reviewOf } from './review.ts';
export { type Row, rowsOf } from './rows.ts';

/** By file extension. `open` streams. */
export const TABLE_FORMATS = { csv, xlsx, json, jsonl } satisfies Record<string, TableFormat>;

export type TableFormatName = keyof typeof TABLE_FORMATS;

/** The whole table as one file, ready to download. */
export async function tableFile(format: TableFormatName, columns: string[], rows: Row[]): Promise<Blob> {
  const { open, mediaType } = choose(TABLE_FORMATS, format, 'format');
  const writer = open(columns);
  return new Blob([writer.add(rows), await writer.end()], { type: mediaType });
}
