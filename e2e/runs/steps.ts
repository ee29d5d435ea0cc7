import { serveSite } from '../../src/crawl/fixtures/cases.ts';
import { rowsOf } from '../../src/index.ts';
import { test as base, expect } from '../fixtures.ts';
import { store } from '../wrappers.ts';
import { SITE } from './shop.ts';

/** `site(answer)` serves what `answer(path, request)` gives, and notes each request. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async site({}, use) {
    const servers = [];
    await use(async (answer) => {
      const server = await serveSite(answer);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});

/** Presses a button of the Collect tab, and agrees to the browser's prompt. */
export async function collect(limpet, tab, { limit = 100, delay = 0, button = 'Start' } = {}) {
  await limpet.engine.agreeTo(SITE);
  const popup = await limpet.popup(tab);
  await popup.click('[role="tab"]', 'Collect');
  await popup.fill('[name="limit"]', String(limit));
  await popup.fill('[name="delay"]', String(delay));
  await popup.push(button);
  await popup.find('.progress');
  return popup;
}

export async function startOn(limpet, wrapper, settings) {
  await store(limpet, wrapper);
  const tab = await limpet.open(wrapper.url);
  return { tab, popup: await collect(limpet, tab, settings) };
}

/** Gives Limpet the test site, as a user does when a run asks for it. */
export async function allowSite(limpet) {
  await limpet.engine.agreeTo(SITE);
  const page = await limpet.openPage('access', `?url=${SITE.replace('*', '')}`);
  // The page closes itself, perhaps before the click is acknowledged.
  await page.push('Allow').catch(() => {});
  await expect.poll(() => limpet.own.evaluate(async () => (await chrome.permissions.getAll()).origins)).toEqual([SITE]);
}

/** Runs a wrapper in an open tab with no popup and little patience, and gives the run with its rows. */
export async function runQuickly(limpet, tabId, wrapper) {
  const { id: wrapperId } = await store(limpet, wrapper);
  const settings = { limit: 100, delay: 0, patience: 3, retries: 1 };
  const id = await limpet.ask('startRun', { wrapperId, tabId, url: wrapper.url, settings });
  // Every run holds its wrapper, and only this one is worth bringing out of the browser.
  const stored = () =>
    limpet.own.evaluate(async (id) => {
      const { value } = await chrome.runtime.sendMessage({ to: 'background', type: 'runs', request: {} });
      const { wrapper, ...run } = value.find((each) => each.id === id);
      return run;
    }, id);
  await expect.poll(async () => (await stored()).ending, { timeout: 100_000, intervals: [500] }).toBeTruthy();
  const table = (await limpet.ask('runReadings', { id, from: 0 })).flatMap((reading) => rowsOf(wrapper, reading));
  return { ...(await stored()), table, names: table.map(({ name }) => name) };
}

/** Reads the database and sends no message, which would wake the background. */
export function storedRun(limpet) {
  return limpet.own.evaluate(async () => {
    const answer = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await answer(indexedDB.open('limpet'));
    const runs = await answer(database.transaction('runs').objectStore('runs').getAll());
    database.close();
    const { wrapper, ...run } = runs.sort((a, b) => b.startedAt - a.startedAt)[0];
    return run;
  });
}

export async function until(limpet, holds) {
  await expect
    .poll(async () => Boolean(holds(await storedRun(limpet))), { timeout: 100_000, intervals: [200] })
    .toBe(true);
}

/** Waits for the run to end, and gives what the popup then says, and the rows that it downloads. */
export async function outcomeOf(limpet, tab) {
  await until(limpet, ({ ending }) => ending);
  const popup = await limpet.popup(tab);
  await popup.click('[role="tab"]', 'Collect');
  const { text: ending } = await popup.find('.ending');
  return { popup, ending, ...(await rowsIn(limpet, popup)) };
}

export async function rowsIn(limpet, view) {
  await view.push('Download JSON Lines');
  const rows = (await limpet.download('.jsonl')).text.trim().split('\n').map(JSON.parse);
  return { rows, names: rows.map(({ name }) => name) };
}
