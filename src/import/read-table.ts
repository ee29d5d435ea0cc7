import { unzipSync } from 'fflate';
import { readSheet } from 'read-excel-file/universal';
import { InputError } from '../common/errors.ts';
import { checkSize } from '../sources/bounds.ts';
import type { DecodeOptions } from '../sources/decode.ts';
import { LIMITS } from '../wrapper/index.ts';
import { parseCsv } from './read-csv.ts';

const PLACE = /\s(?:r|ref)=["'](?:[A-Z]+\d+:)?([A-Z]*)(\d+)["']/g;

const startsWith = (bytes: Uint8Array, ...start: number[]): boolean => start.every((byte, at) => bytes[at] === byte);
const columnNumber = (letters: string): number =>
  [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);

/** A small file may unpack to gigabytes, or name one far cell, up to which the reader would fill in all the rest. */
function checkWorkbook(bytes: Uint8Array): void {
  let size = 0;
  const sheets = unzipSync(bytes, {
    filter({ name, originalSize }) {
      size += originalSize;
      checkSize(size, LIMITS.documentBytes, 'an unpacked Excel file');
      return /\.xml$/.test(name) && name.includes('sheet');
    },
  });
  for (const sheet of Object.values(sheets)) {
    let [rows, columns] = [0, 1];
    for (const [, letters = '', row] of new TextDecoder().decode(sheet).matchAll(PLACE)) {
      [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, columnNumber(letters))];
    }
    if (rows * columns > LIMITS.sheetCells)
      throw new InputError(`A sheet is over the limit of ${LIMITS.sheetCells} cells.`);
  }
}

/** A cell as a CSV would hold it. Excel keeps 15 digits, and beyond them is binary noise. */
function textOf(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON()?.replace('T00:00:00.000Z', '') ?? '';
  return String(typeof cell === 'number' ? Number(cell.toPrecision(15)) : (cell ?? ''));
}

async function readWorkbook(bytes: Uint8Array): Promise<string[][]> {
  try {
    checkWorkbook(bytes);
    return (await readSheet(new Blob([bytes as BlobPart]))).map((row) => row.map(textOf));
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError('This is no Excel workbook, or it is damaged. Save it as .xlsx or CSV.');
  }
}

const isOldWorkbook = (bytes: Uint8Array): boolean => startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0);
export const isWorkbook = (bytes: Uint8Array): boolean => isOldWorkbook(bytes) || startsWith(bytes, 0x50, 0x4b, 3, 4);

/** The rows of a CSV file, or of an Excel workbook's first sheet. */
export async function readTable(bytes: Uint8Array, options: Pick<DecodeOptions, 'encoding'> = {}): Promise<string[][]> {
  checkSize(bytes.length, LIMITS.csvBytes, 'a CSV or Excel file');
  if (isOldWorkbook(bytes)) {
    throw new InputError('This is an old or password-protected Excel file. Save it as .xlsx or CSV.');
  }
  if (!isWorkbook(bytes)) return parseCsv(bytes, options);
  const rows = await readWorkbook(bytes);
  if (rows.length > LIMITS.csvRows) throw new InputError(`The file is over the limit of ${LIMITS.csvRows} rows.`);
  return rows;
}
