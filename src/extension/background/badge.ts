import browser from 'webextension-polyfill';
import { attentionCount, type Health } from '../protocol/index.ts';

function lookOf(healths: Health[]): { text: string; color: string; title: string } {
  const fitting = healths.filter(({ page }) => page === 'expected');
  const count = fitting.reduce((sum, health) => sum + attentionCount(health), 0);
  if (!healths.length) return { text: '', color: '#52646a', title: 'Limpet' };
  if (!fitting.length) return { text: '?', color: '#52646a', title: 'Limpet: this page is of another kind' };
  if (!count) return { text: '✓', color: '#17683a', title: 'Limpet: every slot is healthy' };
  const title = `Limpet: ${count === 1 ? '1 slot needs' : `${count} slots need`} attention`;
  return { text: String(count), color: '#b3400a', title };
}

/** The browser clears a tab's badge when it navigates. */
export async function showBadge(tabId: number, healths: Health[]): Promise<void> {
  const { text, color, title } = lookOf(healths);
  await Promise.all([
    browser.action.setBadgeText({ tabId, text }),
    browser.action.setBadgeBackgroundColor({ tabId, color }),
    browser.action.setTitle({ tabId, title }),
  ]);
}
