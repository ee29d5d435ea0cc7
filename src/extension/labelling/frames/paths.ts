import type { Page, PageNode } from '../../../page/page.ts';
import { find } from '../../../page/path.ts';
import { readTarget } from '../../../page/shown-text.ts';

export const nodeAt = (page: Page, path: string): PageNode | undefined => find(page, path)[0]?.node;

/** Enough of what a path leads to, to tell whether it still leads there once the page has changed. */
export function seenAt(page: Page, path: string): string | undefined {
  const node = nodeAt(page, path);
  return node && `${node.tag} ${readTarget(page, { node }).slice(0, 80)}`;
}

/** A window's index in each window around it. A frame and its parent can both read this, whatever their origins. */
export function placeOf(inner: Window): string {
  const { parent } = inner;
  if (parent === inner) return '';
  return `${placeOf(parent)}/${Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(inner)}`;
}
