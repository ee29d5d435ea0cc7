import { holds, intoDocument, intoFrame, ownBox, type Point, rangeOf } from './geometry.ts';
import { childrenOf, isElement, isFrame, isText, stackAt, styleOf } from './tree.ts';

const PICTURES = 'img, svg, video, canvas, input, select, textarea, iframe, frame';
/** An element with more children than this is a container, and searching it would slow hovering. */
const SEARCHED_CHILDREN = 60;

const covers = (range: Range, point: Point): boolean =>
  Array.from(range.getClientRects()).some((box) => holds(box, point));

/** The text or picture that an element paints at a point, itself or in a child that hit-testing misses. */
function inkAt(element: Element, point: Point): Node | undefined {
  const { opacity, visibility } = styleOf(element);
  if (opacity === '0' || visibility !== 'visible') return undefined;
  if (element.matches(PICTURES)) return element;
  if (element.childElementCount > SEARCHED_CHILDREN) return undefined;
  for (const child of childrenOf(element)) {
    if (isText(child) && covers(rangeOf(child), point)) return child;
    const missed = isElement(child) && styleOf(child).pointerEvents === 'none' && holds(ownBox(child), point);
    const ink = missed && inkAt(child, point);
    if (ink) return ink;
  }
  return undefined;
}

const isBare = (element: Element): boolean => !element.firstElementChild && !childrenOf(element).length;

function isOpaque(element: Element): boolean {
  const { backgroundColor, opacity } = styleOf(element);
  return opacity === '1' && !/^rgba|\//.test(backgroundColor);
}

/** What the user sees at a point: a text node or picture, else the element there. Empty overlays do not count. */
export function nodeAt(shown: Document, point: Point, ignore: Element): Node | undefined {
  let container: Element | undefined;
  for (const element of stackAt(shown, point)) {
    if (element === ignore) continue;
    const ink = inkAt(element, point);
    const inner = ink && isFrame(ink) && ink.contentDocument;
    if (inner) return nodeAt(inner, intoFrame(ink, point), ignore) ?? ink;
    if (ink) return ink;
    const opaque = isOpaque(element);
    // A stretched link is hit far from its own box.
    if (opaque || (!isBare(element) && holds(ownBox(element), point))) {
      container ??= element;
    }
    if (opaque) break;
  }
  return container;
}

/** The gap between characters that is nearest to a point over a text. Bisects, whichever way the text runs. */
export function offsetAt(text: Text, windowPoint: Point): number {
  const point = intoDocument(text.ownerDocument, windowPoint);
  let [start, end] = [0, text.length];
  while (end - start > 1) {
    const middle = (start + end) >> 1;
    if (covers(rangeOf(text, start, middle), point)) end = middle;
    else start = middle;
  }
  const { left, right } = rangeOf(text, start, end).getBoundingClientRect();
  const rightToLeft = /[\u0590-\u08ff]/.test(text.data.charAt(start));
  return point.x > (left + right) / 2 === rightToLeft ? start : end;
}
