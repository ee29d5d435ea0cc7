import { type Extraction, type Field, isDelivered } from '../../src/wrapper/index.ts';
import { type Answer, squeeze } from '../corpus.ts';
import type { Pair } from './pairs.ts';

/** Counts of values, in which a page weighs as much as one record. */
export interface Tally {
  hits: number;
  answers: number;
  present: number;
}

const isHit = (answer: Answer | undefined, field: Field | undefined): boolean =>
  Boolean(field && isDelivered(field) && answer?.values?.some((value) => squeeze(value) === squeeze(field.raw ?? '')));

/** Pairs each record with the expected one that it has the most values of. Only the wrapper's slots are scored. */
export function tallyOf({ wrapper, expected }: Pair, { records }: Extraction): Tally {
  const slots = wrapper.slots.map(({ name }) => name);
  const left = new Set(expected);
  const tally = {
    hits: 0,
    answers: 0,
    present: expected.flatMap((record) => slots.filter((slot) => record[slot])).length,
  };
  for (const record of records) {
    const hitsIn = (wanted: Record<string, Answer>): number =>
      slots.filter((slot) => isHit(wanted[slot], record[slot])).length;
    const needed = slots.length > 2 ? 2 : 1;
    const partner = [...left].find((wanted) => hitsIn(wanted) >= needed) ?? [...left].slice(0, 1).find(hitsIn);
    if (partner) left.delete(partner);
    tally.hits += partner ? hitsIn(partner) : 0;
    const isScored = (slot: string): boolean => slot in (partner ?? expected[0] ?? {});
    tally.answers += slots.filter((slot) => isScored(slot) && isDelivered(record[slot] as Field)).length;
  }
  const weight = 1 / expected.length;
  return { hits: weight * tally.hits, answers: weight * tally.answers, present: weight * tally.present };
}

export function accuracyOf(tallies: Tally[]): Record<string, number> {
  const [hits, answers, present] = (['hits', 'answers', 'present'] as const).map((key) =>
    tallies.reduce((sum, tally) => sum + tally[key], 0),
  ) as [number, number, number];
  const figures = { precision: hits / answers, recall: hits / present, F1: (2 * hits) / (answers + present) };
  const rounded = Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(3))]);
  return { pages: tallies.length, ...Object.fromEntries(rounded) };
}
