import browser from 'webextension-polyfill';
import type { Extraction, Wrapper } from '../../../wrapper/index.ts';
import type { RequestOf } from '../../protocol/channel.ts';
import {
  askBackground,
  askPage,
  attentionCount,
  type Entry,
  healthOf,
  type PageMessages,
  pageUrl,
} from '../../protocol/index.ts';

export interface Tab {
  id: number;
  /** Absent for a file in the viewer. */
  url?: string;
  /** `xml` is for the viewer to show, and `viewer` is the viewer. */
  kind: 'page' | 'viewer' | 'xml' | 'blocked';
  /** The wrapper that is chosen in the viewer. */
  chosen?: string;
}

/** A wrapper's result on this page, or why there is none. */
export type Check = Extraction | { error: string };

export interface TabState {
  tab: Tab;
  entries: Entry[];
  nearby: Entry[];
  /** By the id of a detail wrapper, the list's wrapper that holds it. */
  owners: Record<string, Wrapper>;
  /** By wrapper id. */
  checks: Map<string, Check>;
  damaged: number;
  watching: boolean;
  hasDraft: boolean;
}

function kindOf(contentType: string): Tab['kind'] {
  if (contentType.includes('html')) return 'page';
  // Chromium shows a feed as plain text.
  return /xml|json|rfc822|text\/plain/.test(contentType) ? 'xml' : 'blocked';
}

export async function activeTab(): Promise<Tab> {
  const [{ id = -1, url } = {}] = await browser.tabs.query({ active: true, currentWindow: true });
  try {
    await askBackground('inject', { tabId: id });
    const shown = await askPage(id, 'describe', {});
    if (!url || url.startsWith(pageUrl('viewer'))) return { id, url: shown.url, kind: 'viewer', chosen: shown.chosen };
    return { id, url: shown.url, kind: kindOf(shown.contentType) };
  } catch {
    return { id, url, kind: 'blocked' };
  }
}

/** Checks each of the tab's wrappers. A file has no address to choose them by, so there only `chosen` is checked. */
export async function readTab(tab: Tab, chosen = tab.chosen): Promise<TabState> {
  const state = await askBackground('tabState', { tabId: tab.id, url: tab.url });
  const entries = tab.kind === 'page' || tab.kind === 'viewer' ? state.entries : [];
  const due = tab.url ? entries : [entries.find(({ id }) => id === chosen) ?? entries.slice(0, 1)].flat();
  const checks = new Map<string, Check>();
  const reports = [];
  for (const { id, revision, wrapper } of due) {
    const check = await askPage(tab.id, 'check', { wrapper }).catch(({ message }: Error) => ({ error: message }));
    checks.set(id, check);
    if (!('error' in check)) reports.push({ id, revision, health: healthOf(wrapper, check) });
  }
  // The badge and the last health are extras: a full disk must not keep the user from their data.
  if (tab.url) await askBackground('reportHealth', { reports, tabId: tab.id }).catch(() => {});
  return { ...state, tab, entries, checks };
}

/** The wrapper that the user chose, else the first that fits the page. */
export function shownEntry({ tab, entries, checks }: TabState, chosen = tab.chosen): Entry | undefined {
  const fits = ({ id }: Entry): boolean => (checks.get(id) as Extraction | undefined)?.page === 'expected';
  // A list's patterns may take its detail pages too.
  const hasRecords = (entry: Entry): boolean => fits(entry) && (checks.get(entry.id) as Extraction).records.length > 0;
  return entries.find(({ id }) => id === chosen) ?? entries.find(hasRecords) ?? entries.find(fits) ?? entries[0];
}

/** The toolbar's badge counts the slots of all the page's wrappers, so the popup owns up to those not on show. */
export function othersInTrouble({ entries, checks }: TabState, shown?: Entry): { other: Entry; slots: number }[] {
  return entries.flatMap((other) => {
    const check = checks.get(other.id);
    if (other === shown || !check || 'error' in check || check.page === 'other') return [];
    const slots = attentionCount(healthOf(other.wrapper, check));
    return slots ? { other, slots } : [];
  });
}

/** Hands over to the page, and closes the popup so that it is not in the way. */
export async function handOver<Type extends 'openPanel' | 'pickByHand'>(
  tab: Tab,
  type: Type,
  request: RequestOf<PageMessages[Type]>,
): Promise<void> {
  await askPage(tab.id, type, request);
  window.close();
}
