import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, expect, test } from '@playwright/test';
import { listen } from '../public/demo/server.ts';
import { findBrowser } from '../scripts/browsers.mjs';
import { CASES, serveSite, siteOf } from '../src/crawl/fixtures/cases.ts';
import { listWrapper } from '../src/crawl/fixtures/lists.ts';
import { NESTED, nestedWrapper } from '../src/export/fixtures/nested.ts';
import { runIn } from '../src/export/fixtures/run.ts';
import { bookWrapper, limpetRows, noticesWrapper, PAGES, serve, wholeJob } from '../src/export/fixtures/site.ts';
import { exportWrapper, learn, NEXT_SLOT, parseDocument, selectorAs } from '../src/index.ts';
import { BOOKS, labelsOf } from '../src/match/fixtures/json.ts';
import { LEAN } from './driver/chromium.ts';

const NESTING = ['a child list', 'a table with a total in its footer'];
const pages = {
  ...PAGES,
  ...Object.fromEntries(NESTING.map((name, at) => [`/nested${at}`, NESTED[name].source])),
  '/redesigned': PAGES['/book/0'].replaceAll('h1', 'h2'),
};
let site: Awaited<ReturnType<typeof serve>>;
test.beforeAll(async () => {
  site = await serve(pages);
});
test.afterAll(() => site.close());

const moduleAt = (path) => pathToFileURL(resolve('node_modules', path)).href;
const LEAN_PLAYWRIGHT = `import { chromium as real } from '${moduleAt('playwright/index.mjs')}';
export const chromium = { launch: (options) => real.launch({ args: ${JSON.stringify(LEAN)}, ...options }) };`;

async function runScript(wrapper, paths = [], { env: more, files: own, change = (text) => text } = {}) {
  const packageOf = (name, source) => ({
    [`node_modules/${name}/package.json`]: '{ "type": "module", "exports": "./index.js" }',
    [`node_modules/${name}/index.js`]: source,
  });
  const files = {
    'script.mjs': change(exportWrapper(wrapper, 'playwright').text),
    ...own,
    ...packageOf('limpet', `export * from '${moduleAt('../dist/lib/index.js')}';`),
    ...packageOf('playwright', LEAN_PLAYWRIGHT),
  };
  const command = [process.execPath, 'script.mjs'];
  const env = { CHROMIUM: await findBrowser('chromium'), DELAY_MS: '0', PATIENCE_MS: '3000', ...more };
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

test('the exported script reads a list from a page’s JSON and from an API, page by page', async () => {
  for (const wrap of [(json) => `<h1>Books</h1><script>state = ${json}</script></body></html>`, String]) {
    const answer = (page) =>
      wrap(JSON.stringify({ books: BOOKS.slice(4 * page - 4, 4 * page), next: page < 2 ? '/2' : null }));
    const type = wrap === String ? 'application/json' : 'text/html';
    const api = await listen(({ url }, response) =>
      response.writeHead(200, { 'content-type': type }).end(answer(Number(url.slice(1)))),
    );
    const top = wrap === String ? '$' : '$.state';
    const labels = labelsOf({ title: `${top}.books[0].bookTitle`, [NEXT_SLOT]: `${top}.next` });
    const wrapper = learn(await parseDocument(answer(1), { url: `${api.url}/1` }), {
      name: 'Books',
      repeats: true,
      labels,
    });
    const { rows, status, log } = await runScript(wrapper);
    await api.close();
    expect([status, rows.map(({ title }) => title)], log).toEqual([0, BOOKS.map(({ bookTitle }) => bookTitle)]);
  }
});

test('the exported script takes a login from a storage state, and fails at a page limit that was not asked for', async () => {
  const { page } = CASES['an ordinary list'];
  const site = siteOf({ page });
  const members = await serveSite((path, { headers }) => (headers.cookie === 'member=1' ? site(path) : 403));
  const cookies = [{ name: 'member', value: '1', domain: '127.0.0.1', path: '/' }];
  const wrapper = await listWrapper(members.start, page(1));
  const run = (env, change) =>
    runScript(wrapper, [], {
      env: { STORAGE_STATE: 'state.json', ...env },
      files: { 'state.json': JSON.stringify({ cookies }) },
      change,
    });
  const [asked, unasked] = await Promise.all([
    run({ PAGES: '2' }),
    run({}, (text) => text.replace('?? 100)', '?? 2)')),
  ]);
  await members.close();
  expect([asked.rows.length, asked.status], asked.log).toEqual([6, 0]);
  expect([unasked.rows.length, unasked.status, unasked.log]).toEqual([6, 1, expect.stringContaining('the page limit')]);
});

test('the exported script gives child lists, and does not fail for a total that it skips', async () => {
  const table = await nestedWrapper(NESTING[1]);
  table.list.passed = undefined;
  const runs = await Promise.all([
    runScript(await nestedWrapper(NESTING[0]), ['/nested0']),
    runScript(table, ['/nested1']),
  ]);
  expect(runs).toMatchObject(NESTING.map((name) => ({ rows: NESTED[name].rows, status: 0 })));
  expect(runs[1].log).toContain('"skipped"');
});

test('the exported script repairs itself', async () => {
  const { rows, status, log } = await runScript(await bookWrapper(site.origin), ['/redesigned']);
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
  const browser = await chromium.launch({ executablePath: await findBrowser('chromium'), args: LEAN });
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

  for (const [at, name] of NESTING.entries())
    expect((await run(await nestedWrapper(name), `/nested${at}`, '_root')).record, name).toEqual(NESTED[name].rows);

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
