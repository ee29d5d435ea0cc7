import { finish, type Task } from '../common/task.ts';
import { indexTree, type Tree } from '../page/build.ts';
import type { Styles } from '../page/declared-styles.ts';
import { declaredStyles } from '../page/declared-styles.ts';
import type { Page, PageDom, PageNode } from '../page/page.ts';
import { HTML_CUES, XML_CUES } from '../page/page.ts';
import { Trait } from '../page/traits.ts';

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

/** Text that is this far beyond the left edge, in pixels, was put there to be out of sight. */
const FAR_LEFT = -999;

export type ComputedStyle = Pick<
  CSSStyleDeclaration,
  | 'display'
  | 'visibility'
  | 'position'
  | 'clip'
  | 'clipPath'
  | 'left'
  | 'textDecorationLine'
  | 'fontSize'
  | 'verticalAlign'
>;

export function traitsOfStyle(style: ComputedStyle): number {
  if (
    style.display === 'none' ||
    style.visibility === 'hidden' ||
    (style.display === 'inline' && style.fontSize === '0px')
  )
    return Trait.hidden;
  const isOffscreen =
    style.position === 'absolute' &&
    (/^rect\([01]px, [01]px/.test(style.clip) ||
      /^inset\((50|100)%/.test(style.clipPath) ||
      Number.parseFloat(style.left) < FAR_LEFT);
  return (
    (style.textDecorationLine.includes('line-through') ? Trait.struck : 0) |
    (isOffscreen ? Trait.offscreen : 0) |
    (style.verticalAlign === 'super' ? Trait.raised : 0)
  );
}

/** What the browser has worked out, from every style sheet. */
const computedStyles: Styles<Node> = (source, { parent }) => {
  const element = source as Element;
  // What lies in a hidden element is not laid out, and asking for its styles would have them computed.
  const style =
    (parent?.traits ?? 0) & Trait.hidden ? undefined : element.ownerDocument.defaultView?.getComputedStyle(element);
  if (!style || (parent?.traits ?? 0) & Trait.head) return 0;
  return traitsOfStyle(style);
};

/** A document that no window shows has only the styles that it declares. */
function stylesOf(document: Document): Pick<Tree<Node>, 'cues' | 'styles'> {
  if (document.defaultView) return { cues: { ...HTML_CUES, computedStyles: true }, styles: computedStyles };
  const sheets = document.querySelectorAll(
    ':not(noscript) > style:is(:not([media]), [media=all], [media=screen], [media=""])',
  );
  return { cues: HTML_CUES, styles: declaredStyles(Array.from(sheets, ({ textContent }) => textContent ?? '')) };
}

function domTree(document: Document, html: boolean, ignore: Node | undefined): Tree<Node> {
  const isForeign = (node: Node): boolean => ((node as Element).namespaceURI || null) !== (html ? XHTML : null);
  return {
    ...(html ? stylesOf(document) : { cues: XML_CUES }),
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

/** `fromDocument`, in steps. */
export function* readDocument(document: Document, options: DocumentOptions = {}): Task<Page> {
  const html = document.contentType === 'text/html';
  const index = yield* indexTree<Node>(document, domTree(document, html, options.ignore), html ? 'html' : 'xml');
  let bySource: Map<unknown, PageNode> | undefined;
  const dom: PageDom = {
    evaluate: evaluateNatively,
    domOf: (node) => node.source as Node,
    nodeOf(source) {
      bySource ??= new Map(index.nodes.map((node) => [node.source, node]));
      return bySource.get(source);
    },
  };
  const loadedFrom = options.url
    ? undefined
    : document.defaultView?.performance.getEntriesByType('navigation')[0]?.name;
  return { ...index, url: options.url ?? document.URL, loadedFrom, dom };
}

/** A snapshot of a live DOM, with its open shadow roots and same-origin frames. */
export function fromDocument(document: Document, options?: DocumentOptions): Page {
  return finish(readDocument(document, options));
}
