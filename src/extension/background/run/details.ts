import browser, { type Tabs } from 'webextension-polyfill';
import { type Detail, SHARED_PAGE, withoutFragment } from '../../../crawl/index.ts';
import type { Wrapper } from '../../../wrapper/index.ts';
import { attentionCount, healthOf } from '../../protocol/index.ts';
import { type Job, RunEnd } from './job.ts';
import { inTime, type Look, PATIENCE, settle, Unreadable } from './looking.ts';
import { pageOf } from './store.ts';

const tabOf = async (id: number | undefined): Promise<Tabs.Tab | undefined> =>
  id === undefined ? undefined : browser.tabs.get(id).catch(() => undefined);

/** Opens a tab behind the list's, in place of the last one. */
async function renewTab(job: Job, address: string): Promise<void> {
  const { tabs } = job.run;
  const list = await tabOf(tabs.list);
  if (!list) throw new RunEnd('closed');
  if (tabs.detail !== undefined) await browser.tabs.remove(tabs.detail).catch(() => {});
  const { windowId, index } = list;
  const { id } = await browser.tabs.create({ url: address, active: false, windowId, index: index + 1 });
  await job.keep({ tabs: { ...tabs, detail: id }, opening: { address } });
  await browser.tabs.update(id, { muted: true }).catch(() => {});
}

async function documentIn(tabId: number): Promise<number | undefined> {
  const asked = { target: { tabId }, func: () => performance.timeOrigin, injectImmediately: true };
  const [first] = await browser.scripting.executeScript(asked).catch(() => []);
  return first?.result as number | undefined;
}

/** Detail pages load in a tab of their own, so that their scripts run and the list keeps its place. */
async function open(job: Job, address: string): Promise<void> {
  await job.pace();
  const tab = await tabOf(job.run.tabs.detail);
  const left = tab && (await inTime(job, documentIn(tab.id as number)).catch(() => undefined));
  job.signal.throwIfAborted();
  // The tab is used again only where its old page can be told from the new: a change of fragment alone loads nothing.
  if (!left || tab.status !== 'complete' || withoutFragment(tab.url ?? '') === withoutFragment(address))
    return renewTab(job, address);
  await browser.tabs.update(job.run.tabs.detail, { url: address });
  await job.keep({ opening: { address, left } });
}

async function visit(job: Job, wrapper: Wrapper, address: string): Promise<Detail> {
  if (address !== pageOf(address)) return { error: SHARED_PAGE };
  if (!job.allows(address)) return { error: 'It is on a site that this run may not read.' };
  // A worker that was stopped may have asked for it already.
  if (job.run.opening?.address !== address) await open(job, address);
  const { tabs, opening } = job.run;
  const patienceWith = ({ extraction }: Look): number =>
    extraction.records.length && !attentionCount(healthOf(wrapper, extraction)) ? 0 : PATIENCE.short;
  try {
    return (await settle(job, { tabId: tabs.detail as number, wrapper, left: opening?.left, patienceWith })).extraction;
  } catch (error) {
    if (error instanceof Unreadable) return { error: error.message };
    // The browser closes a new tab whose address turns out to be a download.
    if (error instanceof RunEnd && error.ending === 'closed') return { error: 'Its tab closed before it was read.' };
    throw error;
  }
}

/** Reads and stores one detail page, or why it could not be read. */
export async function readDetail(job: Job, wrapper: Wrapper, address: string): Promise<void> {
  const detail = await visit(job, wrapper, address);
  const { due, read, failed } = job.run.details;
  const details = { due, read: read + 1, failed: failed + Number('error' in detail || detail.page === 'other') };
  await job.keep({ details, opening: undefined }, (tables) =>
    tables.objectStore('details').put(detail, [job.run.id, address]),
  );
}
