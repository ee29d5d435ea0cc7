// biome-ignore-all lint/style/noRestrictedGlobals: these functions run in a page.
import type { ComputedStyle } from '../sources/live.ts';
import type { Scroll } from './driver.ts';

// Playwright sends each of these to the page as text, so they use nothing from outside themselves.

interface CopiedNode {
  /** Counts the nodes from 1. The document is 0. */
  parent: number;
  tag: string;
  text?: string;
  namespace?: string | null;
  attributes?: { name: string; value: string }[];
  /** Its place among the copy's `styles`. */
  style?: number;
}

export interface DocumentCopy {
  /** Each comes after its parent and its earlier siblings. */
  nodes: CopiedNode[];
  styles: ComputedStyle[];
  url: string;
  loadedFrom?: string;
  document: number;
  readyState: string;
  isReloaded: boolean;
}

/**
 * A `DocumentCopy` as JSON, with open shadow roots and same-origin frames. HTML would not do: it has no computed styles,
 * and a tree that a script has built may parse as another.
 */
export function copyDocument(): string {
  const sources: Node[] = [document];
  const nodes: CopiedNode[] = [];
  const styles = new Map<string, number>();
  for (const [parent, source] of sources.entries()) {
    const inner = (source as Element).shadowRoot ?? (source as HTMLIFrameElement).contentDocument;
    if (inner) {
      sources.push(inner);
      nodes.push({ parent, tag: inner.nodeType === 9 ? '#document' : '#shadow-root' });
    }
    for (const child of source.childNodes) {
      if (child.nodeType !== 1 && child.nodeType !== 3) continue;
      sources.push(child);
      if (child.nodeType === 3) {
        nodes.push({ parent, tag: '#text', text: child.nodeValue ?? '' });
        continue;
      }
      const { localName: tag, namespaceURI: namespace, attributes: own } = child as Element;
      const { display, visibility, position, clip, clipPath, textDecorationLine } = getComputedStyle(child as Element);
      // Asking for `left` has the page laid out.
      const left = position === 'absolute' ? getComputedStyle(child as Element).left : '';
      const key = JSON.stringify({ display, visibility, position, clip, clipPath, left, textDecorationLine });
      if (!styles.has(key)) styles.set(key, styles.size);
      const attributes = Array.from(own, ({ name, value }) => ({ name, value }));
      nodes.push({ parent, tag, namespace, attributes, style: styles.get(key) });
    }
  }
  return JSON.stringify({
    nodes,
    styles: [...styles.keys()].map((key) => JSON.parse(key)),
    url: location.href,
    loadedFrom: performance.getEntriesByType('navigation')[0]?.name,
    document: performance.timeOrigin,
    readyState: document.readyState,
    isReloaded: (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming)?.type === 'reload',
  } satisfies DocumentCopy);
}

/** The elements at full paths, each given as the parts between its hops into a shadow root or a frame. */
export function elementsAt(paths: string[][]): Element[] {
  return paths.flatMap((parts) => {
    let node: Node | null | undefined = document;
    for (const [at, part] of parts.entries()) {
      const root: Node | null | undefined = at
        ? ((node as Element)?.shadowRoot ?? (node as HTMLIFrameElement)?.contentDocument)
        : node;
      // XPath cannot start at a shadow root, but from within one, a leading slash means that root.
      const start: Node | null | undefined = (root as ParentNode | undefined)?.firstElementChild;
      node = start && document.evaluate(part, start, null, 9).singleNodeValue;
    }
    return ((node?.nodeType === 3 ? node.parentNode : node) as Element | null) ?? [];
  });
}

/** Scrolls the box that holds these records, or with no `how` only measures it. */
export function scrollList(records: Element[], how?: Scroll): { inView: number; canScroll: boolean } {
  const [first] = records;
  const { scrollingElement, documentElement, body } = first?.ownerDocument ?? document;
  let box = scrollingElement ?? documentElement;
  for (
    let node: Node | null | undefined = first?.parentNode;
    node && node !== documentElement;
    node = node.parentNode ?? (node as ShadowRoot).host
  ) {
    const at = node as Element;
    const scrolls = at.scrollHeight > at.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(at).overflowY);
    // The body's overflow is the window's, unless the root has its own.
    if (scrolls && (at !== body || getComputedStyle(documentElement).overflowY !== 'visible')) {
      box = at;
      break;
    }
  }
  const edge = box === scrollingElement ? 0 : box.getBoundingClientRect().top;
  const tops = records.map((record) => record.getBoundingClientRect().top - edge);
  const lowest = tops.reduce((most, top) => Math.max(most, top), 0);
  const distances = {
    top: -box.scrollTop,
    // Less than a screen, so that no row passes unseen.
    on: lowest > 1 ? lowest : box.clientHeight * 0.8,
    show: tops[0] ?? 0,
    up: -2 * box.clientHeight,
    end: box.scrollHeight,
  };
  const before = box.scrollTop;
  if (how) box.scrollBy({ top: distances[how], behavior: 'instant' });
  const below = tops.findIndex((top) => top - (box.scrollTop - before) >= box.clientHeight);
  return {
    inView: below < 0 ? tops.length : below,
    canScroll: box.scrollTop + box.clientHeight < box.scrollHeight - 2,
  };
}
