import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../common/errors.ts';
import { checkSize, decodeText } from '../sources/parse.ts';
import { LIMITS, readWrapper, type Wrapper, writeWrapper } from '../wrapper/index.ts';
import { checkSyntax } from './syntax.ts';

export const STANDARD_INPUT = '-';
export const START_BYTES = 8192;
export const NOT_A_FILE = 'This is a folder, and a file is needed.';

/** An error in plain words, without the call and path that Node adds. */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  const words = getSystemErrorMap().get(errno)?.[1];
  return words ? `${words.replace(/^./, (first) => first.toUpperCase())}.` : message;
}

/** Names the file in what the work throws, if that is bad input or the system's refusal. */
export async function about<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError || 'errno' in (error as Error)
      ? new InputError(`${name}: ${causeOf(error)}`)
      : error;
  }
}

/** Reads a stream, and gives up as soon as it passes the limit. */
export async function collect(stream: AsyncIterable<Uint8Array>, limit?: number, what?: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkSize(size, limit, what);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readBytes(path: string, limit?: number, what?: string): Promise<Uint8Array> {
  if (path === STANDARD_INPUT) return collect(process.stdin, limit, what);
  const stats = await stat(path);
  if (stats.isDirectory()) throw new InputError(NOT_A_FILE);
  checkSize(stats.size, limit, what);
  return stats.isFile() ? readFile(path) : collect(createReadStream(path), limit, what);
}

/** Enough of a file to tell its kind. Empty for a pipe or a device, which cannot be read twice. */
export async function readStart(path: string): Promise<Uint8Array> {
  return (await stat(path)).isFile() ? collect(createReadStream(path, { end: START_BYTES - 1 })) : new Uint8Array();
}

export function loadWrapper(path: string): Promise<Wrapper> {
  return about(path, async () => {
    const bytes = await readBytes(path, LIMITS.wrapperBytes, 'a wrapper');
    const wrapper = readWrapper(decodeText(bytes));
    await checkSyntax(wrapper);
    return wrapper;
  });
}

/** Replaces the file in one step, so that a crash leaves the old wrapper whole. */
export function saveWrapper(path: string, wrapper: Wrapper): Promise<void> {
  return about(path, () => writeFileAtomic(path, writeWrapper(wrapper)));
}

/** Refuses to write over a file that the same call reads, under whatever name. */
export async function checkDistinct(output: string | undefined, others: (string | undefined)[]): Promise<void> {
  const statsOf = async (path = '') => stat(path).catch(() => undefined);
  const target = await statsOf(output);
  if (!target?.isFile()) return;
  for (const other of others) {
    const stats = await statsOf(other);
    if (stats?.ino === target.ino && stats.dev === target.dev) {
      throw new InputError(`${output} is also read by this call, and would be overwritten. Choose another name.`);
    }
  }
}
