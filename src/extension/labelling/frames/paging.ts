import { isNextDisabled, linksOf, nextAddress } from '../../../crawl/links.ts';
import { extractInSteps } from '../../../match/extract.ts';
import type { Page } from '../../../page/page.ts';
import { type Extraction, isDelivered, type Wrapper } from '../../../wrapper/index.ts';
import { type Move, PRESS_EVENT, type Sight } from '../../protocol/sight.ts';
import { isBusy } from '../busy.ts';
import { isElement, parentOf } from '../screen/tree.ts';
import { inSlices, type Stage } from '../stage.ts';
import { nodeAt } from './paths.ts';

/** Of the height in view, so that no row passes unseen. */
const SCROLL_STEP = 0.8;

function elementAt(page: Page, path: string | null | undefined): Element | undefined {
  const node = path ? nodeAt(page, path) : undefined;
  const shown = node && page.dom.domOf(node);
  return (shown && (isElement(shown) ? shown : parentOf(shown))) ?? undefined;
}

/** What a user would press for Next: the labelled element, or the one link or button in it. */
function controlOf(page: Page, { next }: Extraction): Element | undefined {
  const element = next && isDelivered(next) ? elementAt(page, next.path) : undefined;
  const inside = element?.querySelectorAll('a, button, input');
  return inside?.length === 1 ? inside[0] : element;
}

const isScript = (control: Element | undefined): boolean => control?.closest('a')?.protocol === 'javascript:';

function scrollerOf(record: Element | undefined): Element {
  const { scrollingElement, documentElement, body } = record?.ownerDocument ?? document;
  for (let at = record && parentOf(record); at && at !== documentElement; at = parentOf(at)) {
    const scrolls = at.scrollHeight > at.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(at).overflowY);
    // The body's overflow is the window's, unless the root has its own.
    if (scrolls && (at !== body || getComputedStyle(documentElement).overflowY !== 'visible')) return at;
  }
  return scrollingElement ?? documentElement;
}

const recordsOf = (page: Page, { list }: Extraction): Element[] =>
  list?.paths.flatMap(([path]) => elementAt(page, path) ?? []) ?? [];

/** Brings the lowest record to the top of the view, or goes on past it. */
function scrollOn(records: Element[]): void {
  const scroller = scrollerOf(records[0]);
  const top = scroller === scroller.ownerDocument.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  const lowest = records.reduce((most, record) => Math.max(most, record.getBoundingClientRect().top - top), 0);
  scroller.scrollBy({ top: lowest > 1 ? lowest : scroller.clientHeight * SCROLL_STEP, behavior: 'instant' });
}

function press(control: Element): void {
  const link = control.closest('a');
  if (link && isScript(control)) link.dispatchEvent(new Event(PRESS_EVENT));
  else if (link?.target === '_blank') link.ownerDocument.location.assign(link.href);
  else {
    const init = { bubbles: true, cancelable: true, composed: true };
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
      control.dispatchEvent(type.startsWith('pointer') ? new PointerEvent(type, init) : new MouseEvent(type, init));
    }
  }
}

/** Undefined while the document is still being parsed. */
export async function survey(stage: Stage, wrapper: Wrapper): Promise<Sight | undefined> {
  if (document.readyState === 'loading') return undefined;
  const page = await stage.read();
  const extraction = await inSlices(extractInSteps(wrapper, page));
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const { scrollTop, clientHeight, scrollHeight } = scrollerOf(elementAt(page, extraction.list?.paths[0]?.[0]));
  return {
    url: location.href,
    document: performance.timeOrigin,
    isReloaded: load?.type === 'reload',
    isLoaded: document.readyState === 'complete',
    status: load?.responseStatus ?? 0,
    isBusy: isBusy(),
    isHidden: document.hidden,
    canScroll: scrollTop + clientHeight < scrollHeight - 2,
    extraction,
    next: {
      address: nextAddress(page, extraction),
      isDisabled: isNextDisabled(page, extraction),
      isScript: isScript(controlOf(page, extraction)),
    },
    links: extraction.next && !isDelivered(extraction.next) ? linksOf(page) : [],
  };
}

export async function makeMove(stage: Stage, wrapper: Wrapper, move: Move): Promise<void> {
  const page = await stage.read();
  const extraction = await inSlices(extractInSteps(wrapper, page));
  const control = controlOf(page, extraction);
  if (move === 'scroll') scrollOn(recordsOf(page, extraction));
  else if (move === 'top') scrollerOf(recordsOf(page, extraction)[0]).scrollTo({ top: 0, behavior: 'instant' });
  else if (control) press(control);
}
