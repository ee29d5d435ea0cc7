import type { Reading } from '../export/tables/reading.ts';
import { withoutFragment } from './addresses.ts';
import type { CollectOptions, RunContext } from './context.ts';
import { ENDINGS, type End, isReadable, RunEnd } from './ending.ts';
import type { Visit } from './history.ts';
import { Judge, type Verdict } from './judge.ts';
import { Mover } from './mover.ts';
import type { LatePictures } from './pictures.ts';
import { goBack, placeInTab } from './resume.ts';
import { isSameDocument } from './snapshot.ts';
import type { Batch } from './store.ts';

/** What the walks of one run share. */
export interface Course {
  pictures: LatePictures;
  isAtLimit(): boolean;
  add(batch: Batch): Promise<void>;
  /** A page that gave no records, or not all. It is not stored, so a resumed run reads it again. */
  show(reading: Reading): Promise<void>;
}

/** A Next that only reloads the page must not be taken for the user's reloads for ever. */
const MOST_RELOADS = 3;
const HIDDEN = 'Waiting for its tab to be in front, since a hidden page cannot be scrolled.';

/** Takes a tab through one list:  arrive ─► store the new records ─► delay ─► look again ─► move ─► arrive … */
export class Walk {
  readonly #run: RunContext;
  readonly #start: string;
  readonly #course: Course;
  readonly #judge: Judge;
  readonly #mover: Mover;
  #pages = 0;
  #reloads = 0;

  constructor(run: RunContext, start: string, course: Course) {
    this.#run = run;
    this.#start = start;
    this.#course = course;
    this.#judge = new Judge(run.wrapper);
    this.#mover = new Mover(run, this.#judge);
  }

  restore({ visit, entry, extraction }: Batch): void {
    const { history, ledger, extras } = this.#judge;
    if (visit) history.add(visit, ledger.rows);
    ledger.restore(entry);
    extras.add(extraction);
    this.#pages += Number(Boolean(visit));
  }

  /** `tab` says what the tab shows, as in the run's options. */
  async toEnd(tab: CollectOptions['tab'], isFirst: boolean): Promise<End> {
    const { history } = this.#judge;
    let end: End;
    try {
      if (!isFirst) await this.#run.pace();
      end = await this.#walkFrom(await (history.length ? this.#resume(tab) : this.#begin(tab)));
    } catch (error) {
      if (!(error instanceof RunEnd)) throw error;
      end = { ending: error.ending, cause: error.message || undefined };
    }
    return history.gap && ENDINGS[end.ending].complete ? { ending: 'skipped', cause: history.gap } : end;
  }

  get #scrolls(): boolean {
    return this.#run.wrapper.paging?.kind === 'scroll';
  }

  async #begin(tab: CollectOptions['tab']): Promise<Verdict> {
    const shown = tab && (await this.#mover.look(false));
    const isThere = shown && withoutFragment(shown.snapshot.url) === withoutFragment(this.#start);
    return this.#fromTop(isThere ? shown : await this.#mover.load(this.#start));
  }

  async #resume(tab: CollectOptions['tab']): Promise<Verdict> {
    const inTab = tab && (await placeInTab(this.#judge, this.#mover, tab === 'running'));
    const text = `${inTab ? 'Going on from' : 'Going back to'} page ${this.#pages}, where the run stopped.`;
    if (tab !== 'running') await this.#run.options.onNote?.({ kind: 'resume', text });
    return inTab ?? this.#fromTop(await goBack(this.#judge, this.#mover));
  }

  /** Rows that are recycled are not in the page unless it is scrolled to them. */
  async #fromTop(here: Verdict): Promise<Verdict> {
    if (!this.#scrolls || !here.snapshot.live) return here;
    await this.#mover.scroll('top', here.snapshot);
    return this.#mover.look(false);
  }

  async #walkFrom(first: Verdict): Promise<End> {
    const { history, ledger } = this.#judge;
    this.#run.addSite(first.snapshot.url);
    for (let here = first; ; ) {
      if (here.move && !this.#run.allows(here.snapshot.url)) return { ending: 'elsewhere' };
      const [row, visit] = [ledger.rows, this.#judge.visitOf(here)];
      await this.#take(here, visit);
      const isAtLimit = here.way && this.#course.isAtLimit();
      const later = here.way && !isAtLimit ? await this.#beforeMove(here) : here;
      // A page that has not changed is still the one that the run is leaving.
      if (!here.isUnchanged || visit.isLoad) history.add(visit, row);
      if (isAtLimit) return { ending: 'limit' };
      if (later?.end) return later.end;
      const way = later?.way;
      if (typeof way === 'object' && way.address && !this.#run.allows(way.address)) return { ending: 'elsewhere' };
      const next = later && way && (await this.#mover.follow({ from: later, way }));
      const isReload = !next || (next.snapshot.live?.isReloaded && next.sorted.isRepeated && !next.isUnchanged);
      here = isReload ? await this.#afterReload() : next;
    }
  }

  async #afterReload(): Promise<Verdict> {
    if (this.#reloads++ >= MOST_RELOADS) throw new RunEnd('looped');
    return this.#fromTop(
      (await placeInTab(this.#judge, this.#mover, false)) ?? (await goBack(this.#judge, this.#mover)),
    );
  }

  /** Stores the records that are new. With no `visit`, they are latecomers to a page that is stored. */
  async #take(verdict: Verdict, visit?: Visit): Promise<void> {
    const judge = this.#judge;
    const { snapshot, sorted, end, isUnchanged, move } = verdict;
    const { source, extraction } = snapshot;
    if (!isReadable(extraction) || !extraction.records.length) {
      // What lies past the end of a list is not one of its pages.
      if (!move || end?.ending !== 'last')
        await this.#course.show({ source, extraction: judge.batchOf(snapshot, sorted) });
      return;
    }
    const { fresh, passed } = sorted;
    if (fresh.length) judge.barren = this.#reloads = 0;
    else if (visit) judge.barren = passed.length ? 0 : judge.barren + 1;
    const batch = judge.batchOf(await this.#course.pictures.load(snapshot, fresh), sorted);
    // Until the end, skipped rows wait for the next records to come with.
    const hasLastSkips = end && batch.list?.skipped;
    if (isUnchanged && snapshot.url === move?.from.snapshot.url && !hasLastSkips) return;
    const entry = judge.ledger.add(sorted);
    if (!fresh.length && !sorted.repeats && !hasLastSkips) return;
    judge.extras.add(batch);
    await this.#course.add({
      start: this.#start,
      source,
      extraction: batch,
      visit: fresh.length > passed.length ? visit : undefined,
      entry,
      repeats: sorted.repeats,
      isLast: end?.ending === 'last' && !visit?.gap && !judge.history.gap,
    });
  }

  /** Waits out the delay and looks again, since the page may have grown or been left meanwhile. Undefined after a reload. */
  async #beforeMove(earlier: Verdict): Promise<Verdict | undefined> {
    const before = earlier.snapshot;
    await this.#run.pace();
    if (!before.live) return earlier;
    const { length } = before.extraction.records;
    const look = () =>
      this.#mover.look(true, ({ snapshot, way }) =>
        snapshot.extraction.records.length < length || !way ? this.#run.patience.short : 0,
      );
    let now = await look();
    // The browser does not draw a hidden tab, so its page never learns that it was scrolled.
    if (this.#scrolls && now.snapshot.live?.isHidden)
      await this.#run.options.onNote?.({ kind: 'hidden', text: HIDDEN });
    while (this.#scrolls && now.snapshot.live?.isHidden) now = await look();

    const { snapshot, sorted } = now;
    const isReplaced = sorted.fresh.length === sorted.identities.length;
    if (sorted.content !== earlier.sorted.content) {
      const isElsewhere = withoutFragment(snapshot.url) !== withoutFragment(before.url);
      if (isElsewhere && isReplaced && !(this.#scrolls && isSameDocument(snapshot, before))) throw new RunEnd('left');
      if (!isSameDocument(snapshot, before)) return undefined;
    }
    // Without links, a record whose value ticks would pass for a new one.
    const hasGrown = this.#scrolls || sorted.identities.length > length || sorted.identities.some(({ links }) => links);
    if (hasGrown || !sorted.identities.length) await this.#take(now);
    return now;
  }
}
