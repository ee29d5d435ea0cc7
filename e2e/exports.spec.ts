import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, expect, test } from '@playwright/test';
import { findBrowser } from '../scripts/browsers.mjs';
import { runIn } from '../src/export/fixtures/run.ts';
import {
  bookWrapper,
  LONG_LIST,
  limpetRows,
  noticesWrapper,
  PAGES,
  serve,
  shelfWrapper,
  wholeJob,
} from '../src/export/fixtures/site.ts';
import { exportWrapper, selectorAs } from '../src/index.ts';

const pages = { ...PAGES, ...LONG_LIST, '/redesigned': PAGES['/book/0'].replaceAll('h1', 'h2') };
let site: Awaited<ReturnType<typeof serve>>;
test.beforeAll(async () => {
  site = await serve(pages);
});
test.afterAll(() => site.close());

const moduleAt = (path) => pathToFileURL(resolve('node_modules', path)).href;

async function runScript(wrapper, ...paths) {
  const packageOf = (name, entry) => ({
    [`node_modules/${name}/package.json`]: '{ "type": "module", "exports": "./index.js" }',
    [`node_modules/${name}/index.js`]: `export * from '${moduleAt(entry)}';`,
  });
  const files = {
    'script.mjs': exportWrapper(wrapper, 'playwright').text,
    ...packageOf('limpet', '../src/index.ts'),
    ...packageOf('playwright', 'playwright/index.mjs'),
  };
  const command = [process.execPath, '--import', moduleAt('tsx/dist/loader.mjs'), 'script.mjs'];
  const env = { CHROMIUM: await findBrowser('chromium'), DELAY_MS: '0' };
  return runIn(files, [...command, ...paths.map((path) => site.origin + path)], env);
}

test('the exported script gives Limpet’s rows for a paged list with detail pages', async () => {
  const wrapper = await wholeJob(site.origin);
  const { rows, status, log } = await runScript(wrapper);
  expect(rows, log).toEqual(await limpetRows(wrapper, site.origin, ['/shelf1', '/shelf2', '/shelf3']));
  expect(rows).toHaveLength(9);
  expect(log).toMatch(/detail failed.*book\/4.*reached the last page/s);
  expect(status).toBe(1);
});

for (const kind of ['more', 'scroll']) {
  test(`the exported script reads each record once with paging by ${kind}`, async () => {
    const wrapper = await shelfWrapper(site.origin, `/${kind}`, kind === 'more' ? '//button' : undefined);
    const { rows, status, log } = await runScript({ ...wrapper, paging: { ...wrapper.paging, kind } });
    expect(
      rows.map(({ isbn }) => isbn),
      log,
    ).toEqual([...'012345678'].map((at) => `978-1-${at}00`));
    expect(status, log).toBe(0);
  });
}

test('the exported script fails at its own limit of 100 pages, and only if there are more', async () => {
  test.setTimeout(600_000);
  const wrapper = await shelfWrapper(site.origin, '/shelf1', '//a[@rel]');
  const [over, within] = await Promise.all([runScript(wrapper, '/long1'), runScript(wrapper, '/long2')]);
  expect([over.rows.length, over.status, over.log]).toEqual([300, 1, expect.stringContaining('the page limit')]);
  expect([within.rows.length, within.status], within.log).toEqual([300, 0]);
});

test('the exported script repairs itself', async () => {
  const { rows, status, log } = await runScript(await bookWrapper(site.origin), '/redesigned');
  expect(rows, log).toMatchObject([{ title: 'Tide Tables', status: 'repaired' }]);
  expect(status).toBe(0);
});

/** Reads a sitemap's selectors under one parent as Web Scraper does, with jQuery. */
function scrape([selectors, parent]) {
  const read = (parent, element) =>
    selectors
      .filter(({ parentSelectors, type }) => parentSelectors.includes(parent) && type !== 'SelectorPagination')
      .map(({ id, type, selector, regex, extractAttribute = type === 'SelectorLink' && 'href' }) => {
        const found = selector === '_parent_' ? [element] : jQuery(element).find(selector).get();
        if (type === 'SelectorElement') return [id, found.map((record) => Object.fromEntries(read(id, record)))];
        const values = found.map((node) => (extractAttribute ? node.getAttribute(extractAttribute) : node.textContent));
        return [id, type === 'SelectorGroup' ? values : ((regex ? values[0]?.match(regex)?.[0] : values[0]) ?? null)];
      });
  return Object.fromEntries(read(parent, document));
}

test('an exported sitemap’s selectors work in jQuery, and copied CSS in the browser', async () => {
  const browser = await chromium.launch({ executablePath: await findBrowser('chromium') });
  const tab = await browser.newPage();
  async function run(wrapper, path, parent) {
    await tab.goto(site.origin + path);
    await tab.addScriptTag({ path: 'node_modules/jquery/dist/jquery.js' });
    return tab.evaluate(scrape, [JSON.parse(exportWrapper(wrapper, 'webscraper').text).selectors, parent]);
  }
  const job = await wholeJob(site.origin);
  const { shelf, record } = await run(job, '/shelf1', 'pagination');
  expect(shelf).toBe('Sea books');
  expect(record).toHaveLength(3);
  expect(record[2]).toMatchObject({
    title: 'The Long Reef',
    link: 'book/2',
    rating: null,
    isbn: '978-1-200',
    tags: ['coast', 'maps', 'birds'],
  });
  expect(await run(job, '/book/3', 'link')).toMatchObject({ age: '11 and up', published: '04.04.2026' });

  const notices = await noticesWrapper(site.origin);
  const expected = (await limpetRows(notices, site.origin, ['/notices'])).map(
    ({ source, status, ...values }) => values,
  );
  expect((await run(notices, '/notices', '_root')).record).toEqual(expected);

  const [list] = notices.list.locators;
  const css = [list, notices.slots[2].locators[0]].map((locator) => selectorAs('css', locator, list).text);
  const deadlines = await tab.evaluate(
    ([records, slot]) =>
      [...document.querySelectorAll(slot.replaceAll(':scope', records))].map((node) => node.textContent),
    css,
  );
  expect(deadlines).toEqual(expected.flatMap(({ deadline }) => deadline ?? []));
  await browser.close();
});
