import browser from 'webextension-polyfill';
import type { Ending } from '../../../crawl/index.ts';
import type { Collection } from '../../protocol/runs.ts';
import type { WriteTables } from '../database.ts';
import { keepRun } from './store.ts';

/** Thrown to end a run from wherever it stands. */
export class RunEnd extends Error {
  constructor(
    readonly ending: Ending,
    cause = '',
  ) {
    super(cause);
  }
}

/** The browser stops a worker that makes no call for 30 seconds. */
const LONGEST_NAP = 5000;

export function nap(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort, { once: true });
    setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve();
    }, milliseconds);
  });
}

const ACCESS_PATIENCE = 120_000;

/** Waits for the answer to the browser's prompt, which may have closed the popup that asked. */
export async function isGranted(origins: string[], signal?: AbortSignal): Promise<boolean> {
  for (const end = Date.now() + ACCESS_PATIENCE; Date.now() < end; await nap(250, signal)) {
    if (await browser.permissions.contains({ origins })) return true;
  }
  return false;
}

const hostOf = (address: string): string | undefined =>
  /^https?:/.test(address) ? URL.parse(address)?.hostname.replace(/^www\./, '') : undefined;

/** A run while this worker drives it. */
export class Job {
  constructor(
    public run: Collection,
    readonly signal: AbortSignal,
  ) {}

  async keep(change: Partial<Collection>, more?: (tables: WriteTables) => Promise<unknown>): Promise<void> {
    const run = { ...this.run, ...change };
    await keepRun(run, more);
    this.run = run;
  }

  allows(address: string): boolean {
    return this.run.sites.some((site) => hostOf(site) === hostOf(address));
  }

  /** The polite delay before a request. */
  async pace(): Promise<void> {
    const end = Date.now() + this.run.delay * 1000;
    do {
      await nap(Math.min(end - Date.now(), LONGEST_NAP), this.signal);
      if (!(await browser.permissions.contains({ origins: this.run.sites }))) throw new RunEnd('denied');
      if (!(await browser.tabs.get(this.run.tabs.list).catch(() => false))) throw new RunEnd('closed');
    } while (Date.now() < end);
  }
}
