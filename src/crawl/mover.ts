import { readsJson } from '../wrapper/index.ts';
import { withoutFragment } from './addresses.ts';
import type { RunContext } from './context.ts';
import { PageError, type Scroll } from './driver.ts';
import { ENDINGS, isReadable, RunEnd } from './ending.ts';
import type { Judge, Move, Verdict } from './judge.ts';
import { settle } from './settle.ts';
import { isSameDocument, type Snapshot } from './snapshot.ts';

type Action = () => Promise<unknown> | undefined;

/** Makes the moves of a list's tab, waits for what they bring, and tries again where that is in doubt. */
export class Mover {
  readonly #run: RunContext;
  readonly #judge: Judge;

  constructor(run: RunContext, judge: Judge) {
    this.#run = run;
    this.#judge = judge;
  }

  get patience(): RunContext['patience'] {
    return this.#run.patience;
  }

  /** A saved page gains nothing from being read again. */
  load(address: string): Promise<Verdict> {
    const load = () => this.#run.driver.list.load(address);
    return this.#arrive(load, /^https?:/i.test(address) ? () => load : undefined);
  }

  /** What the tab shows without a move. */
  look(isSameView: boolean, patienceWith = (verdict: Verdict) => this.#patienceWith(verdict)): Promise<Verdict> {
    return this.#settle((snapshot) => this.#judge.judge(snapshot, isSameView), patienceWith);
  }

  follow(move: Move): Promise<Verdict> {
    const { from, way } = move;
    const { list } = this.#run.driver;
    const go = (): Promise<unknown> | undefined => {
      if (way === 'scroll') return this.scroll('on', from.snapshot);
      // A page's JSON is that of the address that was loaded, so a link that a script would follow is loaded instead.
      const isLoaded = way.address && readsJson(this.#run.wrapper);
      return list.press && !isLoaded ? list.press(way.path) : list.load(way.address as string);
    };
    return this.#arrive(go, (outcome, retry) => this.#retryOf(move, outcome, retry), move);
  }

  scroll(how: Scroll, { extraction }: Snapshot): Promise<number> | undefined {
    return this.#run.driver.list.scroll?.(how, extraction.list?.paths.flatMap(([path]) => path ?? []) ?? []);
  }

  #retryOf({ from, way }: Move, outcome: Verdict | PageError, retry: number): Action {
    const { list } = this.#run.driver;
    const shown = outcome instanceof PageError ? undefined : outcome;
    if (!shown || !isSameDocument(shown.snapshot, from.snapshot)) {
      const reached = shown ? shown.snapshot.url : (outcome as PageError).address;
      const isNewAddress = reached && withoutFragment(reached) !== withoutFragment(from.snapshot.url);
      const address = (way !== 'scroll' && way.address) || (isNewAddress && reached);
      if (address) return () => list.load(address);
    }
    // Once the list has changed, another press would skip a page. It may yet come by itself.
    if (!shown?.isUnchanged) return () => undefined;
    const { snapshot } = shown;
    if (way === 'scroll') {
      return async () => {
        await this.scroll('up', snapshot);
        await this.#run.sleep(this.patience.short / 3);
        await this.scroll('end', snapshot);
      };
    }
    // So would a second press while the first is still being answered.
    const isAnswered = JSON.stringify(snapshot.live?.requests) !== JSON.stringify(from.snapshot.live?.requests);
    const namesakes = [snapshot.next ?? [], snapshot.controls]
      .flat()
      .filter(({ label, isDisabled }) => label === way.label && !isDisabled);
    const control = namesakes.find(({ path }) => path === way.path) ?? (way.label ? namesakes[0] : undefined);
    return () => (control && (isAnswered || retry > 0) ? list.press?.(control.path) : undefined);
  }

  async #arrive(
    first: Action,
    retryOf?: (outcome: Verdict | PageError, retry: number) => Action,
    move?: Move,
  ): Promise<Verdict> {
    const judge = this.#judge;
    for (let [action, retry] = [first, 0]; ; retry++) {
      const outcome = await this.#attempt(action, move);
      const isError = outcome instanceof PageError;
      const { end, retries } = isError
        ? { end: judge.endAt(outcome), retries: outcome.isTransient ? Infinity : 0 }
        : outcome;
      if (!end || !retryOf || retry >= Math.min(retries, this.#run.retries)) {
        if (isError) throw end?.ending === 'last' ? new RunEnd('last') : outcome;
        return outcome;
      }
      const { complete, reason } = ENDINGS[end.ending];
      await this.#run.backOff(retry, complete ? undefined : (end.cause ?? `It seems that ${reason}.`));
      action = retryOf(outcome, retry);
    }
  }

  async #attempt(action: Action, move?: Move): Promise<Verdict | PageError> {
    const judge = this.#judge;
    const grows = this.#run.wrapper.paging?.kind !== 'next';
    try {
      await action();
      const verdict = await this.#settle(
        (snapshot) => judge.judge(snapshot, grows && isSameDocument(snapshot, move?.from.snapshot), move),
        (verdict) => this.#patienceWith(verdict, move),
      );
      const { snapshot, sorted, way } = verdict;
      const isFruitful = sorted.fresh.length + sorted.passed.length > 0;
      if (move && snapshot.live && (isFruitful || !way)) judge.requests.noteMove(snapshot.live.requests, isFruitful);
      return verdict;
    } catch (error) {
      if (error instanceof PageError) return error;
      throw error;
    }
  }

  async #settle(judge: (snapshot: Snapshot) => Verdict, patienceWith: (verdict: Verdict) => number): Promise<Verdict> {
    const { driver, wrapper } = this.#run;
    const snapshot = await settle(this.#run, driver.list, wrapper, (each) => patienceWith(judge(each)));
    this.#judge.hasRested ||= snapshot.live?.isBusy === false;
    return judge(snapshot);
  }

  #patienceWith({ snapshot, sorted, way, end }: Verdict, move?: Move): number {
    const { extraction, live } = snapshot;
    const isNewDocument = !isSameDocument(snapshot, move?.from.snapshot);
    const isSaid = end?.ending === 'last';
    if (!isReadable(extraction) || !extraction.records.length)
      return move && !isSaid ? this.patience.long : this.patience.short;
    // Next may come, or be switched on, a moment after the records.
    if (!move || sorted.fresh.length || sorted.passed.length)
      return way || !this.#run.wrapper.paging ? 0 : this.patience.short;
    // A page may change its address, or drop its old rows, well before the new ones come.
    const hasFailed = live && this.#judge.requests.failureIn(live.requests);
    return isNewDocument || isSaid || hasFailed || way ? this.patience.short : this.patience.long;
  }
}
