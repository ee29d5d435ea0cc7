import { type Page, type PageNode, rawOf } from '../../../page/page.ts';
import type { Link } from './stage.ts';

/** Names are drawn by the style sheet, so that the tree's nodes are just the document's. */
function named(tag: 'div' | 'span', name: string): HTMLElement {
  const element = document.createElement(tag);
  element.dataset.name = name;
  return element;
}

/** XML as a tree in which each element, attribute and text can be clicked. */
export function xmlTree(page: Page, link: Link): HTMLElement {
  function copy(node: PageNode): Node {
    if (node.tag === '#text') return link(new Text(rawOf(page, { node })), { node });
    const element = link(named('div', node.tag), { node });
    for (const { name, value } of node.attributes) {
      if (/^xmlns(:|$)/.test(name)) continue;
      const target = { node, attribute: name };
      const text = link(new Text(value), target);
      element.appendChild(link(named('span', name), target)).append(text);
    }
    for (const child of node.children) element.append(copy(child));
    return element;
  }
  const tree = document.createElement('div');
  tree.className = 'tree';
  tree.append(...page.root.children.map(copy));
  return tree;
}
