import { DOMImplementation } from '@xmldom/xmldom';
import type { DefaultTreeAdapterTypes as Parsed } from 'parse5';
import type { PageDom, PageIndex } from '../engine/index.ts';
import { evaluatorFor } from './evaluate.ts';
import { htmlTree } from './html-tree.ts';

function copyElement(document: Document, source: Parsed.Element): Element {
  // Unlike createElementNS, this takes every name that HTML allows, such as `fb:like`.
  const element = document.createElement(source.tagName);
  // As in a browser, a plain name in an XPath matches HTML elements and no others.
  if (htmlTree.isForeign(source)) Object.assign(element, { namespaceURI: source.namespaceURI });
  for (const { name, value } of htmlTree.attributes(source)) element.setAttribute(name, value);
  return element;
}

/** An xmldom copy of the parsed tree. It costs more than the parse, so it is built only when it is asked for. */
export function htmlDom(index: PageIndex): PageDom {
  const document = new DOMImplementation().createDocument(null, '') as unknown as Document;
  const copies = new Map<unknown, Node>([[index.root.source, document]]);

  function copy(source: Parsed.Node): Node | undefined {
    if ('tagName' in source) return copyElement(document, source);
    if ('value' in source) return document.createTextNode(source.value);
    return 'data' in source ? document.createComment(source.data) : undefined;
  }

  // A map's iterator reaches entries that are added on the way, so this visits the whole tree.
  for (const [key, parent] of copies) {
    const source = key as Parsed.Node;
    if (!('childNodes' in source) || source.nodeName === 'noscript') continue;
    const shadowRoot = htmlTree.inner(source);
    if (shadowRoot) copies.set(shadowRoot, document.createDocumentFragment());
    for (const child of source.childNodes) {
      const node = copy(child);
      if (node) copies.set(child, parent.appendChild(node));
    }
  }

  const indexed = new Map(index.nodes.map((node) => [copies.get(node.source), node]));
  return {
    evaluate: evaluatorFor(index),
    domOf: (node) => copies.get(node.source) as Node,
    nodeOf: (node) => indexed.get(node),
  };
}
