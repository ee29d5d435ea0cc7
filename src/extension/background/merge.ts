import type { Slot, Wrapper } from '../../wrapper/index.ts';

const sorted = (_key: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a, sorted) === JSON.stringify(b, sorted);

/** Merges by key. Undefined when both sides changed one key in different ways. */
function mergeEntries<Value>(
  base: Map<string, Value>,
  theirs: Map<string, Value>,
  mine: Map<string, Value>,
): [string, Value][] | undefined {
  const merged: [string, Value][] = [];
  for (const key of new Set([...theirs.keys(), ...mine.keys()])) {
    const [old, their, my] = [base.get(key), theirs.get(key), mine.get(key)];
    if (!same(old, their) && !same(old, my) && !same(their, my)) return undefined;
    const value = same(old, my) ? their : my;
    if (value !== undefined) merged.push([key, value]);
  }
  return merged;
}

const slotsOf = ({ slots }: Wrapper): Map<string, Slot> => new Map(slots.map((slot) => [slot.name, slot]));
const settingsOf = ({ slots: _, ...settings }: Wrapper): Map<string, unknown> => new Map(Object.entries(settings));

/** Joins two edits of `base`, slot by slot and setting by setting. Undefined when they collide. */
export function merge(base: Wrapper, theirs: Wrapper, mine: Wrapper): Wrapper | undefined {
  // A list's slots start at its records, so one side's slots cannot be trusted under the other's record selector.
  if (!same(theirs.list, mine.list) && !same(base.slots, same(base.list, mine.list) ? mine.slots : theirs.slots)) {
    return undefined;
  }
  const settings = mergeEntries(settingsOf(base), settingsOf(theirs), settingsOf(mine));
  const slots = mergeEntries(slotsOf(base), slotsOf(theirs), slotsOf(mine))?.map(([, slot]) => slot);
  return settings && slots?.length ? ({ ...Object.fromEntries(settings), slots } as Wrapper) : undefined;
}
