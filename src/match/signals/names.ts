import { isElementTag } from '../../page/page.ts';
import { overlap } from '../../text/likeness.ts';
import type { Signature } from '../../wrapper/index.ts';
import { cosine, nameStems } from '../evidence/names.ts';
import type { Comparison } from '../query.ts';
import type { Signal } from '../score.ts';

/** Whether the example's row has a key, and no other example shows that the key changes. */
export const steadyKey = ({ was, query }: Comparison): boolean =>
  was.key !== 0 && query.slot.examples.every(({ signature }) => !signature.key || signature.key === was.key);

/** One word starts the other, as "pub" does "published". */
const areAkin = (a: string, b: string): boolean => a.length > 2 && b.length > 2 && (a.startsWith(b) || b.startsWith(a));

/** The stems of a value's own names, its attribute's among them. */
export const ownNamesOf = ({ ownNames }: Signature, { attribute }: { attribute?: string }): string[] =>
  attribute ? [...ownNames, ...nameStems(attribute)] : ownNames;

export function hasKindredName({ was, now, example, cell }: Comparison): boolean {
  const names = ownNamesOf(now, cell);
  return ownNamesOf(was, example).some((word) => names.some((other) => areAkin(word, other)));
}

const prefixOf = ({ tags }: Signature): string | undefined =>
  /^[^:]+(?=:)/.exec(tags.findLast(isElementTag) ?? '')?.[0];

export const nameSignals = {
  sameRow: {
    family: 'captions',
    prior: [5, 0],
    measure: (it) => Number(steadyKey(it) && it.was.keyRank > 0 && it.was.key === it.now.key),
    reason: 'is in the row or card with the same name as before',
  },
  sameNames: {
    family: 'names',
    prior: [0.5, 2],
    measure: ({ was, now }) => Math.sqrt(cosine(was.names, now.names)),
    reason: "is described by the same words in the page's code",
  },
  sameTagClass: {
    family: 'names',
    prior: [0.5, 0.5],
    measure: ({ was, now }) =>
      was.tagClass === now.tagClass ? 1 / Math.sqrt(Math.max(1, Math.log2(now.tagClassCount))) : 0,
    reason: 'is styled the same way as before',
  },
  sameMarks: {
    family: 'names',
    prior: [0.5, 0],
    measure: ({ was, now }) =>
      was.marks.length && now.marks.length ? overlap(new Set(was.marks), new Set(now.marks)) : 0,
    reason: 'has the same link, picture or description as before',
  },
  kindredName: {
    family: 'names',
    prior: [0.5, 3],
    measure: hasKindredName,
    reason: "has a similar name in the page's code",
  },
  otherNamespace: {
    family: 'names',
    prior: [0, -1],
    measure: ({ was, now }) => Boolean(prefixOf(now)) && prefixOf(now) !== prefixOf(was),
    reason: 'is in another namespace',
  },
} satisfies Record<string, Signal>;
