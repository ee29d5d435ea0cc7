import { cached } from '../../common/memo.ts';
import { overlap } from '../../text/likeness.ts';
import type { Keys } from '../../wrapper/index.ts';
import { keyStems, keysOf, kinshipOf, plainKey } from '../evidence/keys.ts';
import type { Comparison } from '../query.ts';
import type { Signal } from '../score.ts';

const NO_KEYS: Keys = { trail: ['$'], picks: [], beside: [], rank: 0, others: [] };

/** Where the example stood in its JSON, and where a candidate stands. */
export const keysCompared = cached(({ query, example, cell }: Comparison) => ({
  was: example.keys ?? NO_KEYS,
  now: keysOf(query.page, cell.node, cell.row),
}));

/** Whether the key is the example's, however it is spelt, and whether or not it repeats its object's: `product_name`. */
export function hasSameKey(it: Comparison): boolean {
  const { page } = it.query;
  const { was, now } = keysCompared(it);
  const isSaidBy = (trail: string[], other: string[]): boolean =>
    [1, 2].some((length) => plainKey(page, trail.at(-1) ?? '') === plainKey(page, other.slice(-length).join('')));
  return isSaidBy(was.trail, now.trail) || isSaidBy(now.trail, was.trail);
}

/** From 0 to 1: how far its object has the keys that the example's had. */
export const companyOf = (it: Comparison): number =>
  overlap(new Set(keysCompared(it).was.beside), new Set(keysCompared(it).now.beside));

export function hasSameRank(it: Comparison): boolean {
  const { was, now } = keysCompared(it);
  return was.rank === now.rank && was.beside.length === now.beside.length && was.beside.length > 1;
}

/** Whether it is in the same item of each array. An array's first item and a lone value are alike. */
export function hasSamePicks(it: Comparison): boolean {
  const { was, now } = keysCompared(it);
  const telling = ({ picks }: Pick<Keys, 'picks'>): string => `${picks.filter((pick) => pick !== '0')}`;
  return telling(was) === telling(now);
}

const keyOf = (it: Comparison): string => `“${keysCompared(it).now.trail.at(-1)}”`;

/** The evidence that only JSON gives. */
export const keySignals = {
  sameKey: { family: 'names', prior: [4, 4], measure: hasSameKey, reason: 'has the same key as before' },
  kindredKey: {
    family: 'captions',
    prior: [4, 4],
    measure: (it) => kinshipOf(it.query.page, keysCompared(it).was.trail.at(-1), keysCompared(it).now.trail.at(-1)),
    reason: (it) => (hasSameKey(it) ? 'has the same key as before' : `has a similar key, ${keyOf(it)}`),
  },
  sameKeysAbove: {
    family: 'path',
    prior: [3, 3],
    measure(it) {
      const { was, now } = keysCompared(it);
      const above = ({ trail }: Pick<Keys, 'trail'>) => keyStems(it.query.page, ['top', ...trail.slice(0, -1)]);
      return overlap(above(was), above(now));
    },
    reason: 'is under the same keys as before',
  },
  withinOldKey: {
    family: 'captions',
    prior: [7, 7],
    measure: (it) =>
      kinshipOf(it.query.page, keysCompared(it).was.trail.at(-1), keysCompared(it).now.trail.at(-2)) === 1,
    reason: 'is in an object that has the old key',
  },
  sameCompany: { family: 'path', prior: [3, 3], measure: companyOf, reason: 'stands beside the same keys as before' },
  sameRank: { family: 'path', prior: [3, 3], measure: hasSameRank, reason: 'stands where the old key stood' },
  otherItem: {
    family: 'captions',
    prior: [-6, -6],
    measure: (it) => !hasSamePicks(it),
    reason: 'is in another item of an array',
  },
} satisfies Record<string, Signal>;
