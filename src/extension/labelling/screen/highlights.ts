import { type Box, isEmpty, nodeOf, ownBox, type Point, type Shape, union, visiblePart } from './geometry.ts';
import { createDiv, type Layer } from './layer.ts';
import { createTag, freePlace, placeBelow } from './tag.ts';
import { isElement, outwards } from './tree.ts';

/** Each kind differs in line as well as colour. They lie on the page, so they do not follow Limpet's theme. */
const LOOKS = {
  record: { colour: '#7c3aed', line: '1.5px dashed', fill: '0a' },
  excluded: { colour: '#b91c1c', line: '2px dotted', fill: '22' },
  value: { colour: '#0f766e', line: '1px solid', fill: '1a' },
  selected: { colour: '#0f766e', line: '2px solid', fill: '33' },
  candidate: { colour: '#b45309', line: '3px solid', fill: '26' },
  cursor: { colour: '#1d4ed8', line: '2px solid', fill: '1f' },
};

export interface Mark {
  kind: keyof typeof LOOKS;
  /** Outlined together, as the nodes of one record are. */
  shapes: Shape[];
  slot?: string;
  caption?: string;
}

/** Marks are in page order, so a run of this many is off screen when the span from its first to its last is. */
const RUN = 40;

const lastBoxes = new WeakMap<Mark, Box | undefined>();

/** A mark whose node the page has replaced stays where it was, so that it does not flicker until it is found again. */
function boxOf(mark: Mark): Box | undefined {
  if (nodeOf(mark.shapes[0] as Shape).isConnected) lastBoxes.set(mark, measure(mark));
  return lastBoxes.get(mark);
}

function measure({ shapes }: Mark): Box | undefined {
  const boxes = shapes.map(ownBox).filter((box) => !isEmpty(box));
  const box = boxes.length ? visiblePart(boxes.reduce(union), nodeOf(shapes[0] as Shape)) : undefined;
  return box && !isEmpty(box) ? box : undefined;
}

const tagPlaces = new WeakMap<Mark, Point | undefined>();

/** Sought once, when the mark is first in view, so that scrolling stays cheap. */
function tagPlaceOf(mark: Mark, box: Box, host: Element): Point | undefined {
  const isInView = box.top >= 0 && box.top < window.innerHeight;
  if (isInView && !tagPlaces.has(mark)) tagPlaces.set(mark, freePlace(box, mark.caption ?? '', host));
  return tagPlaces.get(mark);
}

function outline(mark: Mark, box: Box, host: Element): HTMLElement {
  const { kind, caption } = mark;
  const { colour, line, fill } = LOOKS[kind];
  const element = createDiv();
  element.dataset.mark = kind;
  element.style.cssText = `position: absolute; left: ${box.left}px; top: ${box.top}px; border-radius: 2px;
    width: ${box.right - box.left}px; height: ${box.bottom - box.top}px;
    outline: ${line} ${colour}; outline-offset: 1px; background: ${colour}${fill}`;
  const place = caption && (kind === 'cursor' ? placeBelow(box) : tagPlaceOf(mark, box, host));
  if (place) element.append(createTag(caption, place, colour));
  return element;
}

function mayShow(run: Mark[]): boolean {
  const [first, last] = [run[0], run.at(-1)].map((mark) => mark?.shapes[0]) as [Shape, Shape];
  const { innerWidth = 0, innerHeight = 0 } = nodeOf(first).ownerDocument?.defaultView ?? {};
  const span = union(ownBox(first), ownBox(last));
  // The other cards of a grid lie to either side of the span.
  return span.bottom >= 0 && span.top <= innerHeight && span.right >= -innerWidth && span.left <= 2 * innerWidth;
}

function runsOf(marks: Mark[]): Mark[][] {
  const runs: Mark[][] = [];
  for (const mark of marks) {
    const run = runs.at(-1);
    if (run && run.length < RUN && run[0]?.kind === mark.kind && run[0].slot === mark.slot) run.push(mark);
    else runs.push([mark]);
  }
  return runs;
}

/** A set of outlines, drawn over the page and never in it, that follow scrolling and resizing. */
export class Highlights {
  readonly #layer: Layer;
  readonly #canvas = createDiv();
  readonly #sizes = new ResizeObserver(() => this.redraw());
  #runs: Mark[][] = [];
  #shown?: AbortController;
  #drawIsDue = false;

  constructor(layer: Layer) {
    this.#layer = layer;
    this.#canvas.ariaHidden = 'true';
  }

  show(marks: Mark[]): void {
    this.#runs = runsOf(marks.filter(({ shapes }) => shapes.length));
    this.#sizes.disconnect();
    if (!this.#runs.length) {
      this.#shown?.abort();
      this.#shown = undefined;
      this.#canvas.replaceChildren();
      return;
    }
    if (!this.#shown) {
      this.#shown = new AbortController();
      this.#layer.add(this.#canvas, this.#shown.signal);
    }
    const options = { capture: true, passive: true, signal: this.#shown.signal };
    // Scroll events do not leave a shadow root or a frame.
    const outer = this.#runs.flatMap(([mark]) => [...outwards(nodeOf(mark?.shapes[0] as Shape))]);
    for (const root of new Set(outer.map((node) => node.getRootNode())))
      root.addEventListener('scroll', this.redraw, options);
    window.addEventListener('resize', this.redraw, options);
    // Whatever pushes a mark along, such as a notice above it, changes the size of something around it.
    for (const element of new Set(outer.filter(isElement))) this.#sizes.observe(element);
    this.redraw();
  }

  readonly redraw = (): void => {
    if (this.#drawIsDue) return;
    this.#drawIsDue = true;
    const draw = (): void => {
      this.#drawIsDue = false;
      const placed = this.#runs
        .filter(mayShow)
        .flat()
        .map((mark) => ({ mark, box: boxOf(mark) }));
      this.#canvas.replaceChildren(
        ...placed.flatMap(({ mark, box }) => (box ? [outline(mark, box, this.#layer.host)] : [])),
      );
    };
    // A tab in the background gets no animation frames.
    if (document.hidden) window.queueMicrotask(draw);
    else window.requestAnimationFrame(draw);
  };
}
