import browser from 'webextension-polyfill';
import type { Wrapper } from '../../wrapper/index.ts';
import { askBackground, withoutLogin } from '../protocol/index.ts';
import type { Move, Sight } from '../protocol/sight.ts';
import type { Desk } from './frames/desk.ts';
import { frameOfSlot, split } from './frames/parts.ts';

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

async function listIn(desk: Desk, wrapper: Wrapper) {
  const [parts, frame] = [split(wrapper), frameOfSlot(wrapper, undefined)];
  desk.forgetFrames();
  return { ask: await desk.reach(frame), part: parts.get(frame) as Wrapper, isWhole: parts.size === 1 };
}

export async function survey(desk: Desk, wrapper: Wrapper): Promise<Sight | undefined> {
  keepRunning();
  const { ask, part, isWhole } = await listIn(desk, wrapper);
  const sight = await ask?.('survey', { wrapper: part });
  const url = withoutLogin(location.href);
  return sight && { ...sight, url, extraction: isWhole ? sight.extraction : await desk.check(wrapper, false) };
}

export async function makeMove(desk: Desk, wrapper: Wrapper, move: Move): Promise<void> {
  const { ask, part } = await listIn(desk, wrapper);
  await ask?.('move', { wrapper: part, move });
}
