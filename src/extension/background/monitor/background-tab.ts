import browser from 'webextension-polyfill';
import { allRuns, sessionId } from '../run/store.ts';

/** In `storage.session`, so that a tab which a stopped worker left open is closed by the next. */
const OPEN_TAB = 'backgroundTab';
const BLANK = 'about:blank';

/** Closes the tab of the last visit, unless a run goes on in it or the user has taken to it. */
export async function closeBackgroundTab(): Promise<void> {
  const { [OPEN_TAB]: id } = await browser.storage.session.get(OPEN_TAB);
  const session = await sessionId();
  const isInUse = (await allRuns()).some(({ ending, tabs }) => !ending && tabs.list === id && tabs.session === session);
  if (typeof id !== 'number' || isInUse) return;
  await browser.storage.session.remove(OPEN_TAB);
  const tab = await browser.tabs.get(id).catch(() => undefined);
  if (tab && !(tab.active && (await browser.windows.get(tab.windowId as number)).focused))
    await browser.tabs.remove(id);
}

/** A private window has not the user's logins, so without another, one is opened out of the way. */
async function openBackgroundTab(): Promise<number> {
  const ordinary = (await browser.windows.getAll({ windowTypes: ['normal'] })).find(({ incognito }) => !incognito);
  const tab = ordinary
    ? await browser.tabs.create({ url: BLANK, windowId: ordinary.id, active: false })
    : (await browser.windows.create({ url: BLANK, state: 'minimized', incognito: false })).tabs?.[0];
  const id = tab?.id as number;
  await browser.storage.session.set({ [OPEN_TAB]: id });
  await browser.tabs.update(id, { muted: true });
  return id;
}

/** Does some work in a tab behind the user's. There is one such tab at a time. */
export function inBackgroundTab<Result>(work: (tabId: number) => Promise<Result>): Promise<Result> {
  return navigator.locks.request(OPEN_TAB, async () => {
    await closeBackgroundTab();
    return work(await openBackgroundTab()).finally(closeBackgroundTab);
  });
}
