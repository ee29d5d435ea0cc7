// This build brings its own Buffer, so it runs in the extension and in Node alike.
import { parse } from 'csv-parse/browser/esm/sync';
import { InputError } from '../common/errors.ts';
import { checkSize } from '../sources/bounds.ts';
import { type DecodeOptions, decodeLosing } from '../sources/decode.ts';
import { LIMITS } from '../wrapper/index.ts';

const DELIMITERS = ['\t', ';', ','];
const SAMPLE_ROWS = 50;
const SAMPLE_LENGTH = 200_000;
const OPTIONS = { relax_column_count: true, record_delimiter: ['\r\n', '\n', '\r'] };

/**
 * How many of the first rows a delimiter splits into the commonest number of cells, and that number. The parser's own
 * `delimiter_auto` throws on any letter outside ASCII.
 */
function evenness(text: string, delimiter: string): [number, number] {
  const rows = parse(text.slice(0, SAMPLE_LENGTH), {
    ...OPTIONS,
    delimiter,
    skip_records_with_error: true,
    to: SAMPLE_ROWS,
  });
  const widths = rows.map(({ length }) => length).filter((width) => width > 1);
  const counts = widths.map((width) => widths.filter((other) => other === width).length);
  const most = Math.max(0, ...counts);
  return [most, widths[counts.indexOf(most)] ?? 0];
}

function parseRows(text: string, delimiter: string | undefined, most: number): string[][] {
  try {
    return parse(text, { ...OPTIONS, delimiter, relax_quotes: true, to: most + 1 });
  } catch (error) {
    throw new InputError(`This file is not valid CSV: ${(error as Error).message}`);
  }
}

interface CsvOptions extends Pick<DecodeOptions, 'encoding'> {
  limits?: { bytes: number; rows: number };
}

/** The rows of a CSV file as spreadsheets save it, with commas, semicolons or tabs. */
export function parseCsv(source: Uint8Array | string, options: CsvOptions = {}): string[][] {
  const { limits = { bytes: LIMITS.csvBytes, rows: LIMITS.csvRows } } = options;
  checkSize(source.length, limits.bytes, 'a CSV file');
  const text = typeof source === 'string' ? source.replace(/^\uFEFF/, '') : decodeLosing(source, options);
  const [best] = DELIMITERS.map((delimiter) => ({ delimiter, even: evenness(text, delimiter) })).sort(
    (a, b) => b.even[0] - a.even[0] || b.even[1] - a.even[1],
  );
  const rows = parseRows(text, best?.delimiter, limits.rows);
  if (rows.length > limits.rows) throw new InputError(`The file is over the limit of ${limits.rows} rows.`);
  return rows;
}
