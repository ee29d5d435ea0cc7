import browser from 'webextension-polyfill';
import type { Snapshot } from '../../crawl/snapshot.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import { askBackground, withoutLogin } from '../protocol/index.ts';
import type { Move } from '../protocol/moves.ts';
import { frameOfSlot, split } from './frames/parts.ts';
import type { FrameRouter } from './frames/router.ts';

// A tab's part in a run. The list and its paging control are in one frame, which is the one that is moved.

const HEARTBEAT = 2000;
let heartbeat: number | undefined;

/** The browser may stop the background at any moment, and a message starts it again. */
function keepRunning(): void {
  heartbeat ??= window.setInterval(async () => {
    if (await askBackground('isCollecting', {}).catch(() => browser.runtime?.id)) return;
    window.clearInterval(heartbeat);
    heartbeat = undefined;
  }, HEARTBEAT);
}

async function listIn(router: FrameRouter, wrapper: Wrapper) {
  const [parts, frame] = [split(wrapper), frameOfSlot(wrapper, undefined)];
  router.forgetFrames();
  return { ask: await router.reach(frame), part: parts.get(frame) as Wrapper, isWhole: parts.size === 1 };
}

export async function survey(router: FrameRouter, wrapper: Wrapper): Promise<Snapshot | undefined> {
  keepRunning();
  const { ask, part, isWhole } = await listIn(router, wrapper);
  const snapshot = await ask?.('survey', { wrapper: part });
  const url = withoutLogin(location.href);
  return (
    snapshot && {
      ...snapshot,
      url,
      source: url,
      extraction: isWhole ? snapshot.extraction : await router.check(wrapper, false),
    }
  );
}

export async function makeMove(router: FrameRouter, wrapper: Wrapper, move: Move): Promise<number> {
  const { ask } = await listIn(router, wrapper);
  return (await ask?.('move', { move })) ?? 0;
}
