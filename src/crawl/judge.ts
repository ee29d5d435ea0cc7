import { quote } from '../text/phrases.ts';
import type { Extraction, Wrapper } from '../wrapper/index.ts';
import { sourceOf } from '../wrapper/index.ts';
import { withoutFragment } from './addresses.ts';
import type { Control } from './controls.ts';
import type { PageError } from './driver.ts';
import { type End, isReadable } from './ending.ts';
import { Extras } from './extras.ts';
import { type Given, History, type Visit } from './history.ts';
import { Ledger, type Sorted } from './ledger.ts';
import { isNumbered, Paging } from './next.ts';
import { pagesAhead } from './page-numbers.ts';
import { ListRequests } from './requests.ts';
import { withRecordsAt } from './seen.ts';
import { isSameDocument, type Snapshot } from './snapshot.ts';
import type { Total } from './statements.ts';

export type Way = Control | 'scroll';

/** A snapshot of a list, judged. It has either a way on or an end. */
export interface Verdict {
  snapshot: Snapshot;
  sorted: Sorted;
  paging: Paging;
  /** What brought it. */
  move?: Move;
  /** It shows the same records as the page that the run was leaving. */
  isUnchanged: boolean;
  way?: Way;
  end?: End;
  /** How many retries the end is worth. */
  retries: number;
}

/** The page that the run is leaving, and how. */
export interface Move {
  from: Verdict;
  way: Way;
}

/** A verdict before its way or its end is known. */
type Facts = Omit<Verdict, 'way' | 'end' | 'retries'>;
type Outcome = Pick<Verdict, 'way' | 'end'> & { retries?: number };

const ALL = Infinity;
/** Pages in a row that may hold only records that were seen, as after a list has slid a long way. */
const MOST_BARREN = 3;
/** Screens of whatever stands between the last record and the end of the page. */
const MOST_EMPTY_SCROLLS = 20;

/** The rules that say whether a list goes on, has ended, or has broken off. An end needs evidence. */
export class Judge {
  readonly history = new History();
  readonly ledger: Ledger;
  readonly extras = new Extras();
  readonly requests = new ListRequests();
  /** Moves since the last new record. */
  barren = 0;
  /** How many pages the run had read when it last went back. */
  pagesToPass = 0;
  /** The page has been seen at rest, so its signs of being busy mean something. */
  hasRested = false;
  readonly #wrapper: Wrapper;

  constructor(wrapper: Wrapper) {
    this.#wrapper = wrapper;
    this.ledger = new Ledger(wrapper);
  }

  /** `isSameView` says that the list has not been replaced since the ledger last saw it. */
  judge(snapshot: Snapshot, isSameView: boolean, move?: Move): Verdict {
    const sorted = this.ledger.sort(snapshot, isSameView);
    const paging = new Paging(snapshot, this.history, isNumbered(this.#wrapper));
    const isUnchanged = sorted.content === move?.from.sorted.content && !sorted.fresh.length;
    const verdict = {
      snapshot,
      sorted,
      paging,
      // Without the move before it, or each verdict would hold on to all the earlier ones.
      move: move && { way: move.way, from: { ...move.from, move: undefined } },
      isUnchanged,
      retries: 0,
    };
    const isNothingNew = move && !sorted.fresh.length && (isUnchanged || !sorted.passed.length);
    return {
      ...verdict,
      ...(this.#withoutRecords(snapshot, move) ??
        this.#sentBack(snapshot, move) ??
        (isNothingNew ? this.#withNothingNew(verdict, move) : this.#onward(verdict))),
    };
  }

  /** What a page adds to the run. */
  batchOf({ extraction }: Snapshot, { fresh, isNewPage }: Sorted): Extraction {
    return withRecordsAt(this.extras.fresh(extraction, isNewPage), fresh);
  }

  visitOf(verdict: Verdict): Visit {
    const { snapshot, sorted, paging, way, move } = verdict;
    return {
      ...paging.visit(way),
      isLoad: !isSameDocument(snapshot, move?.from.snapshot),
      size: sorted.fresh.length + sorted.passed.length,
      isRepeat: sorted.isRepeated,
      gap: move && sorted.fresh.length ? this.#gapBefore(verdict, move) : undefined,
    };
  }

  #gapBefore({ snapshot, paging }: Verdict, { from, way }: Move): string | undefined {
    const left = from.snapshot.url;
    if (this.history.last?.isRepeat) return `${left} repeated the page before it.`;
    const isRedirectedOn = way !== 'scroll' && way.address && pagesAhead(left, way.address, snapshot.url) > 0;
    return isRedirectedOn || paging.hasJumped ? `The page after ${left} was a later one than the next.` : undefined;
  }

  /** What it means that a page failed. A list whose Next never goes away may end in "not found". */
  endAt({ status, message }: PageError): End {
    const isPastEnd = (status === 404 || status === 410) && this.#seemsWhole();
    return isPastEnd ? { ending: 'last' } : { ending: 'unreadable', cause: message };
  }

  /** Whether the pages that were read say by themselves that they were all. */
  #seemsWhole(): boolean {
    const [{ history }, given] = [this, this.extras.given()];
    if (!history.last || history.last.showsMore) return false;
    return history.reachesTotal(given) || (history.endsShort() && !history.shortfall(given));
  }

  /** The first of a snapshot's notices that the page before did not have. */
  #notice(kind: 'endNotices' | 'refusals', snapshot: Snapshot, move?: Move): string | undefined {
    return snapshot[kind].find((line) => !move?.from.snapshot[kind].includes(line));
  }

  #withoutRecords(snapshot: Snapshot, move?: Move): Outcome | undefined {
    const { extraction } = snapshot;
    if (isReadable(extraction) && extraction.records.length) return undefined;
    const unreadable = (cause: string): Outcome => ({ end: { ending: 'unreadable', cause }, retries: ALL });
    if (extraction.list?.isCutOff) return unreadable('The page is cut off inside its list.');
    const refusal = this.#notice('refusals', snapshot, move);
    if (refusal) return unreadable(`The page says ${quote(refusal)}.`);
    const failure = snapshot.live && this.requests.failureIn(snapshot.live.requests);
    if (failure) return { end: { ending: 'stalled', cause: failure }, retries: ALL };
    if (extraction.page === 'other')
      return unreadable('The page is of another kind, such as a login or an error page.');
    if (extraction.list?.status === 'uncertain') return { ...unreadable('The list needs a repair.'), retries: 1 };
    if (this.#notice('endNotices', snapshot, move) || this.#seemsWhole()) return this.#complete({ ending: 'last' });
    return unreadable('The page has no records, and does not say that the list has ended.');
  }

  /** A link has been redirected to an earlier page, whose records may have changed since. */
  #sentBack({ url }: Snapshot, move?: Move): Outcome | undefined {
    if (!move || move.way === 'scroll' || !move.way.address || this.#seemsWhole()) return undefined;
    const isElsewhere = ![move.way.address, move.from.snapshot.url].map(withoutFragment).includes(withoutFragment(url));
    const isOnward = pagesAhead(this.history.beforeLast?.address ?? url, move.from.snapshot.url, move.way.address) >= 0;
    return isElsewhere && isOnward && this.history.has(withoutFragment(url))
      ? { end: { ending: 'looped' }, retries: ALL }
      : undefined;
  }

  /** An ending that would be a success, unless the list's own totals say otherwise. */
  #complete(end: End, given: Given = this.extras.given(), total?: Total): Outcome {
    const cause = this.history.shortfall(given, total);
    return cause ? { end: { ending: 'short', cause }, retries: 1 } : { end };
  }

  #onward(verdict: Facts): Outcome {
    const { snapshot, sorted, paging, move } = verdict;
    const kind = this.#wrapper.paging?.kind;
    if (!kind) return { end: { ending: 'last' } };
    if (kind === 'scroll')
      return snapshot.live ? { way: paging.replacement() ?? 'scroll' } : { end: { ending: 'scripted' } };
    const control = paging.control();
    if (control)
      return !snapshot.live && paging.needsScript(control) ? { end: { ending: 'scripted' } } : { way: control };
    const given = this.extras.given(this.batchOf(snapshot, sorted));
    const end = paging.ending(this.history.reachesTotal(given, paging.total));
    const missed = isSameDocument(snapshot, move?.from.snapshot) && this.requests.missedIn(snapshot.live?.requests);
    if (end.ending === 'last')
      return missed ? { end: { ending: 'stalled', cause: missed } } : this.#complete(end, given, paging.total);
    return { end, retries: !this.history.length ? 0 : end.ending === 'unreadable' ? ALL : 1 };
  }

  #withNothingNew(verdict: Facts, move: Move): Outcome {
    const { snapshot, sorted, isUnchanged } = verdict;
    if (isSameDocument(snapshot, move.from.snapshot) && (isUnchanged || !sorted.repeats))
      return this.#withoutAnswer(verdict, move);
    if (sorted.isRepeated || isUnchanged) return this.#withRepeatedPage(verdict, move);
    return this.barren < MOST_BARREN + this.pagesToPass ? this.#onward(verdict) : { end: { ending: 'looped' } };
  }

  /** A press or a scroll has brought no record into the document. */
  #withoutAnswer(verdict: Facts, move: Move): Outcome {
    const { snapshot, paging } = verdict;
    const { requests, isBusy, isHidden, canScroll } = snapshot.live as NonNullable<Snapshot['live']>;
    const stalled = (cause: string): Outcome => ({ end: { ending: 'stalled', cause }, retries: ALL });
    if (this.#wrapper.list && sourceOf(this.#wrapper.list) === 'json')
      return {
        end: { ending: 'stalled', cause: 'The page does not add them to its JSON. Label the list on the page.' },
      };
    if (move.way === 'scroll' && (isHidden || canScroll)) {
      const isEndless = this.barren >= MOST_EMPTY_SCROLLS + this.pagesToPass;
      return isEndless
        ? { end: { ending: 'stalled', cause: 'The page goes on, with no records in it.' } }
        : { way: 'scroll' };
    }
    const [failure, refusal] = [this.requests.failureIn(requests), this.#notice('refusals', snapshot, move)];
    if (failure || refusal) return stalled(failure ?? `The page says ${quote(refusal as string)}.`);
    const isSaid = this.history.reachesTotal(this.extras.given()) || this.#notice('endNotices', snapshot, move);
    if (isSaid) return this.#complete({ ending: 'last' });
    if (isBusy && this.hasRested) return stalled('The page is still loading them.');
    if (move.way === 'scroll') {
      const control = paging.replacement();
      return control ? { way: control } : { retries: 1, ...this.#complete({ ending: 'bottom' }) };
    }
    // A press needs an answer, unless this list has never asked its server for one.
    const isAnswered = requests.answered > (move.from.snapshot.live?.requests.answered ?? 0);
    const isLocal = !requests.answered && this.history.length > 1;
    if (this.history.last?.showsMore || !(isAnswered || isLocal || this.#seemsWhole()))
      return stalled('The page did not answer the press.');
    return paging.control()
      ? { retries: 1, ...this.#complete({ ending: 'repeated' }) }
      : this.#complete({ ending: 'last' });
  }

  /** The site has given a whole page a second time. */
  #withRepeatedPage(verdict: Facts, { from, way }: Move): Outcome {
    const [left, link] = [withoutFragment(from.snapshot.url), withoutFragment((way !== 'scroll' && way.address) || '')];
    const looped: Outcome = { end: { ending: 'looped' }, retries: ALL };
    if (this.history.last?.showsMore) return looped;
    // A link to the page itself, or to a lower number, never promised anything new.
    const isBackward = pagesAhead(this.history.beforeLast?.address ?? left, left, link) < 0;
    if (link === left || isBackward || this.#seemsWhole()) return this.#complete({ ending: 'repeated' });
    // Many sites give the last page for any number past it. One that gives the first has lost the run's place.
    if (!verdict.isUnchanged || this.history.length < 2) return looped;
    const { way: onward } = this.barren ? { way: undefined } : this.#onward(verdict);
    const isFurther = typeof onward === 'object' && onward.address && ![left, link].includes(onward.address);
    return isFurther ? { way: onward } : { retries: 1, ...this.#complete({ ending: 'repeated' }) };
  }
}
