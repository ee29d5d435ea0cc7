import type { Layer } from './layer.ts';

/**
 * Opens a clear frame over the whole window. Events in a frame never reach the page, not even its capture listeners,
 * and the page has no way to this one. `fill` runs again whenever the frame is moved, which empties it.
 */
export function openWindow(
  layer: Layer,
  signal: AbortSignal,
  fill: (inner: Document, frame: HTMLIFrameElement) => void,
): void {
  const frame = document.createElement('iframe');
  frame.title = 'Limpet';
  // A frame whose colour scheme differs from its document's is painted opaque.
  frame.style.cssText = 'pointer-events: auto; color-scheme: light dark; z-index: 1;';
  frame.addEventListener('load', () => frame.contentDocument && fill(frame.contentDocument, frame), { signal });
  layer.add(frame, signal);
  if (!frame.contentDocument) {
    throw new Error('This page is sandboxed, so the panel cannot open in it. Save it and open the file in the viewer.');
  }
}
