import type { Page, Target } from '../../page/page.ts';
import { readDocument } from '../../sources/live.ts';
import { inSlices, type Layer, type Stage } from '../labelling/index.ts';

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };

/** The page that this script runs in. It is observed, and its index kept, only while someone listens for changes. */
export class LiveStage implements Stage {
  readonly #layer: () => Layer | undefined;
  readonly #listeners = new Set<(isContent: boolean) => void>();
  readonly #observer = new MutationObserver((records) => this.#notice(records));
  #observing?: AbortController;
  #reading?: Promise<Page>;
  #raiseIsDue = false;

  constructor(layer: () => Layer | undefined) {
    this.#layer = layer;
  }

  read(): Promise<Page> {
    this.#notice(this.#observer.takeRecords());
    const reading = this.#reading ?? this.#index();
    if (this.#observing) this.#reading = reading;
    return reading;
  }

  async #index(): Promise<Page> {
    const page = await inSlices(readDocument(document, { ignore: this.#layer()?.host }));
    for (const { tag, source } of page.nodes) {
      if (tag === '#shadow-root' || tag === '#document') this.#observe(source as Node);
    }
    return page;
  }

  sourceOf(page: Page, shown: Node): Target | undefined {
    const node = page.dom.nodeOf(shown);
    return node && { node };
  }

  shownAs = (page: Page, { node }: Target): Node => page.dom.domOf(node);

  nameOf = (shown: Element): string => shown.localName;

  onChange(listener: (isContent: boolean) => void, signal: AbortSignal): void {
    this.#listeners.add(listener);
    this.#observing ??= new AbortController();
    this.#observe(document);
    signal.addEventListener('abort', () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size) return;
      this.#observer.disconnect();
      this.#observing?.abort();
      this.#observing = this.#reading = undefined;
    });
  }

  #observe(root: Node): void {
    if (!this.#observing) return;
    this.#observer.observe(root, EVERYTHING);
    // A frame that loads, or a popover that opens, changes no node.
    for (const type of ['load', 'toggle']) {
      root.addEventListener(type, this.#onEvent, { capture: true, signal: this.#observing.signal });
    }
  }

  #notice(records: MutationRecord[]): void {
    const layer = this.#layer();
    const isOurs = ({ addedNodes, removedNodes }: MutationRecord): boolean =>
      layer !== undefined &&
      (addedNodes[0] === layer.host || (removedNodes.length === 1 && removedNodes[0] === layer.host && !layer.isLost));
    if (!records.every(isOurs)) this.#changed(records.some(({ type }) => type !== 'attributes'));
  }

  readonly #onEvent = ({ target }: Event): void => this.#changed((target as Node).nodeName === 'IFRAME');

  #changed(isContent: boolean): void {
    this.#reading = undefined;
    for (const listener of this.#listeners) listener(isContent);
    if (this.#raiseIsDue) return;
    this.#raiseIsDue = true;
    window.setTimeout(() => {
      this.#raiseIsDue = false;
      this.#layer()?.raise();
    }, 100);
  }
}
