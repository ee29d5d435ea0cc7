import { frameOf, isElement, isFrame, parentOf, styleOf } from './tree.ts';

export interface Point {
  x: number;
  y: number;
}
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}
/** What can be outlined: a node, or part of a text. */
export type Shape = Node | Range;

export const holds = (box: Box, { x, y }: Point): boolean =>
  box.left <= x && x < box.right && box.top <= y && y < box.bottom;
export const isEmpty = (box: Box): boolean => box.right <= box.left || box.bottom <= box.top;
export const nodeOf = (shape: Shape): Node => ('nodeType' in shape ? shape : shape.commonAncestorContainer);

const combine =
  (near: typeof Math.min, far: typeof Math.min) =>
  (a: Box, b: Box): Box => ({
    left: near(a.left, b.left),
    top: near(a.top, b.top),
    right: far(a.right, b.right),
    bottom: far(a.bottom, b.bottom),
  });
export const union = combine(Math.min, Math.max);
export const overlap = combine(Math.max, Math.min);

export function rangeOf(node: Node, start?: number, end?: number): Range {
  const range = (node.ownerDocument as Document).createRange();
  range.selectNodeContents(node);
  if (start !== undefined) range.setStart(node, start);
  if (end !== undefined) range.setEnd(node, end);
  return range;
}

/** In the viewport of the shape's own document. */
export function ownBox(shape: Shape): Box {
  if (!('nodeType' in shape)) return shape.getBoundingClientRect();
  const box = isElement(shape) ? shape.getBoundingClientRect() : undefined;
  // Text, and an element with `display: contents`, have no box of their own.
  return box && !isEmpty(box) ? box : rangeOf(shape).getBoundingClientRect();
}

/** Where a frame's content starts in the document around it, and how much it is enlarged. */
function placement(frame: Element): Point & { scale: number } {
  const { left, top, width } = frame.getBoundingClientRect();
  const scale = width / (frame as HTMLElement).offsetWidth || 1;
  const { paddingLeft, paddingTop } = styleOf(frame);
  return {
    x: left + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    y: top + (frame.clientTop + Number.parseFloat(paddingTop)) * scale,
    scale,
  };
}

export function intoFrame(frame: Element, point: Point): Point {
  const { x, y, scale } = placement(frame);
  return { x: (point.x - x) / scale, y: (point.y - y) / scale };
}

/** A point of the window, in the viewport of a document that may lie several frames down. */
export function intoDocument(shown: Document, point: Point): Point {
  const frame = frameOf(shown);
  return frame ? intoFrame(frame, intoDocument(frame.ownerDocument, point)) : point;
}

function outOfFrame(frame: Element, box: Box): Box {
  const { x, y, scale } = placement(frame);
  return {
    left: x + box.left * scale,
    top: y + box.top * scale,
    right: x + box.right * scale,
    bottom: y + box.bottom * scale,
  };
}

const scrolls = (element: Element): boolean =>
  !element.matches('html, body') && /auto|scroll/.test(styleOf(element).overflow);

/** The part of a box that the frames and scrolling areas around its node let through, in the window. */
export function visiblePart(own: Box, node: Node): Box {
  let box = own;
  let escapes = isElement(node) && styleOf(node).position === 'fixed';
  for (let outer = parentOf(node); outer; outer = parentOf(outer)) {
    if (isFrame(outer)) box = overlap(outOfFrame(outer, box), outer.getBoundingClientRect());
    else if (!escapes && scrolls(outer)) box = overlap(box, outer.getBoundingClientRect());
    escapes ||= styleOf(outer).position === 'fixed';
  }
  return box;
}

/** Scrolls what would have scrolled, had the wheel turned over this node with no shield in between. */
export function scrollFrom(node: Node, { x, y }: Point): boolean {
  for (let at = isElement(node) ? node : parentOf(node); at; at = parentOf(at)) {
    const isRoot = at === at.ownerDocument.documentElement;
    const area = isRoot ? at.ownerDocument.scrollingElement : /auto|scroll/.test(styleOf(at).overflow) && at;
    if (!area) continue;
    const { scrollLeft, scrollTop } = area;
    area.scrollBy({ left: x, top: y, behavior: 'instant' });
    if (area.scrollLeft !== scrollLeft || area.scrollTop !== scrollTop) return true;
  }
  return false;
}
