import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { constants, gunzipSync } from 'node:zlib';
import { isGzip } from '../../sources/gzip.ts';
import { looksLikeDocument, typeByName } from '../../sources/parse.ts';
import { FORMAT } from '../../wrapper/index.ts';
import { readStart } from '../files.ts';

const HTML_NAME = /\.html?$/i;
/** These may start with markup, and are pictures, notes or second copies all the same. */
const OTHER_NAME = /\.(?:svgz?|md|bak|orig)$|~$/i;

const byName = new Intl.Collator('en', { numeric: true });

/** As much as can be unpacked of the start of a file that may be gzipped. */
export const unpackedStart = (start: Uint8Array): Uint8Array =>
  isGzip(start) ? gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }) : start;

/** By its name, or else by how it starts, since a mirror saves pages as `list.php` and `index.html?page=4`. */
async function isDocument(path: string, takesJson: boolean): Promise<boolean> {
  // JSON beside saved pages is a wrapper, a table or a site's settings.
  if (typeByName(path) === 'json') return takesJson && !Buffer.from(await readStart(path)).includes(`"${FORMAT}"`);
  if (typeByName(path)) return true;
  if (OTHER_NAME.test(path)) return false;
  return looksLikeDocument(unpackedStart(await readStart(path)));
}

/** Something in a folder: a document, another file, or what could not be read. */
export interface Entry {
  path: string;
  isDocument?: boolean;
  error?: unknown;
}

/** A folder's files at any depth, in the order of their names. */
export async function* entriesIn(folder: string, takesJson: boolean): AsyncGenerator<Entry> {
  try {
    const entries = await readdir(folder, { withFileTypes: true });
    // A browser saves the frames and adverts of page.html in page_files.
    const assets = new Set(
      entries.flatMap(({ name }) => (HTML_NAME.test(name) ? name.replace(HTML_NAME, '_files') : [])),
    );
    for (const entry of entries.sort((a, b) => byName.compare(a.name, b.name))) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith('.')) continue;
      if (!entry.isDirectory()) {
        yield await isDocument(path, takesJson).then(
          (isDocument) => ({ path, isDocument }),
          (error) => ({ path, error }),
        );
      } else if (!assets.has(entry.name)) yield* entriesIn(path, takesJson);
    }
  } catch (error) {
    yield { path: folder, error };
  }
}
