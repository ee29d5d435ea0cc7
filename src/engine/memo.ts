import type { Page } from './page/page.ts';

/** Computes a value once for each key, and holds its keys. So it suits a function that lives no longer than they do. */
export function remembered<Value, Key = string>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (value === undefined && !values.has(key)) {
      value = compute(key);
      values.set(key, value);
    }
    return value as Value;
  };
}

/**
 * Computes a value once for each page, and keeps it on the page. In a `WeakMap`, a value that refers to nodes would
 * carry the whole page through the quick garbage collections.
 */
export function perPage<Value>(compute: (page: Page) => Value): (page: Page) => Value {
  return (page) => {
    let value = page.derived.get(compute);
    if (value === undefined && !page.derived.has(compute)) {
      value = compute(page);
      page.derived.set(compute, value);
    }
    return value as Value;
  };
}

/** Computes a value once for each node, text or other key within a page. */
export function withinPage<Key, Value>(compute: (page: Page, key: Key) => Value): (page: Page, key: Key) => Value {
  const valuesOf = perPage((page) => remembered((key: Key) => compute(page, key)));
  return (page, key) => valuesOf(page)(key);
}

/** Computes a value once for each object that is no page, such as a part of a wrapper, for as long as that lives. */
export function cached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}
