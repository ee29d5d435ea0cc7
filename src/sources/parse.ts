import { InputError } from '../common/errors.ts';
import type { Page } from '../page/page.ts';
import { checkSize } from './bounds.ts';
import { decodeText, encodingOf } from './decode.ts';
import { readHtml } from './html.ts';
import { DOCUMENT_TYPES, type DocumentType, typeOf } from './type.ts';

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

function startOf(source: Uint8Array | string): string {
  if (typeof source === 'string') return source.slice(0, START);
  const start = source.subarray(0, START);
  return decodeText(start, { encoding: encodingOf(start) });
}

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

/** Reads HTML, XML or a mail into a page. It runs no script and fetches nothing. */
export async function parseDocument(input: Uint8Array | string, options: ParseOptions = {}): Promise<Page> {
  checkCall(input, options);
  checkSize(input.length);
  const source = typeof input === 'string' ? input.replace(/^\uFEFF/, '') : input;
  const { url, encoding, type = typeOf(startOf(source)) } = options;
  const text = (): string =>
    typeof source === 'string' ? source : decodeText(source, { encoding, kind: type === 'xml' ? type : 'html' });
  if (type === 'xml') return (await import('./xml.ts')).readXml(text(), url);
  if (type !== 'eml') return readHtml(text(), url);
  const { mailAsHtml } = await import('./mail.ts');
  const { body, headers } = await mailAsHtml(typeof source === 'string' || hasMark(source) ? text() : source);
  return readHtml(body, url, headers);
}
