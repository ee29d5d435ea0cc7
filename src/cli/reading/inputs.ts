import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../common/errors.ts';
import type { Page } from '../../page/page.ts';
import { parseDocument, typeByName } from '../../sources/parse.ts';
import { causeOf, readBytes, STANDARD_INPUT } from '../files.ts';
import type { PageOptions } from '../options.ts';

/** An input that could not be read. */
export interface Failure {
  source: string;
  error: string;
}

export const OTHER_KIND = 'The page is of another kind than the wrapper’s, such as a login or an error page.';

const HTML_NAME = /\.html?$/i;
/** What a folder is searched for. */
const DOCUMENT_NAME = /\.(?:[sx]?html?|xml|rss|atom|rdf|eml|mhtml?)$/i;

const byName = new Intl.Collator('en', { numeric: true });

export const isUrl = (input: string): boolean => /^https?:\/\//i.test(input);

/** An input as rows and messages name it: a URL loses its password. */
export const nameOf = (input: string): string =>
  input === STANDARD_INPUT ? 'stdin' : input.replace(/^(https?:\/\/)[^/?#]*@/i, '$1');

export const failureOf = (input: string, error: unknown): Failure => ({ source: nameOf(input), error: causeOf(error) });

async function* documentsIn(folder: string): AsyncGenerator<string | Failure> {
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
        if (DOCUMENT_NAME.test(entry.name)) yield path;
      } else if (!assets.has(entry.name)) yield* documentsIn(path);
    }
  } catch (error) {
    yield failureOf(folder, error);
  }
}

/** The inputs one by one, with each folder replaced by its documents in the order of their names. */
export async function* expandInputs(inputs: string[]): AsyncGenerator<string | Failure> {
  for (const input of inputs) {
    if (isUrl(input) || !(await stat(input).catch(() => undefined))?.isDirectory()) {
      yield input;
      continue;
    }
    let isEmpty = true;
    for await (const document of documentsIn(input)) {
      isEmpty = false;
      yield document;
    }
    if (isEmpty) yield { source: input, error: 'The folder holds no HTML, XML or mail file.' };
  }
}

/** With no input named, a pipe is the input. */
export function namedInputs(inputs: string[]): string[] {
  if (!inputs.length && process.stdin.isTTY) throw new InputError('Name an input: a file, a folder or a URL.');
  return inputs.length ? inputs : [STANDARD_INPUT];
}

export async function openFile(path: string, { type, encoding, url }: PageOptions): Promise<Page> {
  const bytes = await readBytes(path);
  if (!bytes.length) throw new InputError('It is empty.');
  return parseDocument(bytes, { type: type ?? typeByName(path), encoding, url });
}
