// Node 20's own TextDecoder reads Windows-1252 as Latin-1, and so loses € and curly quotes.
import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { InputError } from '../common/errors.ts';

export interface DecodeOptions {
  /** Overrides what the document declares, as an HTTP header does. A byte-order mark overrides both. */
  encoding?: string;
  /** Where a declaration may stand. Text of no kind has only a byte-order mark to declare its encoding. */
  kind?: 'html' | 'xml';
}

/** Real pages put their `<meta charset>` well past the standard's 1,024 bytes. */
const DECLARATION_BYTES = 16_384;
const MARK_BYTES = 3;
const TAG_END = '>'.charCodeAt(0);

export const isEncoding = (label: string): boolean => Boolean(normalizeEncoding(label));

function encodingOf(bytes: Uint8Array, { encoding, kind }: DecodeOptions = {}): string {
  if (encoding && !isEncoding(encoding)) throw new InputError(`There is no encoding named "${encoding}".`);
  // XML declares in its first tag. A later `<meta charset>` belongs to HTML that a feed quotes.
  const xml = Math.max(MARK_BYTES, bytes.subarray(0, DECLARATION_BYTES).indexOf(TAG_END) + 1);
  const maxBytes = kind ? { html: DECLARATION_BYTES, xml }[kind] : MARK_BYTES;
  return getEncoding(bytes, { userEncoding: encoding, defaultEncoding: 'utf-8', maxBytes });
}

/** For a page or a table. Bytes that do not fit the encoding become `LOST`, and spoil only the values that hold them. */
export const decodeLosing = (bytes: Uint8Array, options?: DecodeOptions): string =>
  new TextDecoder(encodingOf(bytes, options)).decode(bytes);

/** Whether all the bytes fit the encoding. */
export function fitsEncoding(bytes: Uint8Array, options?: DecodeOptions): boolean {
  const decoder = new TextDecoder(encodingOf(bytes, options), { fatal: true });
  try {
    decoder.decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** For a wrapper or a scraper, in which a lost character would spoil a selector. */
export function decodeText(bytes: Uint8Array): string {
  if (!fitsEncoding(bytes))
    throw new InputError(`The text is not valid ${encodingOf(bytes).toUpperCase()}. Save it as UTF-8.`);
  return decodeLosing(bytes);
}
