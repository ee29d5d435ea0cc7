import { afterAll, describe, expect, test } from 'vitest';
import { CASES } from '../../../engine/clean/fixtures/cases.ts';
import { accept, exportWrapper, learn } from '../../../index.ts';
import { findPython, runIn } from '../../fixtures/run.ts';
import { bookWrapper, limpetRows, noticesWrapper, open, PAGES, serve, wholeJob } from '../../fixtures/site.ts';

const python = findPython();
const book = PAGES['/book/1'];
const pages = {
  ...PAGES,
  '/drifted': book.replace('02.04.2026', 'Soon').replace(/<h1>.*<\/h1>/, ''),
  '/redesigned': book.replaceAll('h1', 'h2'),
  '/slid1': PAGES['/shelf1'].replace('shelf2', 'slid2').replace('book/1', '#'),
  '/slid2': PAGES['/shelf3'].replace('</main>', `${PAGES['/shelf1'].match(/<article.*?<\/article>/s)[0]}$&`),
  '/shop/page': '<p id="v">x</p>',
  ...Object.fromEntries(CASES.map(({ html }, at) => [`/shop/${at}`, `<body>${html}</body>`])),
};
const { origin, requests, close } = await serve(pages);
afterAll(close);

function crawl(wrapper, ...paths) {
  const { fileName, text } = exportWrapper(wrapper, 'scrapy');
  const files = { [fileName]: text.replace('"DOWNLOAD_DELAY": 1', '"DOWNLOAD_DELAY": 0') };
  return runIn(files, [python, fileName, ...paths.map((path) => origin + path)]);
}

describe.skipIf(!python && !process.env.CI)('the exported spider', () => {
  test('gives Limpet’s rows for a paged list with detail pages, fetching each once', async () => {
    const wrapper = await wholeJob(origin);
    const { rows, status, log } = await crawl(wrapper);
    expect(rows, log).toEqual(await limpetRows(wrapper, origin, ['/shelf1', '/shelf2', '/shelf3']));
    expect(rows).toHaveLength(9);
    expect(rows[2]).toMatchObject({
      price: 1229.5,
      rating: null,
      isbn: '978-1-200',
      age: '10 and up',
      published: '2026-04-03',
    });
    expect(rows[4]).toMatchObject({ title: 'Salt Roads', status: 'detail failed' });
    expect(requests.filter((path) => path === '/book/7')).toHaveLength(1);
    expect(status).toBe(1);
  });

  test('drops a row that an earlier page gave, and does not read the list as a detail page', async () => {
    const { rows, log } = await crawl(await wholeJob(origin), '/slid1');
    expect(rows.map(({ isbn }) => isbn[6]).join(''), log).toBe('012678');
    expect(rows[1]).toMatchObject({ detail_title: null, status: 'detail failed' });
  });

  test('takes no value from the next record, under scrapy runspider', async () => {
    const wrapper = await noticesWrapper(origin);
    const files = { 'spider.py': exportWrapper(wrapper, 'scrapy').text };
    const { rows, log } = await runIn(files, [python, '-m', 'scrapy', 'runspider', 'spider.py', '-o', '-:jsonlines']);
    expect(rows, log).toEqual(await limpetRows(wrapper, origin, ['/notices']));
    expect(rows[2]).toMatchObject({ title: 'Gull watch', deadline: null });
    expect(log).toContain('Spider closed (finished)');
  });

  test('fails loudly on drift, and gives no wrong value', async () => {
    const wrapper = await bookWrapper(origin);
    wrapper.slots[3].clean = undefined;
    const { rows, status, log } = await crawl(wrapper, '/drifted');
    expect(rows).toMatchObject([{ title: null, published: null, age: '9 and up', status: 'uncertain' }]);
    expect(log).toMatch(/'title' is missing.*'published' is withheld: 'Soon' fails/s);
    expect(status).toBe(1);
  });

  test('reads both layouts after a repair', async () => {
    const wrapper = accept(await bookWrapper(origin), await open(origin, '/redesigned', pages), [
      { slot: 'title', path: '//h2' },
    ]);
    const { rows, status, log } = await crawl(wrapper, '/redesigned', '/book/2');
    expect(rows.map(({ title }) => title).sort(), log).toEqual(['Crème & "Kelp"', 'The Long Reef']);
    expect(status).toBe(0);
  });

  test('finds a row in a table served without tbody, with no html5lib', async () => {
    const wrapper = await bookWrapper(origin);
    wrapper.slots[2].locators = [{ xpath: '//table/tbody/tr[2]/td' }];
    const files = { 'spider.py': exportWrapper(wrapper, 'scrapy').text, 'html5lib.py': 'raise ImportError' };
    const { rows, log } = await runIn(files, [python, 'spider.py']);
    expect(rows, log).toEqual(await limpetRows(wrapper, origin, ['/book/0']));
    expect(rows[0].age).toBe('8 and up');
    expect(log).toContain('Install html5lib');
  });

  test('keeps names as text', async () => {
    const name = '"""\n\\\'{x}\u2028 #';
    const wrapper = learn(await open(origin, '/book/0'), { name, labels: [{ slot: name, xpath: '//h1' }] });
    expect((await crawl(wrapper)).rows).toMatchObject([{ [name]: 'Tide Tables' }]);
  });

  test('cleans every value as the engine does', async () => {
    const wrapper = learn(await open(origin, '/shop/page', pages), {
      name: 'values',
      labels: [{ slot: 'v', xpath: '//p' }],
    });
    wrapper.slots = CASES.map(({ clean, attribute }, at) => ({
      name: `v${at}`,
      rules: [],
      clean,
      locators: [{ xpath: '//*[@id="v"]', attribute }],
    }));
    const { rows, log } = await crawl(wrapper, ...CASES.map((_, at) => `/shop/${at}`));
    expect(rows, log.slice(-2000)).toHaveLength(CASES.length);
    for (const [at, { name, expected }] of CASES.entries()) {
      const value = rows.find(({ source }) => source === `${origin}/shop/${at}`)[`v${at}`];
      expect
        .soft(value, name)
        .toBe(expected instanceof RegExp ? null : (expected.replace?.('{site}', origin) ?? expected));
    }
  });
});
