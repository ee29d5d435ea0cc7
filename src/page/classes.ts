import { fragility } from '../text/fragility.ts';
import { perPage, withinPage } from './derived.ts';
import type { Page, PageNode } from './page.ts';

export const fragilityIn = withinPage((_, name: string) => fragility(name));

const byClass = perPage((page) => {
  const all = new Map<string, PageNode[]>();
  for (const node of page.nodes) {
    for (const name of node.classes) {
      const nodes = all.get(name);
      if (!nodes) all.set(name, [node]);
      else if (nodes[nodes.length - 1] !== node) nodes.push(node);
    }
  }
  return all;
});

/** In document order. */
export const nodesByClass = (page: Page, name: string): readonly PageNode[] => byClass(page).get(name) ?? [];
