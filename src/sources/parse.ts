import { InputError } from '../common/errors.ts';
import { finish } from '../common/task.ts';
import type { Page } from '../page/page.ts';
import { LOST } from '../text/lost.ts';
import { checkSize } from './bounds.ts';
import { decodeLosing, fitsEncoding } from './decode.ts';
import { unpacked } from './gzip.ts';
import { readHtml } from './html.ts';
import { readJson } from './json.ts';
import { DOCUMENT_TYPES, type DocumentType, startsAsDocument, typeOf } from './type.ts';

export { checkSize } from './bounds.ts';
export { decodeText, isEncoding } from './decode.ts';
export { DOCUMENT_TYPES, type DocumentType, typeByName } from './type.ts';

export interface ParseOptions {
  /** Told from the content when absent. */
  type?: DocumentType;
  /** The document's address, which relative links resolve against. */
  url?: string;
  /** Overrides the encoding that HTML or XML declares, as an HTTP header does. */
  encoding?: string;
}

const START = 8192;
/** Pictures, archives and PDF files show themselves in their first characters. */
const BINARY = /^%PDF-|^[^<][\s\S]{0,100}\0/;

const startOf = (source: Uint8Array | string): string =>
  typeof source === 'string' ? source.slice(0, START) : decodeLosing(source.subarray(0, START));

export const looksLikeDocument = (bytes: Uint8Array): boolean => startsAsDocument(startOf(bytes));

/** Each part of a mail declares its own encoding, unless an editor saved the file with a byte-order mark. */
const hasMark = ([first = 0]: Uint8Array): boolean => first >= 0xef;

function checkCall(source: unknown, { type }: ParseOptions): void {
  if (typeof source !== 'string' && !ArrayBuffer.isView(source)) {
    throw new InputError('A document must be a string or a Uint8Array.');
  }
  if (type && !DOCUMENT_TYPES.includes(type)) {
    throw new InputError(`There is no document type "${type}". Use ${DOCUMENT_TYPES.join(', ')}.`);
  }
}

/** Reads HTML, XML, JSON or a mail into a page. Bytes may be gzipped. It runs no script and fetches nothing. */
export async function parseDocument(input: Uint8Array | string, options: ParseOptions = {}): Promise<Page> {
  checkCall(input, options);
  checkSize(input.length);
  const source = typeof input === 'string' ? input.replace(/^\uFEFF/, '') : await unpacked(input);
  const start = startOf(source);
  const { url, encoding, type = typeOf(start) } = options;
  if (!encoding && BINARY.test(start)) throw new InputError('This is a binary file, and not HTML, XML, JSON or mail.');
  if (type === 'eml') {
    const { mailAsHtml } = await import('./mail.ts');
    const mail = await mailAsHtml(typeof source !== 'string' && hasMark(source) ? decodeLosing(source) : source);
    // The mail parser does not say whether the parts fit their charsets, so any `LOST` is taken for a loss.
    return { ...readHtml(mail.body, url ?? mail.url, mail.headers), isLossy: true };
  }
  const decoding = { encoding, kind: type === 'json' ? undefined : type };
  const text = typeof source === 'string' ? source : decodeLosing(source, decoding);
  const read = { html: readHtml, json: (...given: [string, string | undefined]) => finish(readJson(...given)) };
  const page = (type === 'xml' ? (await import('./xml.ts')).readXml : read[type])(text, url);
  const isLossy = typeof source !== 'string' && text.includes(LOST) && !fitsEncoding(source, decoding);
  return isLossy ? { ...page, isLossy } : page;
}
