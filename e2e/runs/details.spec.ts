import { resolve } from 'node:path';
import { PRODUCTS } from '../../public/demo/catalogue.ts';
import { findPython, runIn } from '../../src/export/fixtures/run.ts';
import { learn, parseDocument } from '../../src/index.ts';
import { expectNoViolations } from '../driver/axe.ts';
import { healthIn } from '../driver/steps.ts';
import { expect } from '../fixtures.ts';
import { html } from '../html.ts';
import { storedWrappers } from '../wrappers.ts';
import { labelShop } from './shop.ts';
import { collect, outcomeOf, parts, partsWrapper, startOn, test } from './steps.ts';

test('a clicked wrapper gives the demo’s rows here, from the command and from the spider @firefox', async ({
  limpet,
  shop,
}) => {
  test.slow();
  const { tab, product } = await labelShop(limpet, shop);
  await collect(limpet, tab);
  const { rows, ending } = await outcomeOf(limpet, tab);
  expect(ending).toContain('it reached the last page');
  const expected = PRODUCTS.map(({ name, path, price, rating = null, material, code }, at) => {
    const source = `${shop.url}/products${at < 6 ? '' : `?page=${Math.floor(at / 6) + 1}`}`;
    return { name, link: shop.url + path, price, rating, material, code, source, status: 'ok' };
  });
  expect(rows).toEqual(expected);

  // Exported from a detail page, the files still hold the whole job.
  const popup = await limpet.popup(product);
  await popup.click('[role="tab"]', 'Export');
  await popup.push('Download wrapper');
  const files = { 'shop.json': (await limpet.download('.limpet.json')).text };
  await popup.push('Scrapy');
  files['spider.py'] = (await limpet.download('.py')).text;
  const command = [process.execPath, resolve('dist/lib/cli/main.js'), 'extract', 'shop.json', `${shop.url}/products`];
  for (const call of [
    [...command, '--follow', '--delay', '0', '--format', 'jsonl'],
    [findPython(), 'spider.py'],
  ]) {
    const { rows, status, log } = await runIn(files, call);
    expect({ rows, status }, log).toEqual({ rows: expected, status: 0 });
  }

  shop.redesign();
  await product.raw.reload();
  const repairing = await limpet.popup(product);
  const statuses = async () => Object.values(await healthIn(repairing)).map(({ status }) => status);
  expect(await statuses()).toEqual(['repaired', 'repaired']);
  await repairing.push('Accept 2 clear repairs');
  await expect.poll(statuses).toEqual(['ok', 'ok']);
  const selectors = async () =>
    (await storedWrappers(limpet)).map(({ detail }) => detail.wrapper.slots[0].locators.length);
  expect(await selectors()).toEqual([2]);
  await repairing.push('Undo');
  await expect.poll(selectors).toEqual([1]);
});

test('each detail address is read once, with the delay, and one that fails flags its row', async ({ limpet, site }) => {
  const other = await site(() => 'Elsewhere');
  const part = (n) => `<h1>Part ${n}</h1><dl><dt>Weight</dt><dd class="weight">${n}00 g</dd></dl>`;
  const first = `${parts([1, 2, 3])}<a class="next" href="/?page=2">Next</a>`;
  const second = parts([4, 5, 6, 7])
    .replace('/part/4', '/part/1#reviews')
    .replace('/part/5', `${other.url.replace('127.0.0.1', 'localhost')}/part/5`);
  const late = `<script>setTimeout(() => (document.body.innerHTML = ${JSON.stringify(part(6))}), 700)</script>`;
  const pages = {
    '/': first,
    '/?page=2': second,
    '/part/1': part(1),
    '/part/3': part(3),
    '/part/6': late,
    '/part/7': part(7),
  };
  const { url, requests, paths } = await site(({ pathname, search }) => pages[pathname + search] ?? 404);
  const example = await parseDocument(html(part(1)), { url: `${url}/part/1` });
  const wrapper = learn(example, { name: 'Part', labels: [{ slot: 'weight', xpath: '//dd' }] });
  const list = await partsWrapper(`${url}/`, first, 'next', '//a[@class="next"]');

  const started = await startOn(limpet, { ...list, detail: { slot: 'link', wrapper } }, { delay: 1.5 });
  await expectNoViolations(started.popup);
  const { rows, popup } = await outcomeOf(limpet, started.tab);
  expect(rows.map(({ weight, status }) => weight ?? status)).toEqual([
    '100 g',
    'detail failed',
    '300 g',
    '100 g',
    'detail failed',
    '600 g',
    '700 g',
  ]);
  expect(paths()).toEqual(['/', '/part/1', '/part/2', '/part/3', '/?page=2', '/part/6', '/part/7']);
  expect(other.paths()).toEqual([]);
  expect(Math.min(...requests.slice(1).map(({ at }, n) => at - requests[n].at))).toBeGreaterThanOrEqual(1500);
  await popup.find('.tally', '7 records from 2 pages, 6 detail pages (2 failed)');
  await popup.push('Review list');
  expect((await limpet.download('-review.csv')).text).toMatch(
    /part\/2: The server answered 404.*part\/5: It is on a site/s,
  );
  expect((await limpet.engine.pages()).filter((page) => page.url().includes('/part/'))).toEqual([]);

  await expectNoViolations(popup);
  await limpet.closePopup();
  const all = await limpet.openPage('runs');
  await all.find('.table');
  await expectNoViolations(all);
});

test('detail pages that differ only in their fragment each give their own values', async ({ limpet, site }) => {
  const first = parts([1, 2, 3]).replaceAll('/part/', '/app#/part/');
  const app = `<h1>Part</h1><p class="code">P-1</p><script>document.querySelector('p').textContent = 'P-' + location.hash.at(-1)</script>`;
  const { url } = await site(({ pathname }) => (pathname === '/' ? first : app));
  const example = await parseDocument(html(app), { url: `${url}/app` });
  const wrapper = learn(example, { name: 'Part', labels: [{ slot: 'code', xpath: '//p' }] });
  const { tab } = await startOn(limpet, {
    ...(await partsWrapper(`${url}/`, first)),
    detail: { slot: 'link', wrapper },
  });
  expect((await outcomeOf(limpet, tab)).rows.map(({ code }) => code)).toEqual(['P-1', 'P-2', 'P-3']);
});

test('records that enter one page at different places get none of its values', async ({ limpet, site }) => {
  const first = parts([1, 2, 3]).replace('/part/1', '/all#one').replace('/part/2', '/all#p2');
  const part = '<h1>Part</h1><p class="code">P-3</p>';
  const { url, paths } = await site(({ pathname }) => (pathname === '/' ? first : part));
  const example = await parseDocument(html(part), { url: `${url}/part/3` });
  const wrapper = learn(example, { name: 'Part', labels: [{ slot: 'code', xpath: '//p' }] });
  const list = await partsWrapper(`${url}/`, first);
  const { tab } = await startOn(limpet, { ...list, detail: { slot: 'link', wrapper } });
  const { rows } = await outcomeOf(limpet, tab);
  expect(rows.map(({ code, status }) => code ?? status)).toEqual(['detail failed', 'detail failed', 'P-3']);
  expect(paths()).toEqual(['/', '/part/3']);
});
