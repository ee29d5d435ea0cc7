import type { Reading } from '../export/tables/reading.ts';
import type { Wrapper } from '../wrapper/index.ts';
import { withoutFragment } from './addresses.ts';
import { unlessAborted } from './clock.ts';
import { type CollectOptions, DEFAULT_MAX_PAGES, RunContext } from './context.ts';
import { DetailPages } from './details.ts';
import { type Driver, PageError, type Tab } from './driver.ts';
import { ENDINGS, type End, type Ending, RunEnd } from './ending.ts';
import { LatePictures } from './pictures.ts';
import type { Batch, Progress } from './store.ts';
import { type Course, Walk } from './walk.ts';

/** How a run went. With several lists, its ending is that of the first that is incomplete. */
export interface Outcome extends Progress, End {
  /** Every list was read to its end. Detail pages may still have failed. */
  complete: boolean;
}

/** These end the whole run, and not just one of its lists. */
const FINAL: Ending[] = ['limit', 'stopped', 'closed', 'denied', 'left'];

/** A tab that gives way to Stop, and whose every other error is that of a page. */
function guarded(tab: Tab, signal: AbortSignal): Tab {
  function guard<Args extends unknown[], Result>(call: (...args: Args) => Promise<Result>) {
    return async (...args: Args): Promise<Result> => {
      signal.throwIfAborted();
      return unlessAborted(call.apply(tab, args), signal).catch((error) => {
        throw error instanceof RunEnd ? error : new PageError(error.message);
      });
    };
  }
  const { load, look, press, scroll } = tab;
  return { load: guard(load), look: guard(look), press: press && guard(press), scroll: scroll && guard(scroll) };
}

class Collector implements Course {
  readonly pictures: LatePictures;
  readonly #run: RunContext;
  readonly #details: DetailPages;
  /** By their start. A list that has been read to its end has none. */
  readonly #walks = new Map<string, Walk | undefined>();
  /** The addresses of the list pages. One list may lead through the starts of others. */
  readonly #read = new Set<string>();
  #storedPages = 0;
  #shownRows = 0;

  constructor(run: RunContext) {
    this.#run = run;
    this.#details = new DetailPages(run, this.#read);
    this.pictures = new LatePictures(run);
  }

  isAtLimit(): boolean {
    const { progress, options } = this.#run;
    return progress.pages - this.#storedPages >= (options.maxPages ?? DEFAULT_MAX_PAGES);
  }

  async add(batch: Batch): Promise<void> {
    this.#count(batch);
    await this.#run.store.addBatch(batch, this.#run.progress);
    await this.show(batch);
  }

  /** Reads the page's detail pages. If the run ends meanwhile, its rows are still given. */
  async show({ source, extraction }: Reading): Promise<void> {
    const { options } = this.#run;
    const reading = { source, extraction };
    try {
      await this.#details.fill(reading);
    } finally {
      await options.onPage?.(reading, this.#shownRows);
      this.#shownRows += extraction.records.length;
    }
  }

  async toEnd(): Promise<End> {
    const { store, options, progress } = this.#run;
    for await (const batch of store.batches()) {
      this.#count(batch);
      this.#walkOf(batch.start)?.restore(batch);
      if (batch.isLast) this.#walks.set(batch.start, undefined);
    }
    this.#storedPages = progress.pages;
    let end: End | undefined;
    for await (const batch of store.batches()) {
      await this.show(batch).catch((error) => {
        if (!(error instanceof RunEnd)) throw error;
        end ??= { ending: error.ending };
      });
    }
    return end ?? this.#walkAll(options.urls);
  }

  async #walkAll(starts: string[]): Promise<End> {
    let { tab } = this.#run.options;
    let worst: End = { ending: 'last' };
    let isFirst = true;
    for (const start of starts) {
      const walk = this.#read.has(withoutFragment(start)) && !this.#walks.has(start) ? undefined : this.#walkOf(start);
      if (!walk) continue;
      const end: End = this.isAtLimit() ? { ending: 'limit' } : await walk.toEnd(tab, isFirst);
      this.#walks.set(start, undefined);
      [tab, isFirst] = [undefined, false];
      const isComplete = ENDINGS[worst.ending].complete;
      const cause =
        starts.length > 1 && !ENDINGS[end.ending].complete
          ? `That was from ${start}. ${end.cause ?? ''}`.trim()
          : end.cause;
      if (FINAL.includes(end.ending)) return isComplete || end.ending !== 'limit' ? end : worst;
      if (isComplete) worst = { ending: end.ending, cause };
    }
    return worst;
  }

  #walkOf(start: string): Walk | undefined {
    if (!this.#walks.has(start)) this.#walks.set(start, new Walk(this.#run, start, this));
    return this.#walks.get(start);
  }

  #count({ extraction, visit, repeats }: Batch): void {
    const { progress } = this.#run;
    progress.pages += Number(Boolean(visit));
    progress.rows += extraction.records.length;
    progress.repeats += repeats;
    if (visit) this.#read.add(visit.address);
    this.#details.expect(extraction);
  }
}

/**
 * Reads lists to their end, with the page behind each record. A run is complete only on evidence of the end. Anything
 * else is tried again, and then reported with its cause.
 */
export async function collect(wrapper: Wrapper, driver: Driver, options: CollectOptions): Promise<Outcome> {
  const stop = new AbortController();
  const onAbort = (): void => stop.abort(new RunEnd('stopped'));
  if (options.signal?.aborted) onAbort();
  options.signal?.addEventListener('abort', onAbort);
  const own = {
    ...driver,
    list: guarded(driver.list, stop.signal),
    details: driver.details.map((tab) => guarded(tab, stop.signal)),
  };
  const run = new RunContext(wrapper, own, { ...options, signal: stop.signal });
  try {
    const end = await new Collector(run).toEnd();
    return { ...run.progress, ...end, complete: ENDINGS[end.ending].complete };
  } finally {
    options.signal?.removeEventListener('abort', onAbort);
  }
}
