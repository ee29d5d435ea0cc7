import { defaultTreeAdapter, html, type DefaultTreeAdapterTypes as Parsed, parse } from 'parse5';
import type { Tree } from '../engine/index.ts';
import { LIMITS } from '../model/index.ts';
import { Bounds, checkSize } from './bounds.ts';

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

export function parseHtmlTree(text: string): Parsed.Document {
  checkSize(text.length, LIMITS.htmlLength, 'HTML');
  const bounds = new Bounds();
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    appendChild(parent, child) {
      if (child.nodeName === 'template' && attachShadow(parent as Host, child as Parsed.Template)) return;
      defaultTreeAdapter.appendChild(parent, child);
    },
    createElement(...element) {
      bounds.add();
      return defaultTreeAdapter.createElement(...element);
    },
    createCommentNode(data) {
      bounds.add();
      return defaultTreeAdapter.createCommentNode(data);
    },
    onItemPush: () => bounds.enter(),
    onItemPop: () => bounds.leave(),
  };
  return parse(text, { scriptingEnabled: false, treeAdapter });
}

const isForeign = (node: Parsed.Node): boolean => (node as Parsed.Element).namespaceURI !== html.NS.HTML;

export const htmlTree: Tree<Parsed.Node> = {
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
};
