import { setTimeout } from 'node:timers/promises';

const TIMEOUT = 30_000;
/** In milliseconds. The last is kept to. */
export const INTERVALS = [10, 10, 20, 40, 80];

/** Waits for a condition, and gives its value. It is far lighter than `expect.poll`, which records each try. */
export async function until<Value>(read: () => Value | Promise<Value>, what: string): Promise<NonNullable<Value>> {
  const end = Date.now() + TIMEOUT;
  for (let tries = 0; Date.now() < end; tries++) {
    const value = await read();
    if (value) return value;
    await setTimeout(INTERVALS[tries] ?? INTERVALS.at(-1));
  }
  throw new Error(`Gave up waiting until ${what}.`);
}
