import { overlap } from '../../../text/likeness.ts';
import { cosine } from '../../evidence/names.ts';
import { hadText } from '../../evidence/sketch.ts';
import type { Comparison, Signal } from '../inquiry.ts';

/** Whether the option looks like something else that the labelled page had, and not like the example. */
export const hasOldLook = ({ was, now, sketch }: Comparison): boolean =>
  was.look !== now.look && sketch !== undefined && hadText(sketch, now.look);

/** Whether the example's row has a key, and no other example shows that the key changes. */
export const steadyKey = ({ was, inquiry }: Comparison): boolean =>
  was.key !== 0 && inquiry.slot.examples.every(({ signature }) => !signature.key || signature.key === was.key);

export const nameSignals = {
  oldLook: {
    family: 'names',
    against: true,
    measure: (it) => Number(hasOldLook(it)),
    reason: 'is styled like another part of the labelled page',
  },
  renamed: {
    family: 'path',
    measure(it) {
      const { was, now, nearness, inquiry } = it;
      const isInOldPlace = nearness >= 0.6 && was.before === now.before && was.itemCount === now.itemCount;
      return Number(isInOldPlace && !inquiry.strict.length && was.look !== now.look && !hasOldLook(it));
    },
    reason: 'stands in its old place under a new name',
  },
  sameRow: {
    family: 'captions',
    prior: 5,
    measure: (it) => Number(steadyKey(it) && it.was.keyRank > 0 && it.was.key === it.now.key),
    reason: 'is in the row or card with the same name as before',
  },
  sameNames: {
    family: 'names',
    measure: ({ was, now }) => Math.sqrt(cosine(was.names, now.names)),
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
