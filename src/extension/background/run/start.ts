import browser from 'webextension-polyfill';
import type { RequestOf } from '../../protocol/channel.ts';
import { withoutLogin } from '../../protocol/index.ts';
import { type Collection, type RUN_MESSAGES, sitesFor } from '../../protocol/runs.ts';
import { read } from '../database.ts';
import { entryOf } from '../entries.ts';
import { cookieJarOf } from './open-tab.ts';
import { takeUp } from './runner.ts';
import { keepRun } from './shelves.ts';
import { allRuns, sessionId } from './store.ts';

const NOTHING_READ = { pages: 0, rows: 0, repeats: 0, batches: 0, details: { due: 0, read: 0, failed: 0 } };

export function startRun({ id, wrapperId, tabId, url, isRestart, settings }: RequestOf<typeof RUN_MESSAGES.startRun>) {
  return navigator.locks.request('starting', async (): Promise<string> => {
    const [runs, session, tab] = [await allRuns(), await sessionId(), await browser.tabs.get(tabId)];
    const { wrapper } = (await read((tables) => entryOf(tables, wrapperId))) ?? {};
    const earlier = runs.find((run) => run.id === id);
    if (!wrapper || (id && !earlier)) throw new Error('That wrapper or run is no longer stored.');
    if (runs.some((run) => !run.ending && (run === earlier || run.tabs.list === tabId))) {
      throw new Error('A run is going on in this tab already. Stop it first.');
    }
    const cookieJar = cookieJarOf(tab);
    if (earlier && earlier.cookieJar !== cookieJar) {
      throw new Error('That run had another login: it began in another container or kind of window. Resume it there.');
    }
    const start = withoutLogin(url);
    const own = { id: crypto.randomUUID(), wrapperId, startedAt: Date.now(), start, url: start, isRestart, cookieJar };
    const run: Collection = {
      ...(earlier ?? { ...own, ...NOTHING_READ, isUnsaved: tab.incognito || undefined }),
      ...settings,
      wrapper,
      sites: sitesFor(wrapper, url),
      tabs: { session, list: tabId },
      waitingFor: 'access',
      ending: undefined,
      cause: undefined,
      resumed: undefined,
    };
    await keepRun(run);
    void takeUp(run);
    return run.id;
  });
}
