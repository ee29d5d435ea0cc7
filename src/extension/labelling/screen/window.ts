import { createDiv, type Layer } from './layer.ts';

/** Events that a page listens for, and that would bubble to it from a shadow root. */
const INPUT = 'click dblclick mousedown mouseup pointerdown pointerup keydown keypress keyup'.split(' ');

type Fill = (body: HTMLElement, pane: HTMLElement) => void;

function createStyle(owner: Document, css: string): HTMLStyleElement {
  return Object.assign(owner.createElement('style'), { textContent: css });
}

/** A sandboxed page gives each frame an origin of its own, so a shadow root must do. Capture listeners hear it. */
function openShadow(layer: Layer, signal: AbortSignal, css: string, fill: Fill): void {
  const [pane, body] = [createDiv(), document.createElement('body')];
  pane.style.cssText = 'pointer-events: auto; z-index: 1;';
  pane.attachShadow({ mode: 'closed' }).append(createStyle(document, css), body);
  for (const type of INPUT) pane.addEventListener(type, (event) => event.stopPropagation());
  layer.add(pane, signal);
  fill(body, pane);
}

/**
 * Opens a clear frame over the whole window. Events in a frame never reach the page, not even its capture listeners,
 * and the page has no way to this one. `fill` runs again whenever the frame is moved, which empties it.
 */
export function openWindow(layer: Layer, signal: AbortSignal, css: string, fill: Fill): void {
  const frame = document.createElement('iframe');
  frame.title = 'Limpet';
  // A frame whose colour scheme differs from its document's is painted opaque.
  frame.style.cssText = 'pointer-events: auto; color-scheme: light dark; z-index: 1;';
  function onLoad(): void {
    const inner = frame.contentDocument;
    if (!inner) return;
    inner.documentElement.lang = 'en';
    inner.title = 'Limpet';
    inner.head.append(createStyle(inner, css));
    fill(inner.body, frame);
  }
  frame.addEventListener('load', onLoad, { signal });
  layer.add(frame, signal);
  if (frame.contentDocument) return;
  frame.remove();
  openShadow(layer, signal, css, fill);
}
