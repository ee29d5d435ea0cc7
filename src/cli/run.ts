import { constants } from 'node:os';
import { unlessAborted } from '../crawl/clock.ts';
import type { Outcome } from '../crawl/collect.ts';
import { digest } from '../crawl/digest.ts';
import { ENDINGS, type End, explain } from '../crawl/ending.ts';
import { isNumbered } from '../crawl/next.ts';
import { describeRepeats } from '../crawl/report.ts';
import { isLabelledPage, shrinkageOf } from '../crawl/shrinkage.ts';
import { passingStore, type RunStore } from '../crawl/store.ts';
import { CUT_OFF, type Reading } from '../export/index.ts';
import { count } from '../text/phrases.ts';
import { type Extraction, NEXT_SLOT, type Wrapper } from '../wrapper/index.ts';
import type { RunOptions } from './options.ts';
import { readBatch } from './reading/batch.ts';
import { follow } from './reading/follow.ts';
import type { Input } from './reading/inputs.ts';
import { expandInputs, type Failure, isUrl, nameOf, OTHER_KIND } from './reading/inputs.ts';
import type { Pages } from './reading/pages.ts';
import { type Health, Tally } from './tally.ts';
import { outputClosed, progress, say } from './terminal.ts';

/** How the paging from one input ended. */
export interface PagingEnd extends End {
  source: string;
  pages: number;
  reason: string;
  drift: boolean;
}

/** `row` counts the rows before the reading's. */
type Reader = (reading: Reading, row: number) => Promise<void> | void;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** One run of a wrapper over inputs, which `extract` and `check` share. It reports trouble as it comes. */
export class Run {
  readonly main: Tally;
  readonly detail: Tally | undefined;
  readonly failures: Failure[] = [];
  readonly ends: PagingEnd[] = [];
  /** The exit status for the signal that stopped it, if one did. */
  interrupted?: number;
  repeats = 0;
  /** How many of the failures are of detail pages. */
  failedDetails = 0;
  private readonly stop = new AbortController();
  private readonly detailsSeen = new Set<number>();
  private hasReadLabelledPage = false;
  private readonly pages: Pages;
  private readonly wrapper: Wrapper;
  private readonly options: RunOptions;

  constructor(wrapper: Wrapper, pages: Pages, options: RunOptions) {
    this.wrapper = wrapper;
    this.options = options;
    this.pages = pages;
    pages.expect(wrapper);
    this.main = new Tally(wrapper);
    this.detail = wrapper.detail && new Tally(wrapper.detail.wrapper);
  }

  /** Gives the reader each page. A signal or a closed pipe ends it early, so that what was read can be kept. */
  async read(inputs: Input[], reader: Reader, storeFor?: (input: string) => RunStore): Promise<void> {
    const interrupt = (name: (typeof STOP_SIGNALS)[number]): void => {
      this.interrupted = 128 + constants.signals[name];
      this.stop.abort();
    };
    for (const name of STOP_SIGNALS) process.once(name, interrupt);
    const leave = (): void => this.stop.abort();
    outputClosed.addEventListener('abort', leave);
    const onPage = async (reading: Reading): Promise<void> => {
      const row = this.main.records;
      this.add(this.main, reading.source, reading.extraction, this.shrinkageIn(reading));
      this.addDetails(reading.details);
      await reader(reading, row);
      progress(`${count(this.main.pages, 'page')}, ${count(this.main.records, 'record')}…`);
    };
    const shared = passingStore();
    await (this.options.follow
      ? this.followEach(inputs, onPage, storeFor ?? (() => shared))
      : this.readEach(inputs, onPage));
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
    outputClosed.removeEventListener('abort', leave);
  }

  addDetails(details: Reading['details'] = {}): void {
    const failures = this.failures.length;
    for (const [source, detail] of Object.entries(details)) {
      if (!this.detail || this.detailsSeen.has(digest(source))) continue;
      this.detailsSeen.add(digest(source));
      if ('error' in detail) this.fail({ source, error: detail.error });
      else this.add(this.detail, source, detail);
    }
    this.failedDetails += this.failures.length - failures;
  }

  /** Each slot's health. When Next was followed, the run's ending tells more of a missing one than the pages do. */
  health(): (Health & { detail: boolean })[] {
    const endedWell = this.ends.length > 0 && this.ends.every(({ drift }) => !drift);
    const main = this.main
      .health()
      .filter(
        ({ name, status }) => !(endedWell && name === NEXT_SLOT && (status === 'missing' || isNumbered(this.wrapper))),
      );
    const detail = this.detail?.health().filter(({ name }) => name !== NEXT_SLOT) ?? [];
    return [
      ...main.map((health) => ({ ...health, detail: false })),
      ...detail.map((health) => ({ ...health, detail: true })),
    ];
  }

  /** Whether an input failed, paging broke off or there were no records. */
  isIncomplete(): boolean {
    return this.failures.length > 0 || this.main.records === 0 || this.ends.some(({ drift }) => drift);
  }

  /** Whether rows are missing, or most of their detail pages. A few dead links are part of any site. */
  isCutShort(): boolean {
    const lacksRows = this.failures.length > this.failedDetails || this.ends.some(({ drift }) => drift);
    return this.stop.signal.aborted || lacksRows || this.failedDetails > (this.detail?.pages ?? 0);
  }

  /** Why the rows may not be all that there are, in words that follow "since". */
  gap(): string | undefined {
    if (this.stop.signal.aborted) return 'the run was stopped';
    if (this.failures.length > this.failedDetails) return 'a page failed';
    if (this.ends.some(({ ending }) => !ENDINGS[ending].complete)) return 'paging did not reach the last page';
    return this.main.isListInDoubt || !this.main.records ? 'the list may lack records' : undefined;
  }

  summary(): string {
    const details = this.detail?.pages ? ` and ${count(this.detail.pages, 'detail page')}` : '';
    const failed = this.failures.length ? `; ${count(this.failures.length, 'page')} failed` : '';
    const stopped = this.stop.signal.aborted ? 'Stopped after ' : '';
    const read = `${count(this.main.records, 'record')} from ${count(this.main.pages, 'page')}`;
    return `${stopped}${read}${details}${describeRepeats(this.repeats)}${failed}.`;
  }

  private async readEach(inputs: Input[], onPage: (reading: Reading) => Promise<void>): Promise<void> {
    const { signal } = this.stop;
    const events = readBatch(this.wrapper, inputs, this.pages, this.options);
    while (!signal.aborted) {
      const next = await unlessAborted(events.next(), signal).catch((error) =>
        signal.aborted ? undefined : Promise.reject(error),
      );
      if (!next || next.done) return;
      if ('error' in next.value) this.fail(next.value);
      else await onPage(next.value);
    }
  }

  private async followEach(
    inputs: Input[],
    onPage: (reading: Reading) => Promise<void>,
    storeFor: (input: string) => RunStore,
  ): Promise<void> {
    const { signal } = this.stop;
    // One list may lead through later inputs, as the first page of a range does.
    const passed = new Set<number>();
    const noting = (reading: Reading): Promise<void> => {
      passed.add(digest(reading.source));
      return onPage(reading);
    };
    for await (const input of expandInputs(inputs, this.pages.takesJson)) {
      if (typeof input !== 'string') this.fail(input);
      else if (!passed.has(digest(nameOf(input)))) {
        const hooks = { store: storeFor(nameOf(input)), signal, onPage: noting };
        this.end(nameOf(input), await follow(this.wrapper, input, this.pages, this.options, hooks));
      }
      if (signal.aborted) return;
    }
  }

  /** Later records from the same address are the rest of a list that pages in place. */
  private shrinkageIn({ source, extraction }: Reading): string | undefined {
    const address = isUrl(source) ? source : this.options.url;
    if (this.hasReadLabelledPage || !isLabelledPage(this.wrapper, address)) return undefined;
    this.hasReadLabelledPage = true;
    return shrinkageOf(this.wrapper, address, extraction);
  }

  private add(tally: Tally, source: string, extraction: Extraction, doubt?: string): void {
    if (extraction.page === 'other') this.fail({ source, error: OTHER_KIND });
    else tally.add(source, extraction, doubt);
    if (extraction.list?.isCutOff) this.fail({ source, error: CUT_OFF });
  }

  private fail(failure: Failure): void {
    this.failures.push(failure);
    say(`${failure.source}: ${failure.error}`);
  }

  private end(source: string, { ending, cause, pages, repeats, complete }: Outcome): void {
    this.repeats += repeats;
    if (ending === 'stopped' || (complete && !this.wrapper.paging)) return;
    if (ending === 'unreadable' && !pages) {
      if (this.failures.at(-1)?.source !== source) this.fail({ source, error: cause ?? '' });
      return;
    }
    const wasAskedFor = ending === 'limit' && this.options.maxPages !== undefined;
    this.ends.push({ source, pages, ending, reason: ENDINGS[ending].reason, cause, drift: !complete && !wasAskedFor });
    say(`${source}: Paging ended after ${count(pages, 'page')} because ${explain({ ending, cause })}`);
  }
}
