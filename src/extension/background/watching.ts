import browser from 'webextension-polyfill';
import { siteOf } from '../protocol/index.ts';
import { SCRIPTS } from '../protocol/scripts.ts';
import { read, write } from './database.ts';
import { allSchedules } from './monitor/store.ts';
import { allRuns } from './run/store.ts';
import { inject, refreshTabs } from './tabs.ts';

const sitesMarked = (mark: boolean): Promise<string[]> =>
  read(async (tables) => {
    const watched = tables.objectStore('watched');
    const [sites, marks] = await Promise.all([watched.getAllKeys(), watched.getAll()]);
    return sites.filter((_, at) => marks[at] === mark);
  });

const forget = (site: string): Promise<void> => write((tables) => tables.objectStore('watched').delete(site));

/** The sites that the user both asked to watch and gave access to. */
export async function watchedSites(): Promise<string[]> {
  const asked = await sitesMarked(true);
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
    await browser.scripting.registerContentScripts([{ id: 'watch', matches, js: [`${SCRIPTS.check}.js`] }]);
    const tabs = await browser.tabs.query({ url: matches, discarded: false });
    void Promise.allSettled(tabs.map(({ id }) => id !== undefined && inject(id)));
  });
}

/** Gives up the access to sites that are no longer watched. Returns those that a run or a schedule still needs. */
export function releaseSites(): Promise<string[]> {
  return navigator.locks.request('releasing', async () => {
    const running = (await allRuns()).filter(({ ending }) => !ending);
    const needed = [...running, ...(await allSchedules())].flatMap(({ sites }) => sites);
    for (const site of await sitesMarked(false)) {
      if (needed.includes(site)) continue;
      await browser.permissions.remove({ origins: [site] });
      await forget(site);
    }
    return needed;
  });
}

/** Gives up the access to some sites, once nothing else needs it. */
export async function giveUpSites(sites: string[]): Promise<void> {
  await write(async (tables) => {
    const watched = tables.objectStore('watched');
    for (const site of sites) if (!(await watched.get(site))) await watched.put(false, site);
  });
  await releaseSites();
}

/** The wish is stored apart from the permission, because the browser's prompt may close the popup that asked. */
export async function watch(site: string, on: boolean): Promise<{ isInRun: boolean }> {
  await navigator.locks.request('releasing', () => write((tables) => tables.objectStore('watched').put(on, site)));
  await syncWatching();
  return { isInRun: (await releaseSites()).includes(site) };
}

/** Forgets wishes whose prompt was refused, so that access given later for another purpose starts no watching. */
export async function forgetRefused(): Promise<void> {
  const [asked, watched] = [await sitesMarked(true), await watchedSites()];
  for (const site of asked) {
    if (!watched.includes(site)) await forget(site);
  }
}
