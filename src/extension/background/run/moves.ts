import browser from 'webextension-polyfill';
import { askPage, UnreachableError } from '../../protocol/index.ts';
import { type Move, PRESS_EVENT } from '../../protocol/sight.ts';
import type { Job } from './job.ts';
import { inTime, type Look } from './looking.ts';

/** A `javascript:` link that an extension's script clicks is refused, so the page's own world must click it. */
function clickWhenAsked(type: string): void {
  const click = ({ target }: Event): void => (target as HTMLElement).click();
  window.addEventListener(type, click, { capture: true, once: true, signal: AbortSignal.timeout(30_000) });
}

/** Presses Next, or scrolls. */
export async function makeMove(job: Job, move: Move, look?: Look): Promise<void> {
  const { run, signal } = job;
  const tabId = run.tabs.list;
  if (move === 'press' && look?.next.isScript) {
    const target = { tabId, allFrames: true };
    await browser.scripting.executeScript({ target, world: 'MAIN', func: clickWhenAsked, args: [PRESS_EVENT] });
  }
  signal.throwIfAborted();
  await inTime(job, askPage(tabId, 'move', { wrapper: run.wrapper, move })).catch((error) => {
    // A page that goes away at the press may not answer.
    if (!(error instanceof UnreachableError)) throw error;
  });
}
