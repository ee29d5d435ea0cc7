import { finish } from '../task.ts';
import { indexTree, type PageIndex, type Tree } from './build.ts';
import type { Page, PageDom, PageNode } from './page.ts';

export interface DocumentOptions {
  /** The document's own address when absent. */
  url?: string;
  /** Left out with all it holds: the extension's own host element. */
  ignore?: Node;
}

const XHTML = 'http://www.w3.org/1999/xhtml';
const ORDERED_SNAPSHOT = 7;
const TAG_BY_NODE_TYPE: Record<number, string> = { 3: '#text', 4: '#text', 9: '#document', 11: '#shadow-root' };

function evaluateNatively(xpath: string, context: Node): Node[] {
  const document = context.ownerDocument ?? (context as Document);
  const result = document.evaluate(xpath, context, document.documentElement, ORDERED_SNAPSHOT);
  return Array.from({ length: result.snapshotLength }, (_, at) => result.snapshotItem(at) as Node);
}

export function domTree(html: boolean, ignore: Node | undefined): Tree<Node> {
  const isForeign = (node: Node): boolean => ((node as Element).namespaceURI || null) !== (html ? XHTML : null);
  return {
    tag(node) {
      if (node === ignore) return undefined;
      if (node.nodeType !== 1) return TAG_BY_NODE_TYPE[node.nodeType];
      return html ? (node as Element).localName : node.nodeName;
    },
    isForeign,
    attributes: (node) => Array.from((node as Element).attributes, ({ name, value }) => ({ name, value })),
    children(node) {
      const children: Node[] = [];
      for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
      return children;
    },
    data: (node) => node.nodeValue ?? '',
    inner: (node) => (node as Element).shadowRoot ?? (node as HTMLIFrameElement).contentDocument,
  };
}

/** Ties an index to a DOM, given the DOM's node for each `source`. */
export function pageDom({ nodes }: PageIndex, nodeFor: (source: unknown) => Node): PageDom {
  let indexed: Map<Node, PageNode> | undefined;
  return {
    evaluate: evaluateNatively,
    domOf: (node) => nodeFor(node.source),
    nodeOf(shown) {
      indexed ??= new Map(nodes.map((node) => [nodeFor(node.source), node]));
      return indexed.get(shown);
    },
  };
}

/** A snapshot of a live DOM, with its open shadow roots and same-origin frames. */
export function fromDocument(document: Document, options: DocumentOptions = {}): Page {
  const html = document.contentType === 'text/html';
  const index = finish(indexTree<Node>(document, domTree(html, options.ignore), html ? 'html' : 'xml'));
  return { ...index, url: options.url ?? document.URL, dom: pageDom(index, (source) => source as Node) };
}
