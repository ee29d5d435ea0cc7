import type { Wrapper } from '../../../wrapper/index.ts';
import type { RequestOf } from '../../protocol/channel.ts';
import { withoutLogin } from '../../protocol/index.ts';
import { type Collection, type RUN_MESSAGES, sitesFor } from '../../protocol/runs.ts';
import { read, write } from '../database.ts';
import { entryOf } from '../entries.ts';
import { lookAt } from './looking.ts';
import { takeUp } from './runner.ts';
import { allRuns, batchesOf, keepRun, sessionId } from './store.ts';

/** A repair can change what a record gives. One that was read before it must not count as new after it. */
async function carryKeys(run: Collection, repaired: Wrapper, tabId: number): Promise<void> {
  const [before, after] = [await lookAt(tabId, run.wrapper), await lookAt(tabId, repaired)];
  const batches = await batchesOf(run.id);
  const last = batches.at(-1);
  if (!last || !after || before?.keys.length !== after.keys.length) return;
  const seen = new Set(batches.flatMap(({ keys }) => keys));
  const keys = [...new Set([...last.keys, ...after.keys.filter((_, at) => seen.has(before.keys[at] as string))])];
  await write((tables) => tables.objectStore('batches').put({ ...last, keys }, [run.id, batches.length - 1]));
}

export function startRun({ id, wrapperId, tabId, url, settings }: RequestOf<typeof RUN_MESSAGES.startRun>) {
  return navigator.locks.request('starting', async (): Promise<string> => {
    const [runs, session] = [await allRuns(), await sessionId()];
    const { wrapper } = (await read((tables) => entryOf(tables, wrapperId))) ?? {};
    const earlier = runs.find((run) => run.id === id);
    if (!wrapper || (id && !earlier)) throw new Error('That wrapper or run is no longer stored.');
    if (runs.some((run) => !run.ending && (run === earlier || run.tabs.list === tabId))) {
      throw new Error('A run is going on in this tab already. Stop it first.');
    }
    if (earlier) await carryKeys(earlier, wrapper, tabId);
    const counts = { pages: 0, rows: 0, batches: 0, details: { due: 0, read: 0, failed: 0 } };
    const run: Collection = {
      ...(earlier ?? { id: crypto.randomUUID(), wrapperId, startedAt: Date.now(), ...counts }),
      ...settings,
      wrapper,
      url: withoutLogin(url),
      sites: sitesFor(wrapper, url),
      tabs: { session, list: tabId },
      waitingFor: 'access',
      ending: undefined,
      cause: undefined,
    };
    await keepRun(run);
    takeUp(run);
    return run.id;
  });
}
