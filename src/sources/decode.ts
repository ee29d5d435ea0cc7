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

export function encodingOf(bytes: Uint8Array, { encoding, kind }: DecodeOptions = {}): string {
  if (encoding && !isEncoding(encoding)) throw new InputError(`There is no encoding named "${encoding}".`);
  // XML declares in its first tag. A later `<meta charset>` belongs to HTML that a feed quotes.
  const xml = Math.max(MARK_BYTES, bytes.subarray(0, DECLARATION_BYTES).indexOf(TAG_END) + 1);
  const maxBytes = kind ? { html: DECLARATION_BYTES, xml }[kind] : MARK_BYTES;
  return getEncoding(bytes, { userEncoding: encoding, defaultEncoding: 'utf-8', maxBytes });
}

/** Bytes that do not fit the encoding would garble values, so they are refused unless the caller named it. */
export function decodeText(bytes: Uint8Array, options: DecodeOptions = {}): string {
  const encoding = encodingOf(bytes, options);
  try {
    return new TextDecoder(encoding, { fatal: !options.encoding }).decode(bytes);
  } catch {
    throw new InputError(
      `The text is not valid ${encoding.toUpperCase()}, and declares no other encoding. ` +
        'Save it as UTF-8, or name its encoding, such as windows-1252.',
    );
  }
}
