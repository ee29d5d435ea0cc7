import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { InputError } from '../../common/errors.ts';
import { TABLE_FORMATS, type TableFormatName } from '../../export/index.ts';
import { decodeLosing } from '../../sources/decode.ts';
import { about, readStart } from '../files.ts';
import { formatOf, type Table } from '../output.ts';
import { OutputFile } from '../output-file.ts';

/** Rows that are added must be of the kind that the file has. A CSV's is in its header. */
async function checkStart(path: string, header: string): Promise<void> {
  const start = existsSync(path) ? decodeLosing(await readStart(path)) : '';
  const line = header.trim();
  if (!start || (line ? line === start.split(/\r?\n/)[0] : start.startsWith('{'))) return;
  throw new InputError(
    line
      ? `Rows cannot be added to it, since its first line is not ${line}. Name a new file.`
      : 'It is not JSON Lines.',
  );
}

/** Adds a run's rows to the end of a file, in one write. What the file holds is never rewritten. */
export async function openAppending(
  columns: string[],
  path: string | undefined,
  format: TableFormatName = formatOf(path),
): Promise<Table> {
  if (!path || !(await OutputFile.at(path)).isRegular || (format !== 'csv' && format !== 'jsonl'))
    throw new InputError('--append needs an --output file in CSV or JSON Lines.');
  const writer = TABLE_FORMATS[format].open(columns);
  const header = writer.add([]);
  await about(path, () => checkStart(path, header));
  const parts: string[] = [];
  return {
    add: async (rows) => void parts.push(writer.add(rows)),
    end: () =>
      about(path, async () => {
        const file = await open(path, 'a+');
        const { size } = await file.stat();
        const { buffer: last } = await file.read(Buffer.alloc(1), 0, 1, Math.max(size - 1, 0));
        try {
          await file.writeFile((size ? (String(last) === '\n' ? '' : '\n') : header) + parts.join(''));
          await file.sync();
        } catch (error) {
          // Half a row would spoil the next one.
          await file.truncate(size);
          throw error;
        } finally {
          await file.close();
        }
        return path;
      }),
  };
}
