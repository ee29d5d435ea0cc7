/** Longer texts are compared by their starts, since the comparison is cubic at worst. */
const COMPARED_LENGTH = 300;

function matchingCharacters(a: string, b: string): number {
  let [longest, endInA, endInB] = [0, 0, 0];
  const runs = new Uint16Array(b.length + 1);
  for (let i = 0; i < a.length; i++) {
    for (let j = b.length; j > 0; j--) {
      const run = a.charCodeAt(i) === b.charCodeAt(j - 1) ? (runs[j - 1] as number) + 1 : 0;
      runs[j] = run;
      if (run > longest || (run === longest && endInA === i + 1)) [longest, endInA, endInB] = [run, i + 1, j];
    }
  }
  if (!longest) return 0;
  const left = matchingCharacters(a.slice(0, endInA - longest), b.slice(0, endInB - longest));
  return left + longest + matchingCharacters(a.slice(endInA), b.slice(endInB));
}

/** Ratcliff/Obershelp: twice the characters in recursively longest common runs, over both lengths. */
export function ratcliffObershelp(first: string, second: string): number {
  const [a, b] = [first.slice(0, COMPARED_LENGTH), second.slice(0, COMPARED_LENGTH)];
  return a === b ? 1 : (2 * matchingCharacters(a, b)) / (a.length + b.length);
}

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
