import { isScalar, jsonOf, topOf } from '../../../page/json.ts';
import { type Page, type PageNode, rawOf } from '../../../page/page.ts';
import type { Link } from './stage.ts';

/** JSON as a tree in which each value can be clicked. Keys are drawn by the style sheet, as XML's names are. */
export function jsonTree(page: Page, link: Link): HTMLElement {
  function copy(node: PageNode): HTMLElement {
    const element = link(document.createElement('div'), { node });
    const { key, type } = jsonOf(node);
    element.dataset.name = key ?? (node.depth > 1 ? `[${node.index}]` : '$');
    if (!node.children.length)
      element.dataset.empty = { object: '{}', array: '[]', string: '""' }[type as string] ?? 'null';
    for (const child of node.children)
      element.append(isScalar(node) ? link(new Text(rawOf(page, { node })), { node: child }) : copy(child));
    return element;
  }
  const tree = document.createElement('div');
  tree.className = 'tree';
  tree.append(copy(topOf(page)));
  return tree;
}
