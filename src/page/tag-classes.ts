import { mean } from '../common/collections.ts';
import { remembered } from '../common/memo.ts';
import { isGenerated } from '../text/fragility.ts';
import { hash } from '../text/hash.ts';
import { perPage } from './derived.ts';
import { ancestorsOf, isElement, type Page, type PageNode } from './page.ts';

/** A hash of each element's tag with its first class that is not generated. A template is its set of such hashes. */
export interface TagClasses {
  /** By node id. */
  readonly tagClass: Int32Array;
  /** How many nodes with the same hash come before it, by node id. */
  readonly rank: Int32Array;
  readonly counts: ReadonlyMap<number, number>;
}

export const tagClassesOf = perPage((page): TagClasses => {
  const tagClass = new Int32Array(page.nodes.length);
  const rank = new Int32Array(page.nodes.length);
  const named = new Int32Array(page.nodes.length);
  const counts = new Map<number, number>();
  const hashOfName = remembered((name) => (name && !isGenerated(name) ? hash(name) : 0));
  const hashOf = remembered((names: readonly string[]) => hashOfName(names.find(hashOfName) ?? ''));
  const hashOfTag = remembered(hash);
  for (const node of page.nodes) {
    if (!isElement(node)) continue;
    const parent = node.parent as PageNode;
    const name = node.classes.length && hashOf(node.classes);
    named[node.id] = name || (named[parent.id] as number);
    // An element with no class is told by its parent's tag and the nearest class above it.
    const value =
      (hashOfTag(node.tag) + 31 * (name || hashOfTag(parent.tag) + 17 * (named[node.id] as number))) & 0xffffff;
    const count = counts.get(value) ?? 0;
    tagClass[node.id] = value;
    rank[node.id] = count;
    counts.set(value, count + 1);
  }
  return { tagClass, rank, counts };
});

const SURROUNDINGS = { ancestors: 5, all: 12, reach: 60 };

/** The tag-and-class hashes nearest to a node, leaving out its own, which go when its value does. */
export function surroundingsOf(page: Page, node: PageNode): number[] {
  const { tagClass } = tagClassesOf(page);
  const near = new Set(
    ancestorsOf(node)
      .filter(isElement)
      .slice(0, SURROUNDINGS.ancestors)
      .map(({ id }) => tagClass[id]),
  );
  for (let step = 1; step < SURROUNDINGS.reach && near.size < SURROUNDINGS.all; step++) {
    for (const id of [node.id - step, node.end + step - 1]) if (tagClass[id]) near.add(tagClass[id]);
  }
  return [...near] as number[];
}

export function shareStillThere(page: Page, hashes: number[]): number {
  const { counts } = tagClassesOf(page);
  return hashes.length ? mean(hashes, (each) => counts.has(each)) : 1;
}
