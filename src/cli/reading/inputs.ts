import { fstatSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { relative } from 'node:path';
import { InputError } from '../../common/errors.ts';
import type { Page } from '../../page/page.ts';
import { isMailbox } from '../../sources/mailbox.ts';
import { parseDocument, typeByName } from '../../sources/parse.ts';
import { count } from '../../text/phrases.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import { ownAddress } from '../../wrapper/index.ts';
import { causeOf, readBytes, readStart, STANDARD_INPUT } from '../files.ts';
import type { InputOptions, PageOptions } from '../options.ts';
import { say } from '../terminal.ts';
import { entriesIn } from './folders.ts';
import { readMail, startsIn } from './mailboxes.ts';

/** An input that could not be read. */
export interface Failure {
  source: string;
  error: string;
}

/** A file, a folder or an address, or why a list of them could not be read. */
export type Input = string | Failure;

export const OTHER_KIND = 'The page is of another kind than the wrapper’s, such as a login or an error page.';

/** One mail of a mailbox, as in `orders.mbox#2`. */
const MAIL_NAME = /^(.+)#([1-9]\d*)$/s;
const NAMED_FILES = 3;

export const isUrl = (input: string): boolean => /^https?:\/\//i.test(input);

/** An input as rows and messages name it: a URL loses its password, even one whose `/` or `#` makes it invalid. */
export const nameOf = (input: string): string =>
  input === STANDARD_INPUT
    ? 'stdin'
    : input.replace(URL.canParse(input) ? /^(https?:\/\/)[^/?#]*@/i : /^(https?:\/\/).*@/is, '$1');

export const failureOf = (input: string, error: unknown): Failure => ({ source: nameOf(input), error: causeOf(error) });

async function holdsMails(path: string): Promise<boolean> {
  const isMarkup = (typeByName(path) ?? 'eml') !== 'eml';
  return !isMarkup && path !== STANDARD_INPUT && readStart(path).then(isMailbox, () => false);
}

/** A file's pages: itself, or each of its mails. */
async function pagesOf(path: string): Promise<string[]> {
  const starts = (await holdsMails(path)) ? await startsIn(path) : [];
  return starts.length > 1 ? starts.map((_, at) => `${path}#${at + 1}`) : [path];
}

async function* documentsIn(folder: string, takesJson: boolean): AsyncGenerator<Input> {
  const others: string[] = [];
  let isEmpty = true;
  for await (const { path, isDocument, error } of entriesIn(folder, takesJson)) {
    isEmpty &&= !isDocument && !error;
    if (error) yield failureOf(path, error);
    else if (isDocument) yield* await pagesOf(path);
    else others.push(relative(folder, path));
  }
  const names = others.slice(0, NAMED_FILES).join(', ') + (others.length > NAMED_FILES ? ', …' : '');
  const kinds = takesJson ? 'HTML, XML, JSON or mail' : 'HTML, XML or mail';
  if (others.length) say(`${folder}: passed over ${count(others.length, 'file')} with no ${kinds}: ${names}`);
  if (isEmpty) yield { source: folder, error: `The folder holds no ${kinds} file.` };
}

/** The inputs one by one, with each folder replaced by its documents, and each mailbox by its mails. */
export async function* expandInputs(inputs: Input[], takesJson = false): AsyncGenerator<Input> {
  for (const input of inputs) {
    if (typeof input !== 'string' || isUrl(input)) yield input;
    else if ((await stat(input).catch(() => undefined))?.isDirectory()) yield* documentsIn(input, takesJson);
    else yield* await pagesOf(input);
  }
}

/** With no input named, a pipe or a redirected file is the input, and without one the wrapper's own address. */
export function namedInputs(inputs: string[], wrapper: Wrapper, { urls }: InputOptions): string[] {
  if (inputs.length || urls) return inputs;
  const input = fstatSync(0).isCharacterDevice() ? ownAddress(wrapper) : STANDARD_INPUT;
  if (!input) throw new InputError('Name an input: a file, a folder or a URL.');
  return [input];
}

/** Opens a file, or a mail in one. A mailbox that is named without a number stands for its first mail. */
export async function openFile(input: string, { type, encoding, url }: PageOptions): Promise<Page> {
  const [, path = input, number = 1] = MAIL_NAME.exec(input) ?? [];
  const bytes = (await holdsMails(path)) ? await readMail(path, Number(number)) : await readBytes(input);
  // Cron and CI give a command an empty pipe.
  if (!bytes.length) throw new InputError(`It is empty.${input === STANDARD_INPUT ? ' Name a file or a URL.' : ''}`);
  return parseDocument(bytes, { type: type ?? typeByName(input), encoding, url: url && nameOf(url) });
}
