import type { Point } from './geometry.ts';

/** The DOM as it is displayed: through open shadow roots and same-origin frames. */

// `instanceof` fails for nodes of another frame, so these ask the node itself.
export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
export const isFrame = (node: Node): node is HTMLIFrameElement => isElement(node) && /^i?frame$/.test(node.localName);

export const styleOf = (element: Element): CSSStyleDeclaration => window.getComputedStyle(element);

/** The frame that shows a document, unless it is the one that this script runs in. */
export function frameOf(shown: Document): Element | null {
  return shown === document ? null : (shown.defaultView?.frameElement ?? null);
}

export function parentOf(node: Node): Element | null {
  const parent = node.parentNode;
  if (!parent || isElement(parent)) return parent;
  return parent.nodeType === Node.DOCUMENT_NODE ? frameOf(parent as Document) : ((parent as ShadowRoot).host ?? null);
}

/** The node, then each element that it is within. */
export function* outwards(node: Node): Generator<Node> {
  for (let at: Node | null = node; at; at = parentOf(at)) yield at;
}

export function childrenOf(node: Node): Node[] {
  const body = isFrame(node) && node.contentDocument?.body;
  if (body) return [body];
  const children: Node[] = [];
  for (const parent of [(node as Element).shadowRoot, node]) {
    for (let child = parent?.firstChild; child; child = child.nextSibling) {
      if (isElement(child) || (isText(child) && /\S/.test(child.data))) children.push(child);
    }
  }
  return children;
}

/** Every element at a point, topmost first, with those in open shadow roots. */
export function stackAt(root: Document | ShadowRoot, point: Point): Element[] {
  return Array.from(root.elementsFromPoint(point.x, point.y))
    .filter((element) => element.getRootNode() === root)
    .flatMap((element) => (element.shadowRoot ? [...stackAt(element.shadowRoot, point), element] : [element]));
}
