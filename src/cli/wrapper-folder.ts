import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../common/errors.ts';
import { decodeLosing } from '../sources/decode.ts';
import { count } from '../text/phrases.ts';
import { FORMAT, ownAddress, type Wrapper } from '../wrapper/index.ts';
import { about, loadWrapper, readBytes, readStart } from './files.ts';
import type { InputOptions } from './options.ts';
import { nameOf } from './reading/inputs.ts';
import { Pages } from './reading/pages.ts';
import { say } from './terminal.ts';

/** A wrapper file with the page that it is tried on, or why it cannot be. */
export type Member = { file: string; wrapper: Wrapper; address: string } | { file: string; error: string };

export const WRAPPERS_HELP = 'a wrapper file; or several, or a folder of them, each to be tried on its own address';

const JSON_NAME = /\.json$/i;
const NO_ADDRESS =
  'It has no address, since it was made from a file. Give it a "url", or name its pages in a call of its own.';

const isFolder = async (path: string): Promise<boolean> => Boolean((await stat(path).catch(() => {}))?.isDirectory());

async function startsAsWrapper(path: string): Promise<boolean> {
  return (
    JSON_NAME.test(path) && decodeLosing(await readStart(path).catch(() => new Uint8Array())).includes(`"${FORMAT}"`)
  );
}

/** A file that does not parse may be a damaged wrapper, so it is not passed over. */
async function isOtherJson(path: string): Promise<boolean> {
  try {
    return JSON.parse(decodeLosing(await readBytes(path)))?.format !== FORMAT;
  } catch {
    return false;
  }
}

async function jsonFilesIn(folder: string): Promise<string[]> {
  const entries = await about(folder, () => readdir(folder, { withFileTypes: true }));
  const files: string[][] = [];
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    files.push(entry.isDirectory() ? await jsonFilesIn(path) : JSON_NAME.test(path) ? [path] : []);
  }
  return files.flat();
}

async function memberOf(file: string): Promise<Member> {
  try {
    const wrapper = await loadWrapper(file);
    const address = ownAddress(wrapper);
    return address ? { file, wrapper, address } : { file, error: NO_ADDRESS };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { file, error: error.message.replace(`${file}: `, '') };
  }
}

/** Whether a call's arguments are a folder of wrappers or several wrappers, and not one wrapper and its pages. */
export async function namesSeveral([first = '', ...others]: string[]): Promise<boolean> {
  for (const other of others) if (await startsAsWrapper(other)) return true;
  return isFolder(first);
}

/** The wrappers among some files and folders, and what opens their pages. */
export async function openWrappers(
  paths: string[],
  options: InputOptions & { detail?: string[] },
): Promise<{ members: Member[]; pages: Pages }> {
  const refusal = 'Several wrappers are each tried on their own address, so they take no';
  const option = (['urls', 'url', 'detail'] as const).find((name) => options[name]);
  if (option) throw new InputError(`${refusal} --${option}.`);
  const members: Member[] = [];
  const others: string[] = [];
  for (const path of paths) {
    if (!(await isFolder(path)) && !JSON_NAME.test(path))
      throw new InputError(`${refusal} page such as ${nameOf(path)}.`);
    for (const file of (await isFolder(path)) ? await jsonFilesIn(path) : [path]) {
      if (await isOtherJson(file)) others.push(file);
      else members.push(await memberOf(file));
    }
  }
  if (others.length) say(`Passed over ${count(others.length, 'JSON file')} with no wrapper: ${others.join(', ')}`);
  if (!members.length) throw new InputError(`There is no wrapper in ${paths.join(', ')}.`);
  const pages = new Pages(options);
  await pages.prepare(members.map((member) => ('address' in member ? member.address : undefined)));
  return { members, pages };
}
