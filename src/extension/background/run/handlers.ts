import browser from 'webextension-polyfill';
import type { Handlers } from '../../protocol/channel.ts';
import { siteOf } from '../../protocol/index.ts';
import type { Collection, RUN_MESSAGES } from '../../protocol/runs.ts';
import { keepDraft } from '../drafts.ts';
import { openPanel } from '../tabs.ts';
import { moveToTrash } from '../trash.ts';
import { isGranted } from './job.ts';
import { openBeside } from './open-tab.ts';
import { stopRun } from './runner.ts';
import { eraseRun, saveRun } from './shelves.ts';
import { startRun } from './start.ts';
import { allRuns, readingOf, runOf } from './store.ts';

const BATCHES_AT_ONCE = 50;

async function mustFind(id: string): Promise<Collection> {
  return (await runOf(id)) ?? Promise.reject(new Error('That run is no longer stored.'));
}

export const runHandlers: Handlers<typeof RUN_MESSAGES> = {
  runs: allRuns,
  startRun,
  stopRun: ({ id }) => stopRun(id),
  async deleteRun({ id }) {
    await stopRun(id);
    const run = await runOf(id);
    if (run) await (run.isUnsaved || !run.rows ? eraseRun(run) : moveToTrash('runs', id));
  },
  async saveRun({ id }) {
    await stopRun(id);
    const run = await mustFind(id);
    if (run.isUnsaved) await saveRun(run);
  },
  async runReadings({ id, from }) {
    const run = await mustFind(id);
    const length = Math.min(BATCHES_AT_ONCE, run.batches - from);
    return Promise.all(Array.from({ length }, (_, at) => readingOf(run, from + at)));
  },
  async labelAt({ url, draft, tabId }) {
    const site = siteOf(url);
    if (!site || !(await isGranted([site]))) return;
    const id = await openBeside(await browser.tabs.get(tabId), url, true);
    // A page that loads with an open draft gets the panel, and this one may have loaded already.
    await keepDraft(id, url, draft);
    const tab = await browser.tabs.get(id);
    if (tab.status === 'complete' && siteOf(tab.url ?? '') === site) await openPanel(id);
  },
};
