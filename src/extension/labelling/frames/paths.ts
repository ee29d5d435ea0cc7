import type { Page, PageNode } from '../../../page/page.ts';
import { find } from '../../../page/path.ts';
import { readTarget } from '../../../page/shown-text.ts';
import { dataOf } from '../../../sources/embedded.ts';
import { isJsonPath } from '../../../wrapper/index.ts';

export const nodeAt = (page: Page, path: string): PageNode | undefined =>
  page.kind === 'json' && !isJsonPath(path) ? undefined : find(page, path)[0]?.node;

/** Enough of what a path leads to, to tell whether it still leads there once the page has changed. */
export function seenAt(page: Page, path: string): string | undefined {
  const read = isJsonPath(path) ? dataOf(page) : page;
  const node = nodeAt(read, path);
  return node && `${node.tag} ${readTarget(read, { node }).slice(0, 80)}`;
}

/** A window's index in each window around it. A frame and its parent can both read this, whatever their origins. */
export function placeOf(inner: Window): string {
  const { parent } = inner;
  if (parent === inner) return '';
  return `${placeOf(parent)}/${Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(inner)}`;
}
