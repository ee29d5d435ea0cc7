import browser, { type Tabs } from 'webextension-polyfill';
import { systemClock } from '../../../crawl/clock.ts';

const POLL = 100;
const MOST_POLLS = 100;

/** Names the cookies that a tab has, unless they are the ordinary ones: a private window's, or a Firefox container's. */
export function cookieJarOf({ incognito, cookieStoreId }: Tabs.Tab): string | undefined {
  return incognito ? 'private' : cookieStoreId === 'firefox-default' ? undefined : cookieStoreId;
}

/** Opens an address in a new tab with the same cookies as another, and gives its id. */
export async function openBeside(tab: Tabs.Tab, url: string, active: boolean): Promise<number> {
  const place = { active, index: tab.index + 1 };
  if (tab.incognito || !cookieJarOf(tab))
    return (await browser.tabs.create({ url, windowId: tab.windowId, ...place })).id as number;
  // Naming a container takes the permission to read every cookie. A copy of the tab is in it already.
  const id = (await browser.tabs.duplicate(tab.id as number, place)).id as number;
  for (let polls = 0; polls < MOST_POLLS && (await browser.tabs.get(id)).status !== 'complete'; polls++)
    await systemClock.sleep(POLL);
  await browser.tabs.update(id, { url });
  // Until then it shows the copy, which must not be taken for the page.
  for (let polls = 0; polls < MOST_POLLS && (await browser.tabs.get(id)).url === tab.url; polls++)
    await systemClock.sleep(POLL);
  return id;
}
