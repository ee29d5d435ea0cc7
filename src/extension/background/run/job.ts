import browser, { type Tabs } from 'webextension-polyfill';
import { type Clock, systemClock } from '../../../crawl/clock.ts';
import { RunEnd } from '../../../crawl/ending.ts';
import type { Collection } from '../../protocol/runs.ts';
import { keepRun, type Row } from './shelves.ts';

/** The browser stops a worker that makes no call for 30 seconds. */
const LONGEST_NAP = 5000;
const ACCESS_PATIENCE = 120_000;
const MOMENT = 250;

/** Waits for the answer to the browser's prompt, which may have closed the popup that asked. */
export async function isGranted(origins: string[], signal?: AbortSignal): Promise<boolean> {
  for (const end = Date.now() + ACCESS_PATIENCE; Date.now() < end; await systemClock.sleep(MOMENT, signal)) {
    if (await browser.permissions.contains({ origins })) return true;
  }
  return false;
}

/** Chromium gives a tab a new id when it discards it. The event wakes the worker, so memory is enough. */
const replacements = new Map<number, number>();
export const noteReplacedTab = (added: number, removed: number): void => void replacements.set(removed, added);

export const tabOf = async (id: number | undefined): Promise<Tabs.Tab | undefined> =>
  id === undefined ? undefined : browser.tabs.get(id).catch(() => undefined);

const hostOf = (address: string): string | undefined =>
  /^https?:/.test(address) ? URL.parse(address)?.hostname.replace(/^www\./, '') : undefined;

/** A run while this worker drives it. As its clock, it keeps the worker awake and notices a loss of tab or access. */
export class Job implements Clock {
  constructor(public run: Collection) {}

  now = (): number => Date.now();

  async sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
    const end = Date.now() + milliseconds;
    do {
      await systemClock.sleep(Math.min(end - Date.now(), LONGEST_NAP), signal);
      if (!(await browser.permissions.contains({ origins: this.run.sites }))) throw new RunEnd('denied');
      await this.listTab();
    } while (Date.now() < end);
  }

  /** Stores a change to the run, and in the same step whatever it has just read. */
  async keep(change: Partial<Collection>, row?: Row): Promise<void> {
    const run = { ...this.run, ...change };
    await keepRun(run, row);
    this.run = run;
  }

  allows(address: string): boolean {
    return this.run.sites.some((site) => hostOf(site) === hostOf(address));
  }

  async listTab(): Promise<Tabs.Tab> {
    const { tabs } = this.run;
    const tab = await tabOf(tabs.list);
    if (tab) return tab;
    await systemClock.sleep(MOMENT);
    const list = replacements.get(tabs.list);
    if (list === undefined) throw new RunEnd('closed');
    await this.keep({ tabs: { ...tabs, list } });
    return this.listTab();
  }
}
