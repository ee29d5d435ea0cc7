import browser, { type Tabs } from 'webextension-polyfill';
import { ENDINGS } from '../../crawl/ending.ts';
import { count } from '../../text/phrases.ts';
import { attentionCount, type Health } from '../protocol/index.ts';
import { type Collection, isSuccess } from '../protocol/runs.ts';
import { runIn } from './run/store.ts';

type Look = { text: string; color: string; title: string };

function lookOf(healths: Health[]): Look {
  const fitting = healths.filter(({ page }) => page === 'expected');
  const due = fitting.reduce((sum, health) => sum + attentionCount(health), 0);
  if (!healths.length) return { text: '', color: '#52646a', title: 'Limpet' };
  if (!fitting.length) return { text: '?', color: '#52646a', title: 'Limpet: this page is of another kind' };
  if (!due) return { text: '✓', color: '#17683a', title: 'Limpet: every slot is healthy' };
  const title = `Limpet: ${count(due, 'slot needs', 'slots need')} attention`;
  return { text: String(due), color: '#b3400a', title };
}

/** The browser clears a tab's badge when it navigates. */
async function show(tabId: number, { text, color, title }: Look): Promise<void> {
  await Promise.all([
    browser.action.setBadgeText({ tabId, text }),
    browser.action.setBadgeBackgroundColor({ tabId, color }),
    browser.action.setTitle({ tabId, title }),
  ]);
}

function lookOfRun(run: Collection): Look {
  const { ending, pages, details } = run;
  if (!ending) return { text: `p${pages}`, color: '#0a6c74', title: `Limpet: collecting, page ${pages}` };
  const failed = details.failed ? `, and ${count(details.failed, 'detail page')} failed` : '';
  const title = `Limpet: the run ended because ${ENDINGS[ending].reason}${failed}`;
  return isSuccess(run) ? { text: '✓', color: '#17683a', title } : { text: '!', color: '#b3400a', title };
}

/** How a run stands, for a user who has closed the popup. Its tab may be gone. */
export const showProgress = (run: Collection): Promise<void> => show(run.tabs.list, lookOfRun(run)).catch(() => {});

/** A healthy page must not put a tick over a run in its tab that is going on, or that fell short. */
export async function showBadge({ id, url }: Tabs.Tab, healths: Health[]): Promise<void> {
  const run = await runIn(id as number, url);
  await show(id as number, run && run.tabs.list === id && !isSuccess(run) ? lookOfRun(run) : lookOf(healths));
}
