import { resolve } from 'node:path';
import { PRODUCTS } from '../../public/demo/catalogue.ts';
import { siteOf } from '../../src/crawl/fixtures/cases.ts';
import { listPage, listWrapper, next, part, partPage, partsOf, range } from '../../src/crawl/fixtures/lists.ts';
import { findPython, runIn } from '../../src/export/fixtures/run.ts';
import { expectNoViolations } from '../driver/axe.ts';
import { healthIn } from '../driver/steps.ts';
import { expect } from '../fixtures.ts';
import { storedWrappers } from '../wrappers.ts';
import { labelShop } from './shop.ts';
import { collect, outcomeOf, startOn, test } from './steps.ts';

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
  // What follows is the same in any browser.
  if (limpet.name === 'firefox') return;

  // Exported from a detail page, the files still hold the whole job.
  const popup = await limpet.popup(product);
  await popup.click('[role="tab"]', 'Export');
  await popup.push('Download wrapper');
  const files = { 'shop.json': (await limpet.download('.limpet.json')).text };
  await popup.push('Scrapy');
  files['spider.py'] = (await limpet.download('.py')).text.replace('DELAY": 1', 'DELAY": 0');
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

test('each detail address is read once, one that fails flags its row, and Resume tries that again', async ({
  limpet,
  site,
}) => {
  const other = await site(() => partPage(5));
  const first = listPage(partsOf(1), next(2));
  const second = listPage(range(4, 5).map((n) => part(n)))
    .replace('/part/4', '/part/1#reviews')
    .replace('/part/5', `${other.url.replace('127.0.0.1', 'localhost')}/part/5`)
    .replace(/\/part\/([78])/g, '/app#/part/$1');
  const late = (source) => `<script>setTimeout(() => (document.documentElement.innerHTML = ${source}), 700)</script>`;
  const details = {
    '/part/2': 404,
    '/part/6': late(JSON.stringify(partPage(6))),
    '/app': late(`${JSON.stringify(partPage(9))}.replaceAll(9, location.hash.at(-1))`),
  };
  const { start, paths } = await site(siteOf({ page: (at) => [first, second][at - 1], details }));
  const started = await startOn(limpet, await listWrapper(start, first, { details: true }));
  await expectNoViolations(started.popup);
  const { rows, popup } = await outcomeOf(limpet, started.tab);
  expect(rows.map(({ weight, status }) => weight ?? status).join()).toBe(
    '100 g,detail failed,300 g,100 g,detail failed,600 g,700 g,800 g',
  );
  expect(paths().join(' ')).toBe('/list?page=1 /part/1 /part/2 /part/3 /list?page=2 /part/6 /app /app');
  expect([other.paths(), await limpet.badge(started.tab)]).toEqual([[], '!']);
  await popup.find('.tally', '8 records from 2 pages, 7 detail pages (2 failed)');
  await popup.find('[aria-label="Values to review"] tr:last-child', '/list?page=2');
  await popup.push('Review list');
  expect((await limpet.download('-review.csv')).text).toMatch(
    /part\/2: The server answered 404.*part\/5: It is on a site/s,
  );
  expect((await limpet.engine.pages()).filter((page) => page.url().includes('/part/'))).toEqual([]);
  await expectNoViolations(popup);

  details['/part/2'] = undefined;
  await collect(limpet, started.tab, { button: 'Resume' });
  expect((await outcomeOf(limpet, started.tab)).rows[1].weight).toBe('200 g');
  await limpet.closePopup();
  const all = await limpet.openPage('runs');
  await all.find('.table');
  await expectNoViolations(all);
});
