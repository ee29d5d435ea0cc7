import type { Page } from './page/page.ts';

/** Anything but null and undefined, which would be computed again each time. */
type Known = NonNullable<unknown>;

function keep<Key, Value>(values: Map<Key, unknown>, key: Key, value: Value): Value {
  values.set(key, value);
  return value;
}

/** Computes a value once for each key, and holds its keys. So it suits a function that lives no longer than they do. */
export function remembered<Value extends Known, Key = string>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => values.get(key) ?? keep(values, key, compute(key));
}

/**
 * Computes a value once for each page, and keeps it on the page. In a `WeakMap`, a value that refers to nodes would
 * carry the whole page through the quick garbage collections.
 */
export function perPage<Value>(compute: (page: Page) => Value): (page: Page) => Value {
  return (page) => {
    const known = page.derived.get(compute) as Value;
    return known !== undefined || page.derived.has(compute) ? known : keep(page.derived, compute, compute(page));
  };
}

/** Computes a value once for each node, text or other key within a page. */
export function withinPage<Key, Value extends Known>(
  compute: (page: Page, key: Key) => Value,
): (page: Page, key: Key) => Value {
  return (page, key) => {
    const values = (page.derived.get(compute) ?? keep(page.derived, compute, new Map())) as Map<Key, Value>;
    return values.get(key) ?? keep(values, key, compute(page, key));
  };
}

/** Computes a value once for each object that is no page, such as a part of a wrapper, for as long as that lives. */
export function cached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}
