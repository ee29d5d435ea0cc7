import { hash } from '../../../text/hash.ts';
import { stemsOf } from '../../../text/words.ts';
import { slotStems } from '../../evidence/names.ts';
import { stemsIn } from '../../evidence/texts.ts';
import type { Comparison, Signal } from '../inquiry.ts';

/** The share of the slot's name that is found. Its last word, the noun in "total time", counts double. */
export function named(
  { inquiry }: Pick<Comparison, 'inquiry'>,
  weightOf: (word: string) => number | boolean | undefined,
): number {
  const words = slotStems(inquiry.slot);
  const found = words.reduce(
    (sum, word, at) => sum + Number(weightOf(word) ?? 0) * (at === words.length - 1 ? 2 : 1),
    0,
  );
  return found / (words.length + 1);
}

const quoted = ({ inquiry }: Comparison): string => `“${inquiry.slot.name}”`;

const captioned = (it: Comparison): string => `is captioned like ${quoted(it)}`;

export const slotNameSignals = {
  slotNameAround: {
    family: 'slot name',
    measure: (it) => named(it, (word) => Math.sqrt(it.now.names[word] ?? 0)),
    // A signature's names include its caption's words.
    reason: (it) =>
      named(it, (word) => stemsOf(it.now.caption ?? '').includes(word))
        ? captioned(it)
        : `is named like ${quoted(it)} in the page's code`,
  },
  slotNameInHeading: {
    family: 'slot name',
    measure: (it) => named(it, (word) => it.now.heading.includes(hash(word))) / (1 + it.now.fromHeading / 10),
    reason: (it) => `is under a heading like ${quoted(it)}`,
  },
  slotNameInCaption: {
    family: 'slot name',
    measure(it) {
      const before = it.now.wordsBefore.slice(0, it.now.captionStrength ? 3 : 1);
      const own = it.option.text.length < 40 ? stemsIn(it.inquiry.page, it.option.text) : [];
      return named(it, (word) => before.includes(hash(word)) || own.includes(word));
    },
    reason: captioned,
  },
} satisfies Record<string, Signal>;
