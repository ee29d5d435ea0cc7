import { perPage } from './derived.ts';
import type { Page, PageNode } from './page.ts';
import { isElement } from './page.ts';

/** A document or a shadow root, which no XPath step crosses. */
export const isRoot = (node: PageNode): boolean => node.tag !== '#text' && !isElement(node);

export const nodesByTag = (page: Page, tag: string): readonly PageNode[] => page.byTag.get(tag) ?? [];

/** For each node, the id of the document or shadow root that it is in. Undefined when the page has only one. */
export const scopesOf = perPage((page): Int32Array | undefined => {
  if (nodesByTag(page, '#document').length + nodesByTag(page, '#shadow-root').length < 2) return undefined;
  const scopes = new Int32Array(page.nodes.length);
  for (const node of page.nodes)
    scopes[node.id] = isRoot(node) || !node.parent ? node.id : (scopes[node.parent.id] as number);
  return scopes;
});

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

/** The descendants of a node, among some nodes that are in document order. */
export const nodesInside = (nodes: readonly PageNode[], { id, end }: PageNode): PageNode[] =>
  nodes.slice(firstAfter(nodes, id), firstAfter(nodes, end - 1));
