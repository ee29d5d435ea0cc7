import browser from 'webextension-polyfill';
import { ENDINGS } from '../../crawl/index.ts';
import { attentionCount, type Health } from '../protocol/index.ts';
import type { Collection } from '../protocol/runs.ts';

type Look = { text: string; color: string; title: string };

function lookOf(healths: Health[]): Look {
  const fitting = healths.filter(({ page }) => page === 'expected');
  const count = fitting.reduce((sum, health) => sum + attentionCount(health), 0);
  if (!healths.length) return { text: '', color: '#52646a', title: 'Limpet' };
  if (!fitting.length) return { text: '?', color: '#52646a', title: 'Limpet: this page is of another kind' };
  if (!count) return { text: '✓', color: '#17683a', title: 'Limpet: every slot is healthy' };
  const title = `Limpet: ${count === 1 ? '1 slot needs' : `${count} slots need`} attention`;
  return { text: String(count), color: '#b3400a', title };
}

/** The browser clears a tab's badge when it navigates. */
async function show(tabId: number, { text, color, title }: Look): Promise<void> {
  await Promise.all([
    browser.action.setBadgeText({ tabId, text }),
    browser.action.setBadgeBackgroundColor({ tabId, color }),
    browser.action.setTitle({ tabId, title }),
  ]);
}

export const showBadge = (tabId: number, healths: Health[]): Promise<void> => show(tabId, lookOf(healths));

/** How a run stands, for a user who has closed the popup. Its tab may be gone. */
export function showProgress({ tabs, pages, ending }: Collection): Promise<void> {
  const end = ending && ENDINGS[ending];
  const title = end ? `Limpet: the run ended because ${end.reason}` : `Limpet: collecting, page ${pages}`;
  const [text, color] = end ? (end.complete ? ['✓', '#17683a'] : ['!', '#b3400a']) : [`p${pages}`, '#0a6c74'];
  return show(tabs.list, { text, color, title }).catch(() => {});
}
