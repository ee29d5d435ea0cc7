import { readTable } from '../../import/read-table.ts';
import { decodeLosing, decodeText } from '../../sources/decode.ts';
import type { ImportedFile } from '../protocol/to-background.ts';

/** Reads a file for the panel, so that no page is given the decoders' large tables. */
export async function readImport(base64: string): Promise<ImportedFile> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const isJson = decodeLosing(bytes).trimStart().startsWith('{');
  return isJson ? { json: decodeText(bytes) } : { rows: await readTable(bytes) };
}
