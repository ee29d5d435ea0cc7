import type { Box, Point } from './geometry.ts';
import { nodeAt } from './hit.ts';
import { createDiv } from './layer.ts';
import { isText } from './tree.ts';

const HEIGHT = 18;
const GAP = 4;
/** Roughly, in the tag's font. */
const LETTER_WIDTH = 7;

/** Where a tag covers no text, from its box's corner: above, at the end of, after, before or below the box. */
export function freePlace(box: Box, caption: string, ignore: Element): Point | undefined {
  const width = (caption.length + 2) * LETTER_WIDTH;
  const [across, down] = [box.right - box.left, box.bottom - box.top];
  const middle = (down - HEIGHT) / 2;
  const places = [
    { x: -2, y: -HEIGHT - 2 },
    { x: across - width, y: middle },
    { x: across + GAP, y: middle },
    { x: -width - GAP, y: middle },
    { x: -2, y: down + 2 },
  ];
  function isFree(x: number, y: number): boolean {
    if (x < 0 || y < 0 || x > window.innerWidth || y > window.innerHeight) return false;
    const node = nodeAt(document, { x, y }, ignore);
    return !node || !isText(node);
  }
  return places.find(({ x, y }) =>
    [GAP, width / 2, width].every((along) => isFree(box.left + x + along, box.top + y + HEIGHT / 2)),
  );
}

/** Below the box and within the window, whatever is there. */
export const placeBelow = ({ top, bottom }: Box): Point => ({
  x: -2,
  y: Math.min(bottom + 2, window.innerHeight - HEIGHT) - top,
});

export function createTag(caption: string, { x, y }: Point, colour: string): HTMLElement {
  const tag = createDiv();
  tag.textContent = caption;
  tag.style.cssText = `position: absolute; left: ${x}px; top: ${y}px; padding: 0 6px; border-radius: 4px;
    background: ${colour}; color: #fff; white-space: nowrap; font: 600 11px/${HEIGHT}px system-ui, sans-serif`;
  return tag;
}
