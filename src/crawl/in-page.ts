// biome-ignore-all lint/style/noRestrictedGlobals: these functions run in a page.
import type { Scroll } from './driver.ts';

// Playwright sends each of these to the page as text, so they use nothing from outside themselves.

export interface DocumentCopy {
  html: string;
  url: string;
  document: number;
  readyState: string;
  isReloaded: boolean;
}

/** A copy of the document for a reader with no styles. It says which buttons are out of sight. */
export function copyDocument(): DocumentCopy {
  const copy = document.documentElement.cloneNode(true) as Element;
  const twins = copy.querySelectorAll('a, button, input');
  for (const [at, control] of [...document.querySelectorAll('a, button, input')].entries()) {
    const hasAddress = /^(?!#|javascript:)./.test(control.getAttribute('href') ?? '');
    if (!hasAddress && !control.checkVisibility({ visibilityProperty: true }))
      twins[at]?.setAttribute('aria-disabled', 'true');
  }
  return {
    html: (document.compatMode === 'CSS1Compat' ? '<!doctype html>' : '') + copy.outerHTML,
    url: location.href,
    document: performance.timeOrigin,
    readyState: document.readyState,
    isReloaded: (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming)?.type === 'reload',
  };
}

/** Scrolls the box that holds these records, or with no `how` only measures it. */
export function scrollList(records: Element[], how?: Scroll): { inView: number; canScroll: boolean } {
  const [first] = records;
  const { scrollingElement, documentElement, body } = first?.ownerDocument ?? document;
  let box = scrollingElement ?? documentElement;
  for (
    let node: Node | null | undefined = first?.parentNode;
    node && node !== documentElement;
    node = node.parentNode ?? (node as ShadowRoot).host
  ) {
    const at = node as Element;
    const scrolls = at.scrollHeight > at.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(at).overflowY);
    // The body's overflow is the window's, unless the root has its own.
    if (scrolls && (at !== body || getComputedStyle(documentElement).overflowY !== 'visible')) {
      box = at;
      break;
    }
  }
  const edge = box === scrollingElement ? 0 : box.getBoundingClientRect().top;
  const tops = records.map((record) => record.getBoundingClientRect().top - edge);
  const lowest = tops.reduce((most, top) => Math.max(most, top), 0);
  const distances = {
    top: -box.scrollTop,
    // Less than a screen, so that no row passes unseen.
    on: lowest > 1 ? lowest : box.clientHeight * 0.8,
    show: tops[0] ?? 0,
    up: -2 * box.clientHeight,
    end: box.scrollHeight,
  };
  const before = box.scrollTop;
  if (how) box.scrollBy({ top: distances[how], behavior: 'instant' });
  const below = tops.findIndex((top) => top - (box.scrollTop - before) >= box.clientHeight);
  return {
    inView: below < 0 ? tops.length : below,
    canScroll: box.scrollTop + box.clientHeight < box.scrollHeight - 2,
  };
}
