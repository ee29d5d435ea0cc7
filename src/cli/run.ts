import { ENDINGS } from '../crawl/ending.ts';
import { CUT_OFF, type Reading } from '../export/index.ts';
import { count } from '../text/phrases.ts';
import { type Extraction, NEXT_SLOT, type Wrapper } from '../wrapper/index.ts';
import type { RunOptions } from './options.ts';
import { readBatch } from './reading/batch.ts';
import { type RunEnd, readFollowing } from './reading/follow.ts';
import { type Failure, OTHER_KIND } from './reading/inputs.ts';
import { Pages } from './reading/pages.ts';
import { type Health, Tally } from './tally.ts';
import { progress, say } from './terminal.ts';

/** One run of a wrapper over inputs, which `extract` and `check` share. It reports trouble as it comes. */
export class Run {
  readonly pages: Pages;
  readonly main: Tally;
  readonly detail: Tally | undefined;
  readonly failures: Failure[] = [];
  readonly ends: (RunEnd & { reason: string; drift: boolean })[] = [];
  interrupted = false;
  private readonly detailsSeen = new Set<string>();
  private readonly wrapper: Wrapper;
  private readonly options: RunOptions;

  constructor(wrapper: Wrapper, options: RunOptions) {
    this.wrapper = wrapper;
    this.options = options;
    this.pages = new Pages(options);
    this.main = new Tally(wrapper);
    this.detail = wrapper.detail && new Tally(wrapper.detail.wrapper);
  }

  /** Yields each page that was read. Ctrl-C ends it early, so that what was read can be kept. */
  async *read(inputs: string[]): AsyncGenerator<Reading> {
    const events = (this.options.follow ? readFollowing : readBatch)(this.wrapper, inputs, this.pages, this.options);
    let wake: (() => void) | undefined;
    const interrupt = (): void => {
      this.interrupted = true;
      wake?.();
    };
    process.once('SIGINT', interrupt);
    while (!this.interrupted) {
      const event = await new Promise<Reading | Failure | RunEnd | undefined>((resolve, reject) => {
        wake = () => resolve(undefined);
        events.next().then(({ value }) => resolve(value), reject);
      });
      if (!event) break;
      if ('error' in event) this.fail(event);
      else if ('ending' in event) this.end(event);
      else {
        this.add(this.main, event.source, event.extraction);
        yield event;
        this.addDetails(event.details);
        progress(`${count(this.main.pages, 'page')}, ${count(this.main.records, 'record')}…`);
      }
    }
    process.off('SIGINT', interrupt);
  }

  addDetails(details: Reading['details'] = {}): void {
    for (const [source, detail] of Object.entries(details)) {
      if (!this.detail || this.detailsSeen.has(source)) continue;
      this.detailsSeen.add(source);
      if ('error' in detail) this.fail({ source, error: detail.error });
      else this.add(this.detail, source, detail);
    }
  }

  /** Each slot's health. When Next was followed, the run's ending tells more of a missing one than the pages do. */
  health(): (Health & { detail: boolean })[] {
    const endedWell = this.ends.length > 0 && this.ends.every(({ drift }) => !drift);
    const main = this.main
      .health()
      .filter(({ name, status }) => !(endedWell && name === NEXT_SLOT && status === 'missing'));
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

  summary(): string {
    const details = this.detail?.pages ? ` and ${count(this.detail.pages, 'detail page')}` : '';
    const failed = this.failures.length ? `; ${count(this.failures.length, 'page')} failed` : '';
    const stopped = this.interrupted ? 'Stopped after ' : '';
    return `${stopped}${count(this.main.records, 'record')} from ${count(this.main.pages, 'page')}${details}${failed}.`;
  }

  private add(tally: Tally, source: string, extraction: Extraction): void {
    if (extraction.page === 'other') this.fail({ source, error: OTHER_KIND });
    else tally.add(source, extraction);
    if (extraction.list?.isCutOff) this.fail({ source, error: CUT_OFF });
  }

  private fail(failure: Failure): void {
    this.failures.push(failure);
    say(`${failure.source}: ${failure.error}`);
  }

  private end(end: RunEnd): void {
    const { complete, reason } = ENDINGS[end.ending];
    const wasAskedFor = end.ending === 'limit' && this.options.maxPages !== undefined;
    this.ends.push({ ...end, reason, drift: !complete && !wasAskedFor });
    say(`${end.source}: Paging ended after ${count(end.pages, 'page')} because ${reason}.`);
  }
}
