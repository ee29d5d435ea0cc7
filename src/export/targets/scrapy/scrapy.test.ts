import { afterAll, describe, expect, test } from 'vitest';
import { CASES as CASES_OF_PAGING, serveSite, siteOf } from '../../../crawl/fixtures/cases.ts';
import { listWrapper } from '../../../crawl/fixtures/lists.ts';
import { accept, exportWrapper, learn } from '../../../index.ts';
import { CASES, HARDER_CASES } from '../../../values/fixtures/cases.ts';
import { findPython, runIn } from '../../fixtures/run.ts';
import {
  bookWrapper,
  LONG_LIST,
  limpetRows,
  noticesWrapper,
  open,
  PAGES,
  serve,
  shelfWrapper,
  wholeJob,
} from '../../fixtures/site.ts';

const cases = [...CASES, ...HARDER_CASES];
const python = findPython();
const book = PAGES['/book/1'];
const table = (...rows) => `<table>${rows.map((row) => `<tr>${row}`).join('')}</table>`;
const crew = (...more) =>
  `<ul>${[
    ...['Ann Shore', 'Bo Wick', 'Cy Holm', 'Di Firth'].map((name, at) => [name, `£${at + 4}`, `${at + 1} May 2026`]),
    ...more,
  ]
    .map((parts) => `<li><span>${parts.join('</span> <span>')}</span></li>`)
    .join('')}</ul>`;
const endingIn = (name, next) => ({
  [`/${name}1`]: PAGES['/shelf1'].replace('shelf2', `${name}2`),
  [`/${name}2`]: PAGES['/shelf2'].replace('href="shelf3"', next),
});
const pages = {
  ...LONG_LIST,
  ...endingIn('script', 'href="#" onclick="go(3)"'),
  ...endingIn('inert', 'href="javascript:void(0)"'),
  '/parts': PAGES['/shelf1'].replace('book/0', '$&#a').replace('book/1', 'book/0#b').replace('book/2', '$&#top'),
  '/tides': table('<td>Oban<td>Monday<td>High', '<td>Mull<td>Tuesday<td>Low', '<td>Tiree<td>Friday<td>High'),
  '/spans': table(
    '<td><b>Port</b><td><b>Day</b><td><b>Water</b>',
    '<td rowspan=2>Oban<td>Monday<td>High',
    '<td>Tuesday<td>Low',
    '<td colspan=3>Inner islands',
    '<td>Tiree<td>Friday<td>High',
    '<td colspan=2>Closed for works<td>Low',
    '<td>Coll<td>Sunday<td>Low<tfoot><tr><td>All<td>Five<td>Mixed',
  ),
  '/crew': crew(),
  '/cut': crew().replace(/4 May.*/, '4 May 202'),
  '/strangers': crew().replace('</ul>', '<li>Eve Marsh, £9, 5 May</li><li>Fay Links, £3, 9 May</li>$&'),
  '/badged': crew(['Eve Marsh', '£9'], ['New', 'Fay Links', '£3', '9 May 2026']),
  ...PAGES,
  '/drifted': book.replace('02.04.2026', 'Soon').replace(/<h1>.*<\/h1>/, ''),
  '/redesigned': book.replaceAll('h1', 'h2'),
  '/slid1': PAGES['/shelf1'].replace('shelf2', 'slid2').replace('book/1', '#'),
  '/slid2': PAGES['/shelf3'].replace('</main>', `${PAGES['/shelf1'].match(/<article.*?<\/article>/s)[0]}$&`),
  '/shop/page': '<p id="v">x</p>',
  ...Object.fromEntries(cases.map(({ html }, at) => [`/shop/${at}`, `<body>${html}</body>`])),
};
const { origin, requests, close } = await serve(pages);
afterAll(close);

function crawl(wrapper, ...paths) {
  const { fileName, text } = exportWrapper(wrapper, 'scrapy');
  const files = { [fileName]: text.replace('"DOWNLOAD_DELAY": 1', '"DOWNLOAD_DELAY": 0') };
  return runIn(files, [python, fileName, ...paths.map((path) => origin + path)]);
}

async function listOf(path, records, places) {
  const labels = [0, 1].flatMap((record) =>
    Object.entries(places).map(([slot, xpath]) => ({ slot, record, xpath: `${records}[${record + 1}]/${xpath}` })),
  );
  return learn(await open(origin, path, pages), { name: 'List', repeats: true, labels });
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

  test('does not run without html5lib, since another parser gives other values', async () => {
    const files = {
      'spider.py': exportWrapper(await bookWrapper(origin), 'scrapy').text,
      'html5lib.py': 'raise ImportError',
    };
    expect(await runIn(files, [python, 'spider.py'])).toEqual({
      rows: [],
      status: 1,
      log: expect.stringContaining('pip install html5lib'),
    });
  });

  test('takes cells by their column where spans move them, and leaves out notes and totals', async () => {
    const wrapper = await listOf('/tides', '//tr', { port: 'td[1]', day: 'td[2]', water: 'td[3]' });
    const { rows, status, log } = await crawl(wrapper, '/spans');
    expect(
      rows.map(({ port, day, water }) => `${port} ${day} ${water}`),
      log,
    ).toEqual([
      'Oban Monday High',
      'Oban Tuesday Low',
      'Tiree Friday High',
      'Closed for works null Low',
      'Coll Sunday Low',
    ]);
    expect(status).toBe(0);
  });

  test('withholds what a badge has shifted, and not what an absent last value leaves in place', async () => {
    const wrapper = await listOf('/crew', '//li', { name: 'span[1]', fee: 'span[2]' });
    const { rows, status, log } = await crawl(wrapper, '/badged');
    expect(rows.slice(-2), log).toMatchObject([
      { name: 'Eve Marsh', fee: '£9', status: 'ok' },
      { name: null, fee: null, status: 'uncertain' },
    ]);
    expect(status).toBe(1);
  });

  test.each([
    ['/cut', [null, 'uncertain'], 'cut off inside its list'],
    ['/strangers', ['4 May 2026', 'ok'], '2 records are built unlike'],
  ])('is not silent about records that it cannot read: %s', async (path, last, words) => {
    const wrapper = await listOf('/crew', '//li', { name: 'span[1]', day: 'span[3]' });
    const { rows, status, log } = await crawl(wrapper, path);
    expect([rows.length, rows[3].day, rows[3].status, status], log).toEqual([4, ...last, 1]);
    expect(log).toContain(words);
  });

  test.each([
    ['/script1', 1, 'takes a browser'],
    ['/inert1', 0, ''],
  ])('tells a Next that runs a script from one that does nothing: %s', async (path, status, words) => {
    const result = await crawl(await shelfWrapper(origin, '/shelf1', '//a[@rel]'), path);
    expect({ ...result, rows: result.rows.length }).toEqual({ rows: 6, status, log: expect.stringContaining(words) });
  });

  test('gives no detail values to records that lead to different parts of one page', async () => {
    const { rows, log } = await crawl({ ...(await wholeJob(origin)), paging: undefined }, '/parts');
    expect(
      rows.map(({ link, age }) => [link.slice(origin.length), age]),
      log,
    ).toEqual([
      ['/book/0#a', null],
      ['/book/0#b', null],
      ['/book/2#top', '10 and up'],
    ]);
  });

  test('fails at its own limit of 100 pages, and only if there are more', async () => {
    const wrapper = await shelfWrapper(origin, '/shelf1', '//a[@rel]');
    const [over, within] = [await crawl(wrapper, '/long1'), await crawl(wrapper, '/long2')];
    expect([over.rows.length, over.status, over.log]).toEqual([300, 1, expect.stringContaining('more than 100 pages')]);
    expect([within.rows.length, within.status], within.log).toEqual([300, 0]);
  });

  test.concurrent.for([
    ['“Too many requests” over an empty list', 1],
    ['a page cut between its list and its pager', 1],
    ['page 3 redirects to page 1', 1],
    ['page 3 repeats page 2, and page 4 goes on', 1],
    ['page 2 redirects to page 4', 1],
    ['Next turns into “Show older”', 1],
    ['Next turns into a link in another language', 1],
    ['the pages give out before the stated total', 1],
    ['Next stays on, and any later number gives the last page', 0],
    ['a class says how Next would look if it were disabled', 0],
    ['a pager of numbers only', 0],
    ['a pager of numbers, labelled on its last', 1],
    ['numbers in a sliding window, all of them links', 0],
    ['two like arrows', 0],
    ['equal fares on either side of a page break', 0],
  ])('gives every row or fails: %s', async ([name, expected], { expect }) => {
    const each = CASES_OF_PAGING[name];
    const served = await serveSite(siteOf(each));
    const { rows, status, log } = await crawl(await listWrapper(served.start, each.page(1, 0), each));
    await served.close();
    expect(status, log).toBe(expected);
    if (!expected) expect(rows.map(({ name }) => name)).toEqual(each.rows);
  });

  test('does not follow a redirect off its site', async () => {
    const other = await serveSite(() => PAGES['/shelf2']);
    const served = await serveSite((path) =>
      path === '/shelf1' ? PAGES[path] : path === '/shelf2' ? { location: `${other.url}/shelf2` } : 404,
    );
    const { rows, status, log } = await crawl(await shelfWrapper(served.url, '/shelf1', '//a[@rel]'));
    await Promise.all([other.close(), served.close()]);
    expect([rows.length, status, other.paths()], log).toEqual([3, 1, []]);
    expect(log).toContain('redirects off the site');
  });

  test('keeps names as text', async () => {
    const name = '"""\n\\\'{x}\u2028 #';
    const wrapper = learn(await open(origin, '/book/0'), { name, labels: [{ slot: name, xpath: '//h1' }] });
    expect((await crawl(wrapper)).rows).toMatchObject([{ [name]: 'Tide Tables' }]);
  });

  test('cleans every value as the engine does, or withholds a harder one', async () => {
    const wrapper = learn(await open(origin, '/shop/page', pages), {
      name: 'values',
      labels: [{ slot: 'v', xpath: '//p' }],
    });
    wrapper.slots = cases.map(({ clean, attribute }, at) => ({
      name: `v${at}`,
      rules: [],
      clean,
      locators: [{ xpath: '//*[@id="v"]', attribute }],
    }));
    const { rows, log } = await crawl(wrapper, ...cases.map((_, at) => `/shop/${at}`));
    expect(rows, log.slice(-2000)).toHaveLength(cases.length);
    for (const [at, { name, expected }] of cases.entries()) {
      const value = rows.find(({ source }) => source === `${origin}/shop/${at}`)[`v${at}`];
      if (value === null && at >= CASES.length) continue;
      expect
        .soft(value, name)
        .toBe(expected instanceof RegExp ? null : (expected.replace?.('{site}', origin) ?? expected));
    }
  });
});
