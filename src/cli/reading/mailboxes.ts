import { createReadStream } from 'node:fs';
import { InputError } from '../../common/errors.ts';
import { remembered } from '../../common/memo.ts';
import { LONGEST_OPENING, mailStarts } from '../../sources/mailbox.ts';
import { count } from '../../text/phrases.ts';
import { collect } from '../files.ts';

/** Where each mail starts. A mailbox may be far larger than memory, so it is scanned, once in each thread. */
export const startsIn = remembered(async (path: string): Promise<number[]> => {
  const starts = new Set<number>();
  let [tail, offset] = [Buffer.alloc(0), 0];
  for await (const chunk of createReadStream(path)) {
    const bytes = Buffer.concat([tail, chunk]);
    // The start of a later piece is no start of a line.
    for (const start of mailStarts(bytes)) if (start || !offset) starts.add(offset + start);
    tail = bytes.subarray(-LONGEST_OPENING);
    offset += bytes.length - tail.length;
  }
  return [...starts];
});

/** One mail of a mailbox, from 1. */
export async function readMail(path: string, number: number): Promise<Uint8Array> {
  const starts = await startsIn(path);
  const [start, next = Infinity] = [starts[number - 1], starts[number]];
  if (start === undefined) throw new InputError(`The mailbox holds ${count(starts.length, 'mail')}.`);
  return collect(createReadStream(path, { start, end: next - 1 }));
}
