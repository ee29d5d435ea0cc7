import browser from 'webextension-polyfill';
import type { Detail } from '../../../export/run/index.ts';
import type { Wrapper } from '../../../model/index.ts';
import { attentionCount, healthOf } from '../../protocol/index.ts';
import { type Job, RunEnd } from './job.ts';
import { type Look, PATIENCE, settle } from './looking.ts';

/** Detail pages load in one tab behind the list's, so that their scripts run and the list keeps its place. */
async function detailTab(job: Job): Promise<number> {
  const { tabs } = job.run;
  if (tabs.detail !== undefined && (await browser.tabs.get(tabs.detail).catch(() => false))) return tabs.detail;
  const list = await browser.tabs.get(tabs.list).catch(() => undefined);
  if (!list) throw new RunEnd('closed');
  const { windowId, index } = list;
  const { id } = await browser.tabs.create({ url: 'about:blank', active: false, windowId, index: index + 1 });
  await job.keep({ tabs: { ...tabs, detail: id }, opening: undefined });
  await browser.tabs.update(id, { muted: true });
  return id as number;
}

async function documentIn(tabId: number): Promise<number | undefined> {
  const asked = { target: { tabId }, func: () => performance.timeOrigin, injectImmediately: true };
  const [first] = await browser.scripting.executeScript(asked).catch(() => []);
  return first?.result as number | undefined;
}

async function visit(job: Job, wrapper: Wrapper, address: string): Promise<Detail> {
  if (!job.allows(address)) return { error: 'It is on a site that this run may not read.' };
  const tabId = await detailTab(job);
  // A worker that was stopped may have asked for it already.
  if (job.run.opening?.address !== address) {
    await job.pace();
    const left = await documentIn(tabId);
    await browser.tabs.update(tabId, { url: address });
    await job.keep({ opening: { address, left } });
  }
  const patienceWith = ({ extraction }: Look): number =>
    extraction.records.length && !attentionCount(healthOf(wrapper, extraction)) ? 0 : PATIENCE.short;
  try {
    return (await settle(job, { tabId, wrapper, left: job.run.opening?.left, patienceWith })).extraction;
  } catch (error) {
    if (error instanceof RunEnd && error.ending === 'unreadable') return { error: error.message };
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
