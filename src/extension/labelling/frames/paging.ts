import { scrollList } from '../../../crawl/in-page.ts';
import type { RequestLog } from '../../../crawl/requests.ts';
import { type Snapshot, snapshotOf } from '../../../crawl/snapshot.ts';
import { extractInSteps } from '../../../match/extract.ts';
import { hasEndTags } from '../../../page/cut-off.ts';
import type { Page, PageNode } from '../../../page/page.ts';
import type { Wrapper } from '../../../wrapper/index.ts';
import { type Move, PRESS_EVENT } from '../../protocol/moves.ts';
import { isBusy } from '../busy.ts';
import { isElement, parentOf } from '../screen/tree.ts';
import { inSlices, type Stage } from '../stage.ts';
import { nodeAt } from './paths.ts';
import { watchRequests } from './requests.ts';

/** In milliseconds. One picture or tracker can keep a page loading long after its records are there. */
const LOAD_PATIENCE = 3000;

let requests: RequestLog | undefined;
/** The page that the last snapshot's paths are of. */
let surveyed: Page | undefined;
let cutCheck: Promise<boolean> | undefined;

function elementOf(page: Page, node: PageNode | undefined): Element | undefined {
  const shown = node && page.dom.domOf(node);
  return (shown && (isElement(shown) ? shown : parentOf(shown))) ?? undefined;
}

const elementsAt = (page: Page, paths: string[]): Element[] =>
  paths.flatMap((path) => elementOf(page, nodeAt(page, path)) ?? []);

/** The browser completes a page that is cut off, so only its source tells, against that of the page before. */
async function isCutOff(): Promise<boolean> {
  const sourceAt = async (address: string) =>
    (await fetch(address, { cache: 'force-cache', mode: 'same-origin' })).text();
  const source = await sourceAt(location.href);
  // It may have come whole this time.
  if (hasEndTags(source))
    return (
      new DOMParser().parseFromString(source, 'text/html').querySelectorAll('a:not(noscript a)').length >
      document.querySelectorAll('a').length
    );
  return !document.referrer || hasEndTags(await sourceAt(document.referrer));
}

function press(control: Element): void {
  const link = control.closest('a');
  if (link?.protocol === 'javascript:') link.dispatchEvent(new Event(PRESS_EVENT));
  else if (link?.target === '_blank') link.ownerDocument.location.assign(link.href);
  else {
    const init = { bubbles: true, cancelable: true, composed: true };
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
      control.dispatchEvent(type.startsWith('pointer') ? new PointerEvent(type, init) : new MouseEvent(type, init));
    }
  }
}

/** Undefined while the document is still loading. */
export async function survey(stage: Stage, wrapper: Wrapper): Promise<Snapshot | undefined> {
  const { readyState } = document;
  if (readyState === 'loading' || (readyState !== 'complete' && performance.now() < LOAD_PATIENCE)) return undefined;
  requests ??= watchRequests();
  // Read first, so that a request's answer is never seen without the records that it brought.
  const [answers, wasBusy] = [requests.summary(), requests.isWaiting || isBusy()];
  const page = await stage.read();
  const extraction = await inSlices(extractInSteps(wrapper, page));
  surveyed = page;
  const isShown = (node: PageNode): boolean => {
    const element = elementOf(page, node);
    // A box with `display: contents` has no box of its own.
    return [element, element?.firstElementChild].some((each) => each?.checkVisibility({ visibilityProperty: true }));
  };
  const snapshot = snapshotOf(page, extraction, isShown);
  const isBare =
    wrapper.paging?.kind === 'next' && extraction.records.length > 0 && !snapshot.next && !snapshot.hasFooter;
  if (isBare) cutCheck ??= isCutOff().catch(() => false);
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    ...snapshot,
    isUnclosed: isBare && Boolean(await cutCheck),
    live: {
      document: performance.timeOrigin,
      isReloaded: load?.type === 'reload',
      // The background knows whether the tab is loading another.
      isLeaving: readyState === 'complete',
      status: load?.responseStatus ?? 0,
      isBusy: wasBusy,
      isHidden: document.hidden,
      canScroll: scrollList(elementsAt(page, extraction.list?.paths[0] ?? [])).canScroll,
      requests: answers,
    },
  };
}

/** Gives what a tab's `scroll` does. */
export async function makeMove(stage: Stage, move: Move): Promise<number> {
  const paths = 'press' in move ? [move.press] : move.records;
  const held = surveyed ? elementsAt(surveyed, paths) : [];
  // A script may have drawn them anew since.
  const elements =
    held.length && held.every(({ isConnected }) => isConnected) ? held : elementsAt(await stage.read(), paths);
  requests?.noteMove(Date.now());
  if ('scroll' in move) return scrollList(elements, move.scroll).inView;
  elements.forEach(press);
  return 0;
}
