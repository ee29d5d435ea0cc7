import { checkWrapper } from './file.ts';
import type { Wrapper } from './wrapper.ts';

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  const keys = Object.keys(a) as never[];
  return !Array.isArray(b) && keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], b[key]));
}

const copies = new WeakMap<Wrapper, Wrapper>();

/**
 * `checkWrapper`, for a wrapper that reads page after page. Until its owner edits it, the same copy is returned, so that
 * what has been worked out from that copy is kept.
 */
export function recheckWrapper(wrapper: Wrapper): Wrapper {
  const known = copies.get(wrapper);
  if (known && isSame(known, wrapper)) return known;
  const copy = checkWrapper(wrapper);
  copies.set(wrapper, copy);
  return copy;
}
