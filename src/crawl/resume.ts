import { withoutFragment } from './addresses.ts';
import { PageError } from './driver.ts';
import { RunEnd } from './ending.ts';
import type { Place } from './history.ts';
import type { Judge, Verdict } from './judge.ts';
import type { Mover } from './mover.ts';

// How a run finds its place again, after it was stopped or its page was reloaded. It takes a page for its own only
// when that shows a record that it has read.

/** Pages to allow for what has been added to the list since. */
const SLACK = 3;

function rewind(judge: Judge, { at, row }: Place, visits: number): void {
  judge.pagesToPass = visits;
  // A scroll may bring fewer records the second time.
  judge.ledger.rewind(row, 2 * (visits - at) + SLACK);
}

/** The page in the tab, if the run can go on from it. `isRunning` says that only the run itself has moved the tab. */
export async function placeInTab(judge: Judge, mover: Mover, isRunning: boolean): Promise<Verdict | undefined> {
  const { history, ledger } = judge;
  const anchor = history.anchor();
  rewind(judge, anchor, history.length);
  const isMoveUnderWay = ({ sorted }: Verdict): boolean => isRunning && !sorted.fresh.length;
  const shown = await mover
    .look(false, (verdict) =>
      isMoveUnderWay(verdict) ? mover.patience.long : verdict.sorted.passed.length ? 0 : mover.patience.short,
    )
    .catch((error) => (error instanceof PageError ? undefined : Promise.reject(error)));
  if (!shown || history.gap) return undefined;
  const { snapshot, sorted } = shown;
  const address = withoutFragment(snapshot.url);
  const isOwnAddress = isRunning || address === anchor.address || address === history.last?.address;
  // One known record may have slid over from the page before.
  if (isRunning && sorted.fresh.length && sorted.passed.length <= 1) ledger.cancelRewind();
  else if (isOwnAddress && sorted.passed.length) history.truncate(sorted.hasCaughtUp ? history.length - 1 : anchor.at);
  else return undefined;
  return mover.look(false);
}

/** Loads the page where the run stopped or, if the list has moved on from there, its first. */
export async function goBack(judge: Judge, mover: Mover): Promise<Verdict> {
  const { history } = judge;
  const [anchor, first, visits] = [history.anchor(), history.placeOf(0), history.length];
  for (const place of anchor.at ? [anchor, first] : [first]) {
    rewind(judge, place, visits);
    history.truncate(place.at);
    const here = await mover.load(place.address).catch((error) => {
      // A cursor may have expired, or the list have become shorter.
      const isGone =
        error instanceof PageError ? error.status === 404 || error.status === 410 : error.ending === 'last';
      return isGone && place !== first ? undefined : Promise.reject(error);
    });
    if (here && (here.sorted.passed.length || here.end?.ending === 'unreadable')) return here;
  }
  throw new RunEnd('changed', 'None of its records is there. Start a new run.');
}
