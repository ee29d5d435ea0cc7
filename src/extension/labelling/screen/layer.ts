import browser from 'webextension-polyfill';
import type { Scene } from '../scene.ts';
import { stackAt } from './tree.ts';

const FILL = 'position: fixed; inset: 0; width: 100%; height: 100%; margin: 0; border: 0; padding: 0;';
const HEARTBEAT = 2000;

/** In an XML document, `createElement` makes no HTML element. */
export const createDiv = (): HTMLElement => document.createElementNS('http://www.w3.org/1999/xhtml', 'div');

/**
 * Limpet's one element in the page. Its shadow root is closed, so page scripts cannot reach what it holds, and what
 * it holds is a popover, which stays above any z-index and ignores a transform on the root.
 */
export class Layer {
  readonly host = createDiv();
  /** The height of a strip at the top that the layer leaves free, for the viewer's own controls. */
  readonly top: number;
  readonly #sheet = createDiv();
  #users = 0;
  #stopHeartbeat?: () => void;

  constructor(top = 0) {
    this.top = top;
    this.host.dataset.limpetLayer = '';
    this.host.style.cssText = 'all: initial !important; display: contents !important';
    this.#sheet.popover = 'manual';
    this.#sheet.style.cssText = `${FILL} display: block; background: none; overflow: hidden; pointer-events: none; direction: ltr`;
    if (top) this.#sheet.style.clipPath = `inset(${top}px 0 0)`;
    this.host.attachShadow({ mode: 'closed' }).append(this.#sheet);
  }

  /** Shows an element over the whole window until the signal aborts. The host leaves with the last one. */
  add(element: HTMLElement, signal: AbortSignal): void {
    element.style.cssText += FILL;
    this.#sheet.append(element);
    if (this.#users++ === 0) this.#stopHeartbeat = this.#startHeartbeat();
    this.raise();
    signal.addEventListener('abort', () => {
      element.remove();
      if (--this.#users) return;
      this.#stopHeartbeat?.();
      this.host.remove();
    });
  }

  /** Firefox ends this script without warning on an update. The layer then hides itself, and frees the page. */
  #startHeartbeat(): () => void {
    const hide = this.#sheet.animate({ visibility: ['hidden', 'hidden'] }, { delay: 4 * HEARTBEAT, fill: 'forwards' });
    const timer = window.setInterval(() => {
      hide.currentTime = 0;
    }, HEARTBEAT);
    return () => {
      window.clearInterval(timer);
      hide.cancel();
    };
  }

  /** Whether the page has taken the host away while it is in use. */
  get isLost(): boolean {
    return this.#users > 0 && !this.host.isConnected;
  }

  /** Puts the layer back on top, after the page has changed. */
  raise(): void {
    if (!this.#users || !browser.runtime?.id) return;
    // A modal dialog makes all that is outside it inert, so the host must go in. Its backdrop covers every point.
    const modal = stackAt(document, { x: 0, y: 0 }).find((element) => element.matches('dialog:modal'));
    const parent = modal ?? document.documentElement;
    if (this.host.parentNode !== parent) parent.append(this.host);
    this.#sheet.style.zoom = String(1 / (parent.currentCSSZoom || 1));
    if (document.querySelector(':popover-open')) this.#sheet.togglePopover(false);
    this.#sheet.togglePopover(true);
  }
}

export function layerOf(scene: Scene): Layer {
  scene.layer ??= new Layer();
  return scene.layer;
}
