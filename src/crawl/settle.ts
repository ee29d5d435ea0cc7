import type { Wrapper } from '../wrapper/index.ts';
import type { RunContext } from './context.ts';
import { PageError, statusError, type Tab } from './driver.ts';
import { recordKeys } from './seen.ts';
import type { Snapshot } from './snapshot.ts';

const ELSEWHERE = 'The page did not load, is not a web page, or is on a site that this run may not read.';

/**
 * Looks at a tab until its records have settled, and are either what was hoped for or all that is coming.
 * `patienceWith` says how long a snapshot is worth waiting on in the hope of a better. Zero takes it.
 */
export async function settle(
  run: RunContext,
  tab: Tab,
  wrapper: Wrapper,
  patienceWith: (snapshot: Snapshot) => number,
): Promise<Snapshot> {
  const began = run.clock.now();
  let [loaded, changed] = [began, began];
  let last: string | undefined;
  for (; ; await run.sleep(run.patience.look)) {
    // A busy browser answers late, with the page as it was when it was asked. That time was no wait for the page.
    const asked = run.clock.now();
    const snapshot = await tab.look(wrapper);
    if (snapshot && !snapshot.live) return snapshot;
    const now = run.clock.now();
    const isLate = now - began > run.patience.load;
    if (!snapshot?.live || snapshot.live.isLeaving) {
      if (isLate) throw new PageError(snapshot ? 'The page took too long to load.' : ELSEWHERE, { isTransient: true });
      [loaded, last] = [now, undefined];
      continue;
    }
    const { status, document, isBusy } = snapshot.live;
    if (status >= 400) throw statusError(status, snapshot.url);
    const content = [document, ...recordKeys(wrapper, snapshot.extraction)].join();
    const isSteady = content === last;
    if (!isSteady) changed = now;
    last = content;
    const patience = patienceWith(snapshot);
    const isDone = patience
      ? asked - changed >= (isBusy ? run.patience.busy : patience)
      : isSteady || now - loaded > run.patience.short;
    if (isDone || isLate) return snapshot;
  }
}
