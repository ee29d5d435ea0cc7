import browser from 'webextension-polyfill';
import { siteOf } from '../protocol/index.ts';
import { read, write } from './database.ts';
import { CONTENT_SCRIPT, inject, refreshTabs } from './tabs.ts';

const askedSites = (): Promise<string[]> => read((tables) => tables.objectStore('watched').getAllKeys());

/** The sites that the user both asked to watch and gave access to. */
export async function watchedSites(): Promise<string[]> {
  const asked = await askedSites();
  const granted = await Promise.all(asked.map((site) => browser.permissions.contains({ origins: [site] })));
  return asked.filter((_, at) => granted[at]);
}

export const isWatched = async (url: string | undefined): Promise<boolean> =>
  (await watchedSites()).includes(siteOf(url ?? '') ?? '');

/** Registers the content script for the watched sites and no others, and starts it in their open tabs. */
export function syncWatching(): Promise<void> {
  return navigator.locks.request('watching', async () => {
    const matches = await watchedSites();
    await browser.scripting.unregisterContentScripts();
    await refreshTabs();
    if (!matches.length) return;
    await browser.scripting.registerContentScripts([{ id: 'watch', matches, js: [CONTENT_SCRIPT.slice(1)] }]);
    const tabs = await browser.tabs.query({ url: matches, discarded: false });
    void Promise.allSettled(tabs.map(({ id }) => id !== undefined && inject(id)));
  });
}

/** The wish is stored apart from the permission, because the browser's prompt may close the popup that asked. */
export async function watch(site: string, on: boolean): Promise<void> {
  await write(async (tables) => {
    await (on ? tables.objectStore('watched').put(true, site) : tables.objectStore('watched').delete(site));
  });
  await syncWatching();
  if (!on) await browser.permissions.remove({ origins: [site] });
}

/** Forgets wishes whose prompt was refused, so that access given later for another purpose starts no watching. */
export async function forgetRefused(): Promise<void> {
  const [asked, watched] = [await askedSites(), await watchedSites()];
  for (const site of asked) {
    if (!watched.includes(site)) await write((tables) => tables.objectStore('watched').delete(site));
  }
}
