import { type ComponentChildren, render } from 'preact';
import slots from '../../ui/slots.css?inline';
import theme from '../../ui/theme.css?inline';
import type { Layer } from '../screen/layer.ts';
import { openWindow } from '../screen/window.ts';
import data from './data.css?inline';
import styles from './panel.css?inline';
import suggestions from './suggestions.css?inline';

/** With no shield, the frame is cut down to the panel, so that the rest of the window is the page's again. */
function clip(body: HTMLElement, frame: HTMLElement): void {
  const box = body.querySelector('.shield') ? undefined : body.querySelector('.panel')?.getBoundingClientRect();
  frame.style.clipPath = box ? `xywh(${box.left}px ${box.top}px ${box.width}px ${box.height}px round 12px)` : '';
}

/** Shows a view over the page until the signal aborts. Returns the function that draws it again. */
export function mount(layer: Layer, signal: AbortSignal, view: () => ComponentChildren): () => void {
  let shown: { body: HTMLElement; frame: HTMLElement; sizes: ResizeObserver } | undefined;

  function draw(): void {
    if (!shown || signal.aborted) return;
    render(view(), shown.body);
    for (const part of shown.body.querySelectorAll('.dock, .panel')) shown.sizes.observe(part);
    clip(shown.body, shown.frame);
  }

  function unmount(): void {
    shown?.sizes.disconnect();
    if (shown) render(null, shown.body);
  }

  signal.addEventListener('abort', unmount);
  openWindow(layer, signal, theme + slots + styles + data + suggestions, (body, frame) => {
    unmount();
    body.style.setProperty('--top', `${layer.top}px`);
    shown = { body, frame, sizes: new ResizeObserver(() => clip(body, frame)) };
    // The panel changes sides by a click, with no change of size.
    body.addEventListener('click', () => window.setTimeout(clip, 0, body, frame));
    draw();
  });
  return draw;
}
