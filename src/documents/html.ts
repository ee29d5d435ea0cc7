import { finish, indexTree, type Page, type PageDom } from '../engine/index.ts';
import { htmlDom } from './html-dom.ts';
import { htmlTree, parseHtmlTree } from './html-tree.ts';

export function readHtml(text: string, url: string | undefined): Page {
  const index = finish(indexTree(parseHtmlTree(text), htmlTree, 'html'));
  let built: PageDom | undefined;
  const dom = (): PageDom => (built ??= htmlDom(index));
  return {
    ...index,
    url,
    dom: {
      evaluate: (xpath, context) => dom().evaluate(xpath, context),
      domOf: (node) => dom().domOf(node),
      nodeOf: (node) => dom().nodeOf(node),
    },
  };
}
