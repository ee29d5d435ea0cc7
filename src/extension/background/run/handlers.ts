import browser from 'webextension-polyfill';
import type { Handlers } from '../../protocol/channel.ts';
import { siteOf } from '../../protocol/index.ts';
import type { RUN_MESSAGES } from '../../protocol/runs.ts';
import { keepDraft } from '../drafts.ts';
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
    // The draft is there before the page, and a page that loads with an open draft gets the panel.
    const { id } = await browser.tabs.create({ url: 'about:blank' });
    await keepDraft(id as number, url, draft);
    await browser.tabs.update(id, { url });
  },
};
