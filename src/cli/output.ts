import { extname } from 'node:path';
import { InputError } from '../common/errors.ts';
import { type Row, TABLE_FORMATS, type TableFormatName } from '../export/index.ts';
import { OutputFile } from './output-file.ts';
import { clearProgress, forTerminal, outputClosed } from './terminal.ts';

export interface Table {
  add(rows: Row[]): Promise<void>;
  /** Gives the path that the rows went to, as `OutputFile.close` does. */
  end(isWhole: boolean): Promise<string | undefined>;
}

export async function writeOut(data: string | Uint8Array): Promise<void> {
  const { stdout } = process;
  if (stdout.isTTY) clearProgress();
  const shown = stdout.isTTY && typeof data === 'string' ? forTerminal(data) : data;
  if (!outputClosed.aborted) await new Promise((resolve) => stdout.write(shown, resolve));
}

export const writeJson = (report: object): Promise<void> => writeOut(`${JSON.stringify(report, null, 2)}\n`);

/** A program that opens these by their name would misread CSV. */
const OTHER_TABLES = ['tsv', 'xls', 'ods', 'xml', 'parquet'];

export function formatOf(path = ''): TableFormatName {
  const extension = extname(path).slice(1).toLowerCase().replace('ndjson', 'jsonl');
  if (OTHER_TABLES.includes(extension)) {
    throw new InputError(`${path}: Limpet writes ${Object.keys(TABLE_FORMATS).join(', ')}, and not ${extension}.`);
  }
  return Object.hasOwn(TABLE_FORMATS, extension) ? (extension as TableFormatName) : 'csv';
}

/** Streams rows to a file or to standard output. */
export async function openTable(columns: string[], path?: string, format = formatOf(path)): Promise<Table> {
  if (!path && format === 'xlsx' && process.stdout.isTTY)
    throw new InputError('An Excel file cannot be shown here. Add --output FILE.');
  const file = path ? await OutputFile.at(path) : undefined;
  const writer = TABLE_FORMATS[format].open(columns);
  const write = (data: string | Uint8Array): Promise<void> => file?.write(data) ?? writeOut(data);
  return {
    async add(rows) {
      const text = rows.length > 0 && writer.add(rows);
      if (text) await write(text);
    },
    async end(isWhole) {
      await write(await writer.end());
      return file?.close(isWhole);
    },
  };
}
