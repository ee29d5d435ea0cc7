import { perPage } from './derived.ts';
import type { Page, PageNode } from './page.ts';
import { isElement } from './page.ts';

/** A document or a shadow root, which no XPath step crosses. */
export const isRoot = (node: PageNode): boolean => node.tag !== '#text' && !isElement(node);

/** Nodes by tag, and for each node the id of the document or shadow root that it is in. */
export const lookups = perPage((page) => {
  const byTag = new Map<string, PageNode[]>();
  const scopes = new Int32Array(page.nodes.length);
  for (const node of page.nodes) {
    scopes[node.id] = isRoot(node) || !node.parent ? node.id : (scopes[node.parent.id] as number);
    const same = byTag.get(node.tag);
    if (same) same.push(node);
    else byTag.set(node.tag, [node]);
  }
  return { byTag, scopes };
});

export const nodesByTag = (page: Page, tag: string): readonly PageNode[] => lookups(page).byTag.get(tag) ?? [];

/** The place of the first node after `id` in a list that is in document order. */
export function firstAfter(nodes: readonly PageNode[], id: number): number {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((nodes[middle] as PageNode).id > id) high = middle;
    else low = middle + 1;
  }
  return low;
}
