import { type DefaultTreeAdapterTypes as Parsed, parseFragment } from 'parse5';
import { finish, indexTree, type Page, type PageDom } from '../engine/index.ts';
import { htmlDom } from './html-dom.ts';
import { htmlTree, parseHtmlTree } from './html-tree.ts';

const childNamed = (parent: Parsed.ParentNode | undefined, name: string): Parsed.Element | undefined =>
  parent?.childNodes.find((child): child is Parsed.Element => child.nodeName === name);

/** `preface` is markup to stand first in the body. */
export function readHtml(text: string, url: string | undefined, preface?: string): Page {
  const document = parseHtmlTree(text);
  if (preface)
    childNamed(childNamed(document, 'html'), 'body')?.childNodes.unshift(...parseFragment(preface).childNodes);
  const index = finish(indexTree(document, htmlTree, 'html'));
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
