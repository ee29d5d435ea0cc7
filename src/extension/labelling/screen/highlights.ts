import { type Box, isEmpty, nodeOf, ownBox, type Shape, union, visiblePart } from './geometry.ts';
import { createDiv, type Layer } from './layer.ts';
import { isElement, outwards, parentOf } from './tree.ts';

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
  caption?: string;
}

const CAPTION_HEIGHT = 18;
/** Above this, only the marks that are on screen are measured. */
const MANY = 200;

function boxOf({ shapes }: Mark): Box | undefined {
  const boxes = shapes.map(ownBox).filter((box) => !isEmpty(box));
  const box = boxes.length ? visiblePart(boxes.reduce(union), nodeOf(shapes[0] as Shape)) : undefined;
  return box && !isEmpty(box) ? box : undefined;
}

function outline({ kind, caption }: Mark, box: Box): HTMLElement {
  const { colour, line, fill } = LOOKS[kind];
  const element = createDiv();
  element.dataset.mark = kind;
  element.style.cssText = `position: absolute; left: ${box.left}px; top: ${box.top}px; border-radius: 2px;
    width: ${box.right - box.left}px; height: ${box.bottom - box.top}px;
    outline: ${line} ${colour}; outline-offset: 1px; background: ${colour}${fill}`;
  if (caption) {
    const tag = element.appendChild(createDiv());
    tag.textContent = caption;
    tag.style.cssText = `position: absolute; left: -3px; top: ${Math.max(-CAPTION_HEIGHT - 2, -box.top)}px;
      padding: 0 6px; border-radius: 4px; background: ${colour}; color: #fff; white-space: nowrap;
      font: 600 11px/${CAPTION_HEIGHT}px system-ui, sans-serif`;
  }
  return element;
}

function elementOf({ shapes }: Mark): Element | null {
  const node = nodeOf(shapes[0] as Shape);
  return isElement(node) ? node : parentOf(node);
}

/** A set of outlines, drawn over the page and never in it, that follow scrolling and resizing. */
export class Highlights {
  readonly #layer: Layer;
  readonly #canvas = createDiv();
  #marks = new Set<Mark>();
  #shown?: AbortController;
  #drawIsDue = false;

  constructor(layer: Layer) {
    this.#layer = layer;
    this.#canvas.ariaHidden = 'true';
  }

  show(all: Mark[]): void {
    const marks = all.filter(({ shapes }) => shapes.length);
    const previous = this.#shown;
    this.#shown = marks.length ? new AbortController() : undefined;
    this.#marks = new Set(marks.slice(0, MANY));
    if (this.#shown) this.#follow(marks, this.#shown.signal);
    previous?.abort();
    this.redraw();
  }

  readonly redraw = (): void => {
    if (this.#drawIsDue) return;
    this.#drawIsDue = true;
    const draw = (): void => {
      this.#drawIsDue = false;
      const placed = [...this.#marks].map((mark) => ({ mark, box: boxOf(mark) }));
      this.#canvas.replaceChildren(...placed.flatMap(({ mark, box }) => (box ? [outline(mark, box)] : [])));
    };
    // A tab in the background gets no animation frames.
    if (document.hidden) window.queueMicrotask(draw);
    else window.requestAnimationFrame(draw);
  };

  #follow(marks: Mark[], signal: AbortSignal): void {
    const holder = createDiv();
    holder.append(this.#canvas);
    this.#layer.add(holder, signal);

    // Scroll events do not leave a shadow root or a frame.
    const roots = new Set<Node>();
    for (const { shapes } of this.#marks) {
      for (const node of outwards(nodeOf(shapes[0] as Shape))) roots.add(node.getRootNode());
    }
    for (const root of roots) root.addEventListener('scroll', this.redraw, { capture: true, passive: true, signal });
    window.addEventListener('resize', this.redraw, { signal });
    if (marks.length > MANY) this.#followOnScreen(marks, signal);
  }

  #followOnScreen(marks: Mark[], signal: AbortSignal): void {
    const byElement = new Map<Element | null, Mark[]>();
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        for (const mark of byElement.get(target) ?? []) this.#marks[isIntersecting ? 'add' : 'delete'](mark);
      }
      this.redraw();
    });
    for (const mark of marks) {
      const element = elementOf(mark);
      byElement.set(element, [...(byElement.get(element) ?? []), mark]);
      if (element) observer.observe(element);
    }
    signal.addEventListener('abort', () => observer.disconnect());
  }
}
