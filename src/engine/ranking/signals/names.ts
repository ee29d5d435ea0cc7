import { cosine } from '../../evidence/names.ts';
import { overlap } from '../../text/similarity.ts';
import type { Signal } from '../inquiry.ts';

export const nameSignals = {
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
