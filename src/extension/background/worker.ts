import browser from 'webextension-polyfill';
import { serve } from '../protocol/channel.ts';
import { pageUrl } from '../protocol/index.ts';
import { LIBRARY_MESSAGES } from '../protocol/library.ts';
import { TAB_MESSAGES } from '../protocol/to-background.ts';
import { draftOf, dropAllDrafts, dropDrafts } from './drafts.ts';
import { handlers } from './handlers.ts';
import { listenForSchedules, runRound } from './monitor/scheduler.ts';
import { noteReplacedTab } from './run/job.ts';
import { dropUnsavedRuns, takeUpAll } from './run/runner.ts';
import { admit } from './senders.ts';
import { openPanel } from './tabs.ts';
import { eraseExpired } from './trash.ts';
import { releaseSites, syncWatching } from './watching.ts';

// The browser stops this script at will, so it keeps nothing only in memory and adds its listeners at once.
serve('background', { ...TAB_MESSAGES, ...LIBRARY_MESSAGES }, handlers, admit);
void takeUpAll();
listenForSchedules();

browser.runtime.onInstalled.addListener(async ({ reason }) => {
  if (reason === 'install') await browser.tabs.create({ url: pageUrl('welcome') });
  await Promise.all([syncWatching(), runRound()]);
});
browser.runtime.onStartup.addListener(() =>
  Promise.all([dropAllDrafts(), eraseExpired(), syncWatching(), releaseSites(), runRound()]),
);
browser.permissions.onAdded.addListener(syncWatching);
browser.permissions.onAdded.addListener(listenForSchedules);
browser.permissions.onRemoved.addListener(syncWatching);

browser.commands.onCommand.addListener(async (_command, tab) => {
  // Where the panel cannot open, the popup says why.
  if (tab?.id !== undefined) await openPanel(tab.id).catch(() => browser.action.openPopup());
});

// A tab shows its address only while Limpet has access to it.
browser.tabs.onUpdated.addListener(async (tabId, { status }, { url }) => {
  if (status !== 'complete' || !url?.match(/^(https?|file):/)) return;
  if (((await draftOf(tabId, url)) as { isOpen?: boolean } | null)?.isOpen) await openPanel(tabId);
});
browser.tabs.onRemoved.addListener(dropDrafts);
browser.tabs.onReplaced.addListener(noteReplacedTab);
browser.windows.onRemoved.addListener(dropUnsavedRuns);
