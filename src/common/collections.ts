/** A few items, spread evenly from the first to the last. */
export function spread<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  const few: Item[] = [];
  for (let at = 0; at < most; at++) few.push(items[Math.round((at * (items.length - 1)) / (most - 1))] as Item);
  return few;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The largest group of items with one key. */
export function commonest<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].reduce((a, b) => (b.length > a.length ? b : a), []);
}

export function mean<Item>(items: readonly Item[], measure: (item: Item, at: number) => number | boolean): number {
  let sum = 0;
  for (let at = 0; at < items.length; at++) sum += Number(measure(items[at] as Item, at));
  return sum / (items.length || 1);
}
