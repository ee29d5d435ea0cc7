import { type Known, keep } from '../common/memo.ts';
import type { Page, PageNode } from './page.ts';

function once<Owner, Value>(derived: Map<unknown, unknown>, compute: (owner: Owner) => Value, owner: Owner): Value {
  const known = derived.get(compute) as Value;
  return known !== undefined || derived.has(compute) ? known : keep(derived, compute, compute(owner));
}

/**
 * Computes a value once for each page, and keeps it on the page. In a `WeakMap`, a value that refers to nodes would
 * carry the whole page through the quick garbage collections.
 */
export function perPage<Value>(compute: (page: Page) => Value): (page: Page) => Value {
  return (page) => once(page.derived, compute, page);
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

/** Computes a value once for each of a few nodes, such as tables, and keeps it on the node. */
export function perNode<Value>(compute: (node: PageNode) => Value): (node: PageNode) => Value {
  return (node) => {
    node.derived ??= new Map();
    return once(node.derived, compute, node);
  };
}
