import browser from 'webextension-polyfill';
import type { Handlers } from '../protocol/channel.ts';
import { askPage, matchesSite, ownerOf, type PageMessages, pageUrl } from '../protocol/index.ts';
import type { BackgroundMessages } from '../protocol/to-background.ts';
import { backup, restore } from './backup.ts';
import { showBadge } from './badge.ts';
import { read, write } from './database.ts';
import { draftOf, keepDraft } from './drafts.ts';
import { commit, listEntries } from './entries.ts';
import { readImport } from './imports.ts';
import { keepHealth, keptRevision, revert, undo } from './library.ts';
import { scheduleHandlers, setSchedule } from './monitor/scheduler.ts';
import { allSchedules } from './monitor/store.ts';
import { runHandlers } from './run/handlers.ts';
import { takeUpAll } from './run/runner.ts';
import { runIn } from './run/store.ts';
import { checkStorable } from './save.ts';
import { saveWithin } from './save-detail.ts';
import { editorOf, forUrl, isOwnPage, tabIdOf, tabUrlOf } from './senders.ts';
import { inject, injectFrames, injectLabelling, refreshTabs } from './tabs.ts';
import { erase, listDeleted, moveToTrash, undelete } from './trash.ts';
import { forgetRefused, isWatched, watch, watchedSites } from './watching.ts';

async function changing<Result>(work: Promise<Result>): Promise<Result> {
  const result = await work;
  void refreshTabs();
  return result;
}

export const handlers: Handlers<BackgroundMessages> = {
  async wrappers(request, sender) {
    const own = isOwnPage(sender);
    const url = own ? request.url : tabUrlOf(sender);
    const { entries } = await read(listEntries);
    const wrappers = forUrl(entries, url).map(({ id, revision, wrapper }) => ({ id, revision, wrapper }));
    return { wrappers, watching: !own && (await isWatched(url)) };
  },
  save: (request, sender) => changing(saveWithin(request, editorOf(sender))),
  draft: (_, sender) => draftOf(tabIdOf(sender), sender.url),
  keepDraft: ({ draft }, sender) => keepDraft(tabIdOf(sender), sender.url, draft),
  async reportHealth({ reports, tabId }, sender) {
    const healths = reports.map(({ health }) => health);
    const tab = await browser.tabs.get(isOwnPage(sender) && tabId !== undefined ? tabId : tabIdOf(sender));
    await showBadge(tab, healths);
    // Its time would tell of a visit in a private window.
    if (reports.length && !tab.incognito) await keepHealth(reports, editorOf(sender));
  },
  frames: (_, sender) => injectFrames(tabIdOf(sender)),
  injectLabelling: (_, sender) => injectLabelling(tabIdOf(sender), sender.frameId ?? 0),
  readImport: ({ file }) => readImport(file),
  relay: ({ frameId, type, request }, sender) =>
    askPage(tabIdOf(sender), type as keyof PageMessages, request as never, frameId),
  async askAccess({ url }, { tab }) {
    await browser.tabs.create({ url: pageUrl('access', { url }), openerTabId: tab?.id });
  },
  isCollecting: async (_, { tab }) =>
    (await takeUpAll()).some(({ tabs }) => tabs.list === tab?.id || tabs.detail === tab?.id),

  ...runHandlers,
  ...scheduleHandlers,
  library: async () => ({
    ...(await read(listEntries)),
    deleted: await listDeleted(),
    watched: await watchedSites(),
    schedules: await allSchedules(),
  }),
  async tabState({ tabId, url }) {
    await forgetRefused();
    const [{ entries, damaged }, watching, draft] = await Promise.all([
      read(listEntries),
      isWatched(url),
      draftOf(tabId, url),
    ]);
    const matching = forUrl(entries, url);
    // A list's later pages may have addresses that its patterns do not take.
    const collecting = (await runIn(tabId, url))?.wrapperId;
    const own = [...matching, ...entries.filter((entry) => entry.id === collecting && !matching.includes(entry))];
    const owners = Object.fromEntries(
      own.flatMap(({ id }) =>
        entries
          .filter((entry) => entry.id !== id && entry.id === ownerOf(id).owner)
          .map(({ wrapper }) => [id, wrapper]),
      ),
    );
    const nearby = entries.filter((entry) => !own.includes(entry) && matchesSite(entry.wrapper.patterns, url ?? ''));
    return { entries: own, nearby, owners, damaged: damaged.length, watching, hasDraft: draft !== null };
  },
  revision: ({ id, revision }) => read(async (tables) => (await keptRevision(tables, id, revision)).wrapper),
  revert: ({ id, revision }) => changing(revert(id, revision)),
  undo: ({ id, revision }) => changing(undo(id, revision)),
  deleteWrapper: ({ id }) => changing(moveToTrash('wrappers', id).then(() => setSchedule(id))),
  undelete: ({ id }) => changing(undelete(id)),
  erase: ({ id }) => erase(id),
  async add(edit) {
    checkStorable(edit.wrapper);
    await changing(write((tables) => commit(tables, edit)));
  },
  backup,
  restore: ({ wrappers }) => changing(restore(wrappers)),
  watch: ({ site, on }) => watch(site, on),
  inject: ({ tabId }) => inject(tabId),
};
