import browser, { type Tabs } from 'webextension-polyfill';
import { systemClock } from '../../../crawl/clock.ts';
import { describeChanges } from '../../../export/changes/compare.ts';
import { count } from '../../../text/phrases.ts';
import { ownAddress } from '../../../wrapper/index.ts';
import { askPage, pageUrl, siteOf } from '../../protocol/index.ts';
import { hasChanges, type Schedule, type Turn } from '../../protocol/schedules.ts';
import { read } from '../database.ts';
import { entryOf } from '../entries.ts';
import { inject } from '../tabs.ts';
import { allSchedules, updateSchedule } from './store.ts';

const ICON = 'public/icons/128.png';
const POLL = 100;
const MOST_POLLS = 200;

async function show(url: string): Promise<number> {
  const { id, windowId } = await browser.tabs.create({ url });
  await browser.windows.update(windowId as number, { focused: true });
  return id as number;
}

/** Opens the page that broke, with the popup on its candidates. Where a browser keeps that for a click, the panel opens. */
export async function openRepair(id: string): Promise<void> {
  const entry = await read((tables) => entryOf(tables, id));
  const url = entry && (entry.health?.trouble?.url || ownAddress(entry.wrapper));
  if (!entry || !url || !siteOf(url)) return void (await show(pageUrl('library', { wrapper: id })));
  const tabId = await show(url);
  // A login or an error page has nothing to repair.
  if (entry.health?.page === 'other') return;
  const hasLoaded = ({ status, url: shown = '' }: Tabs.Tab): boolean => status === 'complete' && Boolean(siteOf(shown));
  for (let polls = 0; polls < MOST_POLLS && !hasLoaded(await browser.tabs.get(tabId)); polls++)
    await systemClock.sleep(POLL);
  await browser.action.openPopup().catch(async () => {
    await inject(tabId);
    await askPage(tabId, 'openPanel', url === ownAddress(entry.wrapper) ? { saved: entry } : {});
  });
}

/** A notification's id says where it leads, so a worker that has started since needs to know nothing else. */
export async function followNotification(notification: string): Promise<void> {
  const [target, id = ''] = notification.split(' ');
  await browser.notifications.clear(notification);
  if (target === 'repair') await openRepair(id);
  else await show(target === 'changes' ? pageUrl('runs', { run: id }) : pageUrl('library'));
}

const newsOf = (turn: Turn): string =>
  [turn.changes && hasChanges(turn) && `${describeChanges(turn.changes)}.`, turn.trouble].filter(Boolean).join(' ');

/** Tells of all the news of a round in one notification. */
export async function notify(): Promise<void> {
  const news = (await allSchedules()).filter((each): each is Schedule & { last: Turn } => Boolean(each.last?.isNews));
  const [first, second] = news;
  if (!first) return;
  const entries = await read((tables) => Promise.all(news.map(({ id }) => entryOf(tables, id))));
  const names = entries.map((entry) => entry?.wrapper.name ?? 'A wrapper');
  // The library is where a list that has shrunk is confirmed.
  const isForLibrary = second || entries[0]?.health?.trouble?.shrunkTo;
  const target = isForLibrary ? 'library' : first.last.trouble ? `repair ${first.id}` : `changes ${first.last.runId}`;
  const lines = news.map(({ last }, at) => (second ? `${names[at]}: ${newsOf(last)}` : newsOf(last)));
  const title = second
    ? `News from ${count(news.length, 'wrapper')}`
    : `${names[0]} ${first.last.trouble ? 'needs attention' : 'has changed'}`;
  // The user may have taken the permission back.
  await browser.notifications?.create(target, {
    type: 'basic',
    iconUrl: browser.runtime.getURL(ICON),
    title,
    message: lines.join('\n'),
  });
  for (const { id } of news) await updateSchedule(id, ({ last }) => ({ last: last && { ...last, isNews: undefined } }));
}
