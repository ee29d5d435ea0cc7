import { parseCsv } from '../../import/read-csv.ts';
import { decodeText } from '../../sources/decode.ts';
import type { ImportedFile } from '../protocol/to-background.ts';

/** Reads a file for the panel, so that no page is given the decoders' large tables. */
export function readImport(base64: string): ImportedFile {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const text = decodeText(bytes).trim();
  return text.startsWith('{') ? { json: text } : { rows: parseCsv(bytes) };
}
