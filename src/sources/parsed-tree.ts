import { DOMImplementation } from '@xmldom/xmldom';
import type { DefaultTreeAdapterTypes as Parsed } from 'parse5';
import { InputError } from '../common/errors.ts';
import { finish } from '../common/task.ts';
import { indexTree, type PageIndex, type Tree } from '../page/build.ts';
import type { Page, PageDom } from '../page/page.ts';
import { LIMITS } from '../wrapper/index.ts';
import { evaluatorFor } from './xpath-evaluator.ts';

/** A tree of parse5's plain nodes, which XML is read into as well. */
export interface ParsedTree extends Tree<Parsed.Node> {
  copyElement(document: Document, element: Parsed.Element): Element;
}

/** `setAttribute` searches those that are there, which is quadratic on an element with very many. */
export function addAttribute(element: Element, attribute: Attr, value: string): void {
  element.setAttributeNode(Object.assign(attribute, { value, nodeValue: value }));
}

function copyTree(index: PageIndex, tree: ParsedTree): PageDom {
  if (index.nodes.reduce((sum, { attributes }) => sum + 1 + attributes.length, 0) > LIMITS.xpathNodes) {
    throw new InputError(`The page is over the limit of ${LIMITS.xpathNodes} nodes for a hand-written XPath.`);
  }
  const document = new DOMImplementation().createDocument(null, '') as unknown as Document;
  const copies = new Map<unknown, Node>([[index.root.source, document]]);

  function copy(source: Parsed.Node): Node | undefined {
    if ('tagName' in source) return tree.copyElement(document, source);
    if ('value' in source) return document.createTextNode(source.value);
    return 'data' in source ? document.createComment(source.data) : undefined;
  }

  // A map's iterator reaches entries that are added on the way, so this visits the whole tree.
  for (const [key, parent] of copies) {
    const source = key as Parsed.Node;
    if (!('childNodes' in source) || (index.kind === 'html' && source.nodeName === 'noscript')) continue;
    const shadowRoot = tree.inner(source);
    if (shadowRoot) copies.set(shadowRoot, document.createDocumentFragment());
    for (const child of source.childNodes) {
      const node = copy(child);
      if (node) copies.set(child, parent.appendChild(node));
    }
  }

  const indexed = new Map<Node | undefined, Page['root']>();
  for (const node of index.nodes) indexed.set(copies.get(node.source), node);
  return {
    evaluate: evaluatorFor(index),
    domOf: (node) => copies.get(node.source) as Node,
    nodeOf: (node) => indexed.get(node),
  };
}

/** The page of a parsed tree. Its DOM is an xmldom copy, which costs more than the parse and so waits to be asked for. */
export function pageOf(document: Parsed.Document, tree: ParsedTree, kind: Page['kind'], url: string | undefined): Page {
  const index = finish(indexTree(document, tree, kind));
  let built: PageDom | undefined;
  const dom = (): PageDom => (built ??= copyTree(index, tree));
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
