import { isEmpty, ownBox, type Point, rangeOf, type Shape } from './geometry.ts';
import { nodeAt, offsetAt } from './hit.ts';
import { childrenOf, isElement, isText, outwards, parentOf } from './tree.ts';

export const DIRECTIONS = ['parent', 'child', 'previous', 'next'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** What the next click would label. The pointer puts it on an element, arrow keys move it, and a drag narrows it. */
export class Cursor {
  readonly #ignore: Element;
  #point?: Point;
  /** The deepest node that the cursor was on, which stepping down leads back to. */
  #leaf?: Node;
  #node?: Node;
  #range?: Range;

  constructor(ignore: Element) {
    this.#ignore = ignore;
  }

  get node(): Node | undefined {
    // A page that renders again replaces the node under a pointer that has not moved.
    if (this.#node && !this.#node.isConnected) this.moveTo(this.#point);
    return this.#node;
  }

  get shape(): Shape | undefined {
    return this.#range ?? this.node;
  }

  /** With no point, the cursor leaves. A hand that trembles does not undo the arrow keys. */
  moveTo(point?: Point): void {
    const leaf = point && nodeAt(document, point, this.#ignore);
    this.#point = point;
    this.#range = undefined;
    if (leaf === this.#leaf && this.#node?.isConnected) return;
    this.#leaf = leaf;
    this.#node = leaf && isText(leaf) ? (parentOf(leaf) ?? undefined) : leaf;
  }

  /** Selects the text between two points. Where either is not on text, the selection stays as it was. */
  drag(from: Point, to: Point): void {
    const [start, end] = [from, to].map((point) => nodeAt(document, point, this.#ignore));
    if (!start || !end || !isText(start) || !isText(end) || start.getRootNode() !== end.getRootNode()) return;
    const [anchor, focus] = [offsetAt(start, from), offsetAt(end, to)];
    const range = rangeOf(start, anchor, anchor);
    if (range.comparePoint(end, focus) < 0) range.setStart(end, focus);
    else range.setEnd(end, focus);
    this.#range = range.toString().trim() ? range : undefined;
  }

  step(direction: Direction): void {
    this.#range = undefined;
    const from = this.node;
    const to = from ? this.#neighbour(from, direction) : (document.querySelector('h1, main') ?? document.body);
    if (!to) return;
    this.#node = to;
    (isElement(to) ? to : parentOf(to))?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  }

  #neighbour(from: Node, direction: Direction): Node | undefined {
    const isShown = (node: Node): boolean => node !== this.#ignore && !isEmpty(ownBox(node));
    if (direction === 'parent') return [...outwards(from)].slice(1).find((node) => node.nodeName !== 'HTML');
    if (direction === 'child') {
      const children = childrenOf(from);
      // An element and its only text node are one value.
      if (children.length === 1 && children.every(isText)) return undefined;
      const trail = this.#leaf ? [...outwards(this.#leaf)] : [];
      return children.find((child) => trail.includes(child)) ?? children.find(isShown);
    }
    const siblings = childrenOf(parentOf(from) ?? from);
    const at = siblings.indexOf(from);
    return direction === 'next' ? siblings.slice(at + 1).find(isShown) : siblings.slice(0, at).findLast(isShown);
  }
}
