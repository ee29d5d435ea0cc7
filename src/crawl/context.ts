import type { Reading } from '../export/tables/reading.ts';
import type { Wrapper } from '../wrapper/index.ts';
import { siteOf } from './addresses.ts';
import { backoffBefore, type Clock, systemClock } from './clock.ts';
import type { Driver } from './driver.ts';
import { type Progress, passingStore, type RunStore } from './store.ts';

/** Something that the user should know while a run goes on. */
export interface Note {
  kind: 'retry' | 'resume' | 'hidden';
  text: string;
}

export interface CollectOptions {
  /** Where each list begins. */
  urls: string[];
  /** The most list pages to read, besides those in the store. */
  maxPages?: number;
  /** Seconds to wait before each page. */
  delay?: number;
  /** Seconds that a page in a browser may take to answer a press or a scroll. The run's other waits keep in proportion. */
  patience?: number;
  /** How often a page in doubt is tried again. */
  retries?: number;
  store?: RunStore;
  clock?: Clock;
  /** Ends the run as `stopped`. */
  signal?: AbortSignal;
  /**
   * `open`: the list's tab already shows a page, which is not loaded again if it is the right one. `running`: it is as
   * this same run left it a moment ago, when its process was stopped, and may be in the middle of a move.
   */
  tab?: 'open' | 'running';
  /** Gets each page's new records with their detail pages, those in the store first. `row` counts the rows before them. */
  onPage?(reading: Reading, row: number): Promise<void> | void;
  onNote?(note: Note): Promise<void> | void;
}

export const DEFAULT_MAX_PAGES = 1000;
const DEFAULT_PATIENCE = 10;

/** In milliseconds. */
const patienceOf = (seconds: number) => ({
  /** Records have settled when two looks this far apart agree. */
  look: Math.min(seconds * 30, 300),
  /** For the rest of a page that has come but lacks something. */
  short: seconds * 300,
  /** For a page to answer a press or a scroll. */
  long: seconds * 1000,
  /** For either, while the page shows that it is busy. */
  busy: seconds * 2000,
  load: Math.max(seconds * 2000, 45_000),
});

/** What the parts of one run share. */
export class RunContext {
  readonly wrapper: Wrapper;
  readonly driver: Driver;
  readonly options: CollectOptions;
  readonly store: RunStore;
  readonly clock: Clock;
  readonly patience: ReturnType<typeof patienceOf>;
  readonly progress: Progress = { pages: 0, rows: 0, repeats: 0, details: { due: 0, read: 0, failed: 0 } };
  readonly #sites: Set<string | undefined>;

  constructor(wrapper: Wrapper, driver: Driver, options: CollectOptions) {
    this.wrapper = wrapper;
    this.driver = driver;
    this.options = options;
    this.store = options.store ?? passingStore();
    this.clock = options.clock ?? systemClock;
    this.#sites = new Set([...options.urls, wrapper.detail?.wrapper.url].map(siteOf));
    this.patience = patienceOf(options.patience ?? DEFAULT_PATIENCE);
  }

  get retries(): number {
    return this.options.retries ?? 3;
  }

  allows(address: string): boolean {
    return this.driver.allows?.(address) ?? (siteOf(address) !== undefined && this.#sites.has(siteOf(address)));
  }

  /** The site that a start redirects to is the run's own as well. */
  addSite(address: string): void {
    this.#sites.add(siteOf(address));
  }

  sleep(milliseconds: number): Promise<void> {
    return this.clock.sleep(milliseconds, this.options.signal);
  }

  /** The polite wait before a request. */
  async pace(): Promise<void> {
    this.options.signal?.throwIfAborted();
    const { delay = 1 } = this.options;
    if (delay) await this.sleep(delay * 1000);
  }

  /** The wait before a retry. The user is told of it if it has a cause. */
  async backOff(retry: number, cause?: string): Promise<void> {
    if (cause) await this.options.onNote?.({ kind: 'retry', text: `${cause} Trying again.` });
    await this.sleep(Math.max(backoffBefore(retry), (this.options.delay ?? 1) * 1000));
  }
}
