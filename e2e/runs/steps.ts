import { listen } from '../../public/demo/server.ts';
import { learn, parseDocument } from '../../src/index.ts';
import { NEXT_SLOT } from '../../src/wrapper/index.ts';
import { test as base, expect } from '../fixtures.ts';
import { html } from '../html.ts';
import { store } from '../wrappers.ts';
import { SITE } from './shop.ts';

/** `site(answer)` serves what `answer(url, request)` gives, a page's body or a status, and notes each request. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async site({}, use) {
    const servers = [];
    await use(async (answer) => {
      const requests = [];
      const server = await listen(async (request, response) => {
        if (request.url === '/favicon.ico') return response.writeHead(204).end();
        requests.push({ path: request.url, at: Date.now() });
        const body = await answer(new URL(request.url, 'http://site'), request);
        const headers = { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' };
        response.writeHead(typeof body === 'number' ? body : 200, headers).end(html(body));
      });
      servers.push(server);
      return { url: server.url, requests, paths: () => requests.map(({ path }) => path) };
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});

export const range = (from, count) => Array.from({ length: count }, (_, at) => from + at);
export const item = (n) =>
  `<li class="part"><a href="/part/${n}">Part ${n}</a> <span class="price">$${n}.50</span></li>`;
export const parts = (numbers) => `<h1>Spare parts</h1><ul id="parts">${numbers.map(item).join('')}</ul>`;
/** Three records a page, from 1. */
export const pageOf = (page) => parts(range(page * 3 - 2, 3));
export const names = (count) => range(1, count).map((n) => `Part ${n}`);

/** A wrapper for a list of parts, learned from a page's body. */
export async function partsWrapper(url, body, kind, control) {
  const labels = [1, 2].flatMap((record) => [
    { slot: 'name', xpath: `//li[${record}]/a`, record },
    { slot: 'link', xpath: `//li[${record}]/a`, attribute: 'href', record },
    { slot: 'price', xpath: `//li[${record}]/span`, record },
  ]);
  if (control) labels.push({ slot: NEXT_SLOT, xpath: control });
  const wrapper = learn(await parseDocument(html(body), { url }), { name: 'Parts', repeats: true, labels });
  return { ...wrapper, patterns: [url], paging: kind && { ...wrapper.paging, kind } };
}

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
  const { patterns } = (await store(limpet, wrapper)).wrapper;
  const tab = await limpet.open(patterns[0]);
  return { tab, popup: await collect(limpet, tab, settings) };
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
    .poll(async () => Boolean(holds(await storedRun(limpet))), { timeout: 100_000, intervals: [100] })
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
