import { defaultTreeAdapter, html, type DefaultTreeAdapterTypes as Parsed, parse, parseFragment } from 'parse5';
import { declaredStyles } from '../page/declared-styles.ts';
import type { Page } from '../page/page.ts';
import { HTML_CUES } from '../page/page.ts';
import { LIMITS } from '../wrapper/index.ts';
import { Bounds, checkSize } from './bounds.ts';
import { cutOffNodes } from './open-elements.ts';
import { addAttribute, type ParsedTree, pageOf } from './parsed-tree.ts';

type Host = Parsed.Element & { shadowMode?: string; shadowRoot?: Parsed.DocumentFragment };

/** The DOM standard's list, besides custom elements. */
const SHADOW_HOST = /^(?:article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$|-/;

/** Makes a `<template shadowrootmode>` its parent's shadow root, as a browser does, and says whether it did. */
function attachShadow(host: Host, template: Parsed.Template): boolean {
  const mode = template.attrs.find(({ name }) => name === 'shadowrootmode')?.value.toLowerCase();
  if ((mode !== 'open' && mode !== 'closed') || host.shadowMode || !SHADOW_HOST.test(host.tagName ?? '')) return false;
  host.shadowMode = mode;
  if (mode === 'open') host.shadowRoot = template.content;
  return true;
}

/** A sheet for print, for a browser without scripts or within a shadow root does not style the page. */
const isScreenSheet = ({ tagName, attrs, parentNode }: Parsed.Element): boolean =>
  tagName === 'style' &&
  !/^(noscript|#document-fragment)$/.test(parentNode?.nodeName ?? '') &&
  attrs.every(({ name, value }) => name !== 'media' || /^(all|screen|)$/.test(value));

function parseHtml(text: string): { document: Parsed.Document; cutOff: Page['cutOff']; sheets: string[] } {
  checkSize(text.length, LIMITS.textLength, 'HTML');
  const bounds = new Bounds();
  const sheets: string[] = [];
  let innermost: Parsed.ParentNode | undefined;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    appendChild(parent, child) {
      if (child.nodeName === 'template' && attachShadow(parent as Host, child as Parsed.Template)) return;
      defaultTreeAdapter.appendChild(parent, child);
    },
    createElement(tag, namespace, attributes) {
      bounds.add(1 + attributes.length);
      return defaultTreeAdapter.createElement(tag, namespace, attributes);
    },
    adoptAttributes(element, attributes) {
      bounds.add(attributes.length);
      defaultTreeAdapter.adoptAttributes(element, attributes);
    },
    createCommentNode(data) {
      bounds.add();
      return defaultTreeAdapter.createCommentNode(data);
    },
    onItemPush(element) {
      bounds.enter();
      innermost = element;
    },
    onItemPop(element, parent) {
      if (isScreenSheet(element)) sheets.push(element.childNodes.map(htmlTree.data).join(''));
      bounds.leave();
      innermost = parent;
    },
  };
  const document = parse(text, { scriptingEnabled: false, treeAdapter });
  return { document, sheets, cutOff: cutOffNodes(text, innermost) };
}

const isForeign = (node: Parsed.Node): boolean => (node as Parsed.Element).namespaceURI !== html.NS.HTML;

export const htmlTree: ParsedTree = {
  cues: HTML_CUES,
  tag(node) {
    if ('tagName' in node) return node.tagName;
    if (node.nodeName === '#text') return '#text';
    return node.nodeName === '#document-fragment' ? '#shadow-root' : undefined;
  },
  isForeign,
  attributes(node) {
    const { attrs } = node as Parsed.Element;
    if (!isForeign(node)) return attrs;
    return attrs.map(({ prefix, name, value }) => ({ name: prefix ? `${prefix}:${name}` : name, value }));
  },
  children: (node) => (node as Parsed.ParentNode).childNodes,
  data: (node) => (node as Parsed.TextNode).value,
  inner: (node) => (node as Host).shadowRoot,
  copyElement(document, source) {
    // Unlike createElementNS, this takes every name that HTML allows, such as `fb:like`.
    const element = document.createElement(source.tagName);
    // As in a browser, a plain name in an XPath matches HTML elements and no others.
    if (isForeign(source)) Object.assign(element, { namespaceURI: source.namespaceURI });
    for (const { name, value } of htmlTree.attributes(source)) {
      // createAttribute refuses names such as `@click`.
      addAttribute(
        element,
        Object.assign(document.createAttribute('a'), { name, nodeName: name, localName: name }),
        value,
      );
    }
    return element;
  },
};

const childNamed = (parent: Parsed.ParentNode | undefined, name: string): Parsed.Element | undefined =>
  parent?.childNodes.find((child): child is Parsed.Element => child.nodeName === name);

/** `preface` is markup to stand first in the body. */
export function readHtml(text: string, url: string | undefined, preface?: string): Page {
  const { document, cutOff, sheets } = parseHtml(text);
  if (preface)
    childNamed(childNamed(document, 'html'), 'body')?.childNodes.unshift(...parseFragment(preface).childNodes);
  return { ...pageOf(document, { ...htmlTree, styles: declaredStyles(sheets) }, 'html', url), cutOff };
}
