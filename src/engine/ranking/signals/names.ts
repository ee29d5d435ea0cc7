import type { Signature } from '../../../model/index.ts';
import { cosine, type Vector } from '../../evidence/names.ts';
import { cached } from '../../page/page.ts';
import { overlap } from '../../text/similarity.ts';
import { stemsOf } from '../../text/words.ts';
import type { Signal } from '../inquiry.ts';

/** A redesign moves a name between an element, its wrapper and its caption, so XMLMiner's regions are weighted and compared as one. */
const merged = cached(({ self, ancestors, siblings, descendants, caption = '' }: Signature): Vector => {
  const vector: Vector = {};
  for (const word in siblings) vector[word] = (siblings[word] as number) / 4;
  for (const word of stemsOf(caption)) vector[word] = 0.4;
  for (const word in descendants) vector[word] = (descendants[word] as number) / 2;
  for (const word in ancestors) vector[word] = Math.max(vector[word] ?? 0, 0.8 * (ancestors[word] as number));
  return Object.assign(vector, self);
});

export const nameSignals = {
  sameNames: {
    family: 'names',
    measure: ({ was, now }) => Math.sqrt(cosine(merged(was), merged(now))),
    reason: "is described by the same words in the page's code",
  },
  sameLook: {
    family: 'names',
    measure: ({ was, now }) => (was.look === now.look ? 1 / Math.sqrt(Math.max(1, Math.log2(now.lookCount))) : 0),
    reason: 'is styled the same way as before',
  },
  sameMarks: {
    family: 'names',
    measure: ({ was, now }) =>
      was.marks.length && now.marks.length ? overlap(new Set(was.marks), new Set(now.marks)) : 0,
    reason: 'has the same link, picture or description as before',
  },
} satisfies Record<string, Signal>;
