import browser from 'webextension-polyfill';
import type { Handlers } from '../../protocol/channel.ts';
import { siteOf } from '../../protocol/index.ts';
import type { RUN_MESSAGES } from '../../protocol/runs.ts';
import { keepDraft } from '../drafts.ts';
import { openPanel } from '../tabs.ts';
import { isGranted } from './job.ts';
import { stopRun } from './runner.ts';
import { startRun } from './start.ts';
import { allRuns, eraseRun, readingOf } from './store.ts';

export const runHandlers: Handlers<typeof RUN_MESSAGES> = {
  runs: allRuns,
  startRun,
  stopRun: ({ id }) => stopRun(id),
  async deleteRun({ id }) {
    await stopRun(id);
    await eraseRun(id);
  },
  runBatch: ({ id, at }) => readingOf(id, at),
  async labelAt({ url, draft }) {
    const site = siteOf(url);
    if (!site || !(await isGranted([site]))) return;
    const id = (await browser.tabs.create({ url })).id as number;
    // A page that loads with an open draft gets the panel, and this one may have loaded already.
    await keepDraft(id, url, draft);
    const tab = await browser.tabs.get(id);
    if (tab.status === 'complete' && siteOf(tab.url ?? '') === site) await openPanel(id);
  },
};
