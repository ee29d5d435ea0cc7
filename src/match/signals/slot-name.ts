import { bare } from '../../text/caption.ts';
import { hash } from '../../text/hash.ts';
import { fold, stemsOf } from '../../text/words.ts';
import { slotStems } from '../evidence/names.ts';
import { stemsIn } from '../evidence/texts.ts';
import type { Comparison } from '../query.ts';
import type { Signal } from '../score.ts';
import { ownNamesOf } from './names.ts';

/** The share of the slot's name that is found. Its last word, the noun in "total time", counts double. */
export function named(
  { query }: Pick<Comparison, 'query'>,
  weightOf: (word: string) => number | boolean | undefined,
): number {
  const words = slotStems(query.slot);
  const found = words.reduce(
    (sum, word, at) => sum + Number(weightOf(word) ?? 0) * (at === words.length - 1 ? 2 : 1),
    0,
  );
  return found / (words.length + 1);
}

const quoted = ({ query }: Comparison): string => `“${query.slot.name}”`;

const captioned = (it: Comparison): string => `is captioned like ${quoted(it)}`;

export const slotNameSignals = {
  slotNameAround: {
    family: 'slot name',
    prior: [0.5, 1],
    measure: (it) => named(it, (word) => Math.sqrt(it.now.names[word] ?? 0)),
    // A signature's names include its caption's words.
    reason: (it) =>
      named(it, (word) => stemsOf(it.now.caption ?? '').includes(word))
        ? captioned(it)
        : `is named like ${quoted(it)} in the page's code`,
  },
  slotNameInHeading: {
    family: 'slot name',
    prior: [0.5, 0],
    measure: (it) => named(it, (word) => it.now.heading.includes(hash(word))) / (1 + it.now.fromHeading / 10),
    reason: (it) => `is under a heading like ${quoted(it)}`,
  },
  slotNameOwn: {
    family: 'slot name',
    prior: [0.5, 3],
    measure(it) {
      const own = [...ownNamesOf(it.now, it.cell), ...stemsIn(it.query.page, it.now.caption ?? '')];
      return named(it, (word) => own.includes(word));
    },
    reason: (it) => `is named like ${quoted(it)}`,
  },
  slotTag: {
    family: 'slot name',
    prior: [0, 6],
    measure: ({ query: { slot }, now, cell }) =>
      [...now.tags, ...now.trail.slice(0, Math.max(0, now.depth - 1)), cell.attribute ?? ''].some(
        (tag) => fold(tag.slice(tag.indexOf(':') + 1)) === fold(slot.name),
      ),
    reason: (it) => `is an element called ${quoted(it)}`,
  },
  otherQualifier: {
    family: 'slot name',
    prior: [-2, 0],
    // "Prep time" is not "total time".
    measure({ query: { page, slot }, now }) {
      const [noun, ...qualifiers] = slotStems(slot).toReversed();
      const caption = stemsIn(page, now.caption ?? '');
      const isOther = (words: string[]): boolean =>
        words.length > 1 && words.includes(noun ?? '') && !qualifiers.some((word) => words.includes(word));
      return qualifiers.length > 0 && isOther(caption);
    },
    reason: ({ now }) => `has another caption, “${bare(now.caption ?? '')}”`,
  },
} satisfies Record<string, Signal>;
