/** A longer text is known by its start. */
const COMPARED_LENGTH = 300;

/** The runs of `size` characters in a text, packed into numbers. */
export function gramsOf(text: string, size: number): Set<number> {
  const padded = ` ${text.slice(0, COMPARED_LENGTH)} `;
  const grams = new Set<number>();
  for (let at = 0; at + size <= padded.length; at++) {
    let gram = 0;
    for (let next = at; next < at + size; next++) gram = (gram * 1021 + padded.charCodeAt(next)) & 0x3fffffff;
    grams.add(gram);
  }
  return grams;
}

export function sharedCount<Item>(items: Iterable<Item>, set: ReadonlySet<Item>): number {
  let shared = 0;
  for (const item of items) if (set.has(item)) shared++;
  return shared;
}

/** The Dice coefficient, from 0 for disjoint or empty sets to 1 for equal ones. */
export function overlap<Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): number {
  return (2 * (a.size < b.size ? sharedCount(a, b) : sharedCount(b, a))) / (a.size + b.size || 1);
}

/** From 1 for equal amounts towards 0 as one dwarfs the other. */
export const ratio = (a: number, b: number): number => (Math.min(a, b) + 1) / (Math.max(a, b) + 1);

/** 0 up to `from`, 1 from `to` on, and a straight line between. */
export const ramp = (value: number, from: number, to: number): number =>
  Math.min(1, Math.max(0, (value - from) / (to - from)));
