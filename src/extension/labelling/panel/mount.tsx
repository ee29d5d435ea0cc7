import { type ComponentChildren, render } from 'preact';
import theme from '../../ui/theme.css?inline';
import type { Layer } from '../screen/layer.ts';
import { openWindow } from '../screen/window.ts';
import styles from './panel.css?inline';

/** With no shield, the frame is cut down to the panel, so that the rest of the window is the page's again. */
function clip(frame: HTMLIFrameElement): void {
  const inner = frame.contentDocument;
  const box = inner?.querySelector('.shield') ? undefined : inner?.querySelector('.panel')?.getBoundingClientRect();
  frame.style.clipPath = box ? `xywh(${box.left}px ${box.top}px ${box.width}px ${box.height}px round 12px)` : '';
}

/** Shows a view over the page until the signal aborts. Returns the function that draws it again. */
export function mount(layer: Layer, signal: AbortSignal, view: () => ComponentChildren): () => void {
  let shown: { body: HTMLElement; frame: HTMLIFrameElement; sizes: ResizeObserver } | undefined;

  function draw(): void {
    if (!shown || signal.aborted) return;
    render(view(), shown.body);
    for (const part of shown.body.querySelectorAll('.dock, .panel')) shown.sizes.observe(part);
    clip(shown.frame);
  }

  function unmount(): void {
    shown?.sizes.disconnect();
    if (shown) render(null, shown.body);
  }

  signal.addEventListener('abort', unmount);
  openWindow(layer, signal, (inner, frame) => {
    unmount();
    inner.documentElement.lang = 'en';
    inner.documentElement.style.setProperty('--top', `${layer.top}px`);
    inner.title = 'Limpet';
    inner.head.appendChild(inner.createElement('style')).textContent = theme + styles;
    shown = { body: inner.body, frame, sizes: new ResizeObserver(() => clip(frame)) };
    // The panel changes sides by a click, with no change of size.
    inner.addEventListener('click', () => window.setTimeout(clip, 0, frame));
    draw();
  });
  return draw;
}
