import * as v from 'valibot';
import { InputError } from '../../common/errors.ts';
import type { Row } from '../../export/index.ts';
import { parseCsv } from '../../import/read-csv.ts';
import { isWorkbook, readTable } from '../../import/read-table.ts';
import { decodeText } from '../../sources/parse.ts';
import { LIMITS } from '../../wrapper/index.ts';
import { about, readBytes } from '../files.ts';

const SIZE = { bytes: LIMITS.oldTableBytes, rows: Number.MAX_SAFE_INTEGER - 1 };
const JSON_START = /^\s*(?:\{"|\[\s*[{\]])/;

export interface OldTable {
  /** Absent for JSON with no rows. */
  columns?: string[];
  rows: Row[];
}

function fromLines([columns = [], ...lines]: string[][]): OldTable {
  const filled = lines.filter((line) => line.some(Boolean));
  return { columns, rows: filled.map((line) => Object.fromEntries(columns.map((name, at) => [name, line[at] ?? '']))) };
}

function fromJson(text: string): OldTable {
  let rows: unknown;
  try {
    rows = text.startsWith('[')
      ? JSON.parse(text)
      : text
          .split(/\n\s*/)
          .filter(Boolean)
          .map((line) => JSON.parse(line));
  } catch (error) {
    throw new InputError(`This is not valid JSON or JSON Lines: ${(error as Error).message}`);
  }
  if (!v.is(v.array(v.looseObject({})), rows)) throw new InputError('This JSON is not a table of rows.');
  return { columns: rows[0] && Object.keys(rows[0]), rows: rows as Row[] };
}

/** A table that Limpet wrote, in any of its formats. A character that is lost would pass for a change, so none may be. */
export function readOldTable(path: string): Promise<OldTable> {
  return about(path, async () => {
    const bytes = await readBytes(path, SIZE.bytes, 'an earlier table');
    if (isWorkbook(bytes)) return fromLines(await readTable(bytes));
    const text = decodeText(bytes).trim();
    return !text || JSON_START.test(text) ? fromJson(text) : fromLines(parseCsv(text, { limits: SIZE }));
  });
}
