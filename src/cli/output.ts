import { once } from 'node:events';
import { access, constants, type FileHandle, open, stat } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { InputError } from '../common/errors.ts';
import { type Row, TABLE_FORMATS, type TableFormatName } from '../export/index.ts';
import { about, NOT_A_FILE } from './files.ts';
import { clearProgress, forTerminal } from './terminal.ts';

export interface Table {
  add(rows: Row[]): Promise<void>;
  end(): Promise<void>;
}

export async function writeOut(data: string | Uint8Array): Promise<void> {
  const { stdout } = process;
  if (stdout.isTTY) clearProgress();
  if (!stdout.write(stdout.isTTY && typeof data === 'string' ? forTerminal(data) : data)) await once(stdout, 'drain');
}

/** A program that opens these by their name would misread CSV. */
const OTHER_TABLES = ['tsv', 'xls', 'ods', 'xml', 'parquet'];

function formatOf(path = ''): TableFormatName {
  const extension = extname(path).slice(1).toLowerCase().replace('ndjson', 'jsonl');
  if (OTHER_TABLES.includes(extension)) {
    throw new InputError(`${path}: Limpet writes ${Object.keys(TABLE_FORMATS).join(', ')}, and not ${extension}.`);
  }
  return Object.hasOwn(TABLE_FORMATS, extension) ? (extension as TableFormatName) : 'csv';
}

async function checkWritable(path: string): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) throw new InputError(NOT_A_FILE);
  await access(stats ? path : dirname(path), constants.W_OK);
}

/** Streams rows to a file or to standard output. The file is not touched until there is something to write. */
export async function openTable(columns: string[], path?: string, format = formatOf(path)): Promise<Table> {
  if (path) await about(path, () => checkWritable(path));
  else if (format === 'xlsx' && process.stdout.isTTY)
    throw new InputError('An Excel file cannot be shown here. Add --output FILE.');
  const writer = TABLE_FORMATS[format].open(columns);
  let file: FileHandle | undefined;
  async function write(data: string | Uint8Array): Promise<void> {
    if (!path) return writeOut(data);
    await about(path, async () => {
      file ??= await open(path, 'w');
      await file.writeFile(data);
    });
  }
  return {
    async add(rows) {
      const text = rows.length > 0 && writer.add(rows);
      if (text) await write(text);
    },
    async end() {
      await write(await writer.end());
      await file?.close();
    },
  };
}
