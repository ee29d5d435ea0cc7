import browser, { type Tabs } from 'webextension-polyfill';
import { withoutFragment } from '../../../crawl/addresses.ts';
import { systemClock } from '../../../crawl/clock.ts';
import { type Driver, PageError, type Scroll, type Tab } from '../../../crawl/driver.ts';
import type { Snapshot } from '../../../crawl/snapshot.ts';
import type { Wrapper } from '../../../wrapper/index.ts';
import { askPage, UnreachableError } from '../../protocol/index.ts';
import { type Move, PRESS_EVENT, REQUEST_EVENT } from '../../protocol/moves.ts';
import { inject } from '../tabs.ts';
import { type Job, tabOf } from './job.ts';
import { openBeside } from './open-tab.ts';
import { assistRun } from './page-world.ts';

/** In milliseconds: for a page to answer a message, and for a tab that has stopped loading to be readable. */
const ANSWER_PATIENCE = 25_000;
const BLANK_PATIENCE = 3000;
const FRAGMENT_PATIENCE = 300;

/** A page that hangs, or shows a dialog, never answers. */
function inTime<Result>(work: Promise<Result>): Promise<Result> {
  const done = new AbortController();
  const late = systemClock.sleep(ANSWER_PATIENCE, done.signal).then(() => {
    throw new PageError('The page does not respond.');
  });
  return Promise.race([work, late]).finally(() => done.abort());
}

async function documentIn(tabId: number): Promise<number | undefined> {
  const asked = { target: { tabId }, func: () => performance.timeOrigin, injectImmediately: true };
  const [first] = await inTime(browser.scripting.executeScript(asked).catch(() => []));
  return first?.result as number | undefined;
}

/** Undefined while the tab holds no document that Limpet can read. */
async function survey(tabId: number, wrapper: Wrapper): Promise<Snapshot | undefined> {
  const isInjected = await inject(tabId).then(
    () => true,
    () => false,
  );
  return isInjected ? askPage(tabId, 'survey', { wrapper }).catch(unlessUnreachable) : undefined;
}

/** A page that is going away may not answer. */
const unlessUnreachable = (error: Error): Promise<undefined> =>
  error instanceof UnreachableError ? Promise.resolve(undefined) : Promise.reject(error);

/** One of the browser's tabs. */
abstract class BrowserTab implements Tab {
  /** A document that is on its way out, and does not count. */
  #left?: number;
  /** Why the next document comes, if it is the run's doing, and what that made of the last. */
  #expected?: 'load' | 'restore';
  #own?: { document: number; isReloaded: boolean };
  #blankSince?: number;

  constructor(protected readonly job: Job) {}

  protected abstract tab(): Promise<Tabs.Tab>;

  async load(address: string): Promise<void> {
    const { id, url = '' } = await this.tab();
    [this.#left, this.#expected, this.#blankSince] = [await documentIn(id as number), 'load', undefined];
    await browser.tabs.update(id, { url: address });
    // A change of fragment alone loads nothing.
    if (!address.includes('#') || withoutFragment(url) !== withoutFragment(address)) return;
    await this.job.sleep(FRAGMENT_PATIENCE);
    await browser.tabs.reload(id);
  }

  async look(wrapper: Wrapper): Promise<Snapshot | undefined> {
    const { id, status, discarded, url } = await this.tab();
    if (discarded) {
      // Firefox reloads a discarded tab as a blank page.
      this.#expected = 'restore';
      return void (await browser.tabs.update(id, { url }));
    }
    const snapshot = await inTime(survey(id as number, wrapper));
    if (snapshot?.live && snapshot.live.document !== this.#left && this.job.allows(snapshot.url)) {
      const { live } = snapshot;
      if (this.#expected) this.#own = { document: live.document, isReloaded: this.#expected === 'restore' };
      this.#expected = this.#blankSince = undefined;
      const { isReloaded } = live.document === this.#own?.document ? this.#own : live;
      return { ...snapshot, live: { ...live, isReloaded, isLeaving: live.isLeaving && status === 'loading' } };
    }
    this.#blankSince = status === 'loading' ? undefined : (this.#blankSince ?? Date.now());
    if (Date.now() - (this.#blankSince ?? Infinity) < BLANK_PATIENCE) return undefined;
    this.#blankSince = undefined;
    // A tab shows its address only while Limpet has access to it, and the browser's own error page cannot be read.
    if (!snapshot && url && this.job.allows(url))
      throw new PageError('The page did not load.', { address: url, isTransient: true });
    throw new PageError('It is not a web page, or is on a site that this run may not read.');
  }
}

class ListTab extends BrowserTab {
  protected tab(): Promise<Tabs.Tab> {
    return this.job.listTab();
  }

  async press(path: string): Promise<void> {
    await this.#move({ press: path });
  }

  async scroll(scroll: Scroll, records: string[]): Promise<number> {
    return (await this.#move({ scroll, records })) ?? records.length;
  }

  async #move(move: Move): Promise<number | undefined> {
    const { tabs, wrapper } = this.job.run;
    const target = { tabId: tabs.list, allFrames: true };
    const args = [PRESS_EVENT, REQUEST_EVENT];
    await inTime(
      browser.scripting
        .executeScript({ target, world: 'MAIN', func: assistRun, args, injectImmediately: true })
        .catch(() => {}),
    );
    return inTime(askPage(tabs.list, 'move', { wrapper, move })).catch(unlessUnreachable);
  }
}

/** Detail pages load in a tab of their own, so that their scripts run and the list keeps its place. */
class DetailTab extends BrowserTab {
  /** The browser closes a new tab whose address turns out to be a download. */
  protected async tab(): Promise<Tabs.Tab> {
    return (
      (await tabOf(this.job.run.tabs.detail)) ?? Promise.reject(new PageError('Its tab closed before it was read.'))
    );
  }

  /** A tab that is gone, or whose page hangs, makes way for a new one. */
  override load(address: string): Promise<void> {
    return super.load(address).catch(async () => {
      const { job } = this;
      const list = await job.listTab();
      await closeDetailTab(job.run.tabs.detail);
      const detail = await openBeside(list, address, false);
      await job.keep({ tabs: { ...job.run.tabs, detail } });
      await browser.tabs.update(detail, { muted: true }).catch(() => {});
    });
  }
}

export async function closeDetailTab(id: number | undefined): Promise<void> {
  if (id !== undefined) await browser.tabs.remove(id).catch(() => {});
}

/** Reads a list in the user's own tab. */
export const driverFor = (job: Job): Driver => ({
  list: new ListTab(job),
  details: [new DetailTab(job)],
  allows: (address) => job.allows(address),
});
