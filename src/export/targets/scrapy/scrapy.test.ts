import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { findFaults, format } from '../../../../scripts/ruff.ts';
import { CASES as CASES_OF_PAGING, serveSite, siteOf } from '../../../crawl/fixtures/cases.ts';
import { listWrapper } from '../../../crawl/fixtures/lists.ts';
import { accept, exportWrapper, extract, learn, parseDocument, rowsOf } from '../../../index.ts';
import { TRAPS } from '../../../match/fixtures/traps.ts';
import { CASES, HARDER_CASES } from '../../../values/fixtures/cases.ts';
import { NESTED, nestedWrapper } from '../../fixtures/nested.ts';
import { findPython, startPython } from '../../fixtures/run.ts';
import {
  bookWrapper,
  limpetRows,
  noticesWrapper,
  open,
  PAGES,
  serve,
  shelfWrapper,
  wholeJob,
} from '../../fixtures/site.ts';
import { verdictOn } from '../../fixtures/verdict.ts';

const cases = [...CASES, ...HARDER_CASES];
const executable = findPython();
const python = executable && startPython(executable);
const ONE_PAGE = fileURLToPath(new URL('../../fixtures/one_page.py', import.meta.url));
const book = PAGES['/book/1'];
const table = (...rows) => `<table>${rows.map((row) => `<tr>${row}`).join('')}</table>`;
const CREW = ['Ann Shore', 'Bo Wick', 'Cy Holm', 'Di Firth'].map((name, at) => [
  name,
  `£${at + 4}`,
  `${at + 1} May 2026`,
]);
const details = (parts) => parts.map((part) => `<span class="detail">${part}</span>`).join(' ');
const crew = (...more) =>
  `<ul>${[...CREW, ...more].map((parts) => `<li><span>${parts.join('</span> <span>')}</span></li>`).join('')}</ul>`;
const endingIn = (name, next) => ({
  [`/${name}1`]: PAGES['/shelf1'].replace('shelf2', `${name}2`),
  [`/${name}2`]: PAGES['/shelf2'].replace('href="shelf3"', next),
});
const pages = {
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
  '/wrapped': crew().replace('</ul>', '<font><li><span>Eve Marsh</span></li></font>$&'),
  '/badged': crew(['Eve Marsh', '£9'], ['New', 'Fay Links', '£3', '9 May 2026']),
  ...PAGES,
  '/drifted': book.replace('02.04.2026', 'Soon').replace(/<h1>.*<\/h1>/, ''),
  '/redesigned': book.replaceAll('h1', 'h2'),
  '/slid1': PAGES['/shelf1'].replace('shelf2', 'slid2').replace('book/1', '#'),
  '/slid2': PAGES['/shelf3'].replace('</main>', `${PAGES['/shelf1'].match(/<article.*?<\/article>/s)[0]}$&`),
  '/shop/page': '<p id="v">x</p>',
};
const { origin, close } = await serve(pages);
afterAll(() => [close(), python?.close()]);

const linted = new Set();

/** A wrapper's spider, which must pass the linter and be as it formats it. */
function spiderOf(wrapper) {
  const { text } = exportWrapper(wrapper, 'scrapy');
  if (!linted.has(text)) {
    expect(findFaults(text).filter((fault) => !/E501|I001/.test(fault))).toEqual([]);
    expect(format(text)).toBe(text);
    linted.add(text);
  }
  return text.replace('"DOWNLOAD_DELAY": 1', '"DOWNLOAD_DELAY": 0');
}

const run = (spider, paths) =>
  python.run({ 'spider.py': spider }, ['spider.py', ...paths.map((path) => origin + path)]);
const crawl = (wrapper, ...paths) => run(spiderOf(wrapper), paths);

/** Far quicker than a crawl. */
const readPage = (wrapper, page, url = `${origin}/`) =>
  python.run({ 'spider.py': spiderOf(wrapper), page }, [ONE_PAGE, 'spider.py', 'page', url]);

async function listOf(path, records, places) {
  const labels = [0, 1].flatMap((record) =>
    Object.entries(places).map(([slot, xpath]) => ({ slot, record, xpath: `${records}[${record + 1}]/${xpath}` })),
  );
  return learn(await open(origin, path, pages), { name: 'List', repeats: true, labels });
}

/** Only the labelled page's surroundings, or a style sheet, tell that these values are another thing's. */
const UNTOLD = [
  'label for= beside each input',
  'minicart-oos',
  'art-readnext-author',
  'specs-compare',
  'struck-by-a-style-sheet',
];

describe.skipIf(!python && !process.env.CI).concurrent('the exported spider', () => {
  test('gives Limpet’s rows for a paged list with detail pages, fetching each once', async () => {
    const site = await serve();
    const wrapper = await wholeJob(site.origin);
    const { rows, status, log } = await crawl(wrapper);
    site.close();
    expect(rows, log).toEqual(await limpetRows(wrapper, site.origin, ['/shelf1', '/shelf2', '/shelf3']));
    expect(site.requests.filter((path) => path === '/book/7')).toHaveLength(1);
    expect(rows).toHaveLength(9);
    expect(rows[2]).toMatchObject({
      price: 1229.5,
      rating: null,
      isbn: '978-1-200',
      age: '10 and up',
      published: '2026-04-03',
    });
    expect(rows[4]).toMatchObject({ title: 'Salt Roads', status: 'detail failed' });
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
    const { rows, log } = await python.run(files, [
      '-m',
      'scrapy',
      'runspider',
      'spider.py',
      '-o',
      '-:jsonlines',
      '-s',
      'DOWNLOAD_DELAY=0',
    ]);
    expect(rows, log).toEqual(await limpetRows(wrapper, origin, ['/notices']));
    expect(rows[2]).toMatchObject({ title: 'Gull watch', deadline: null });
    expect(log).toContain('Spider closed (finished)');
    expect(log).not.toContain('UserWarning');
  });

  test('fails loudly on drift, and gives no wrong value', async () => {
    const wrapper = await bookWrapper(origin);
    wrapper.slots[3].clean = undefined;
    const { rows, status, log } = await crawl(wrapper, '/drifted');
    expect(rows).toMatchObject([{ title: null, published: null, age: '9 and up', status: 'uncertain' }]);
    expect(log).toMatch(/'title' is missing.*'published' has no digit.*'Soon'/s);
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

  test('withholds the cells that spans have moved, and leaves out headers, notes and totals', async () => {
    const wrapper = await listOf('/tides', '//tr', { port: 'td[1]', day: 'td[2]', water: 'td[3]' });
    const { rows, status, log } = await readPage(wrapper, pages['/spans']);
    expect([rows.map(({ port, day }) => port && `${port} ${day}`), status], log).toEqual([
      ['Oban Monday', null, 'Tiree Friday', null, 'Coll Sunday'],
      1,
    ]);
  });

  test.each([
    ['a new column', table('<td>Open<td>Oban<td>Monday<td>High', '<td>Open<td>Mull<td>Friday<td>Low'), [null, null]],
    ['a subtotal', table('<td>Oban<td>Monday<td>High', '<td>Subtotal (1)<td>All<td>1'), ['Oban']],
  ])('fails on %s in a table with no header', async (_, page, ports) => {
    const { rows, status, log } = await readPage(await listOf('/tides', '//tr', { port: 'td[1]' }), page);
    expect([rows.map(({ port }) => port), status], log).toEqual([ports, 1]);
  });

  test.each([
    [['Black tea', 'India', 'Tin'], 'India'],
    [['New harvest', 'Black tea', 'India', 'Tin'], null],
    [['India', 'Tin'], null],
  ])('gives a page’s counted value only among as many siblings: %s', async (specs, origin) => {
    const page = (texts) => `<h1>Tea</h1><ul class="specs"><li>${texts.join('</li><li>')}</li></ul>`;
    const labels = [{ slot: 'origin', xpath: '//li[2]' }];
    const wrapper = learn(await parseDocument(page(['Green tea', 'Japan', 'Bag'])), { name: 'Tea', labels });
    const { rows, status, log } = await readPage(wrapper, page(specs));
    expect([rows[0].origin, status], log).toEqual([origin, Number(!origin)]);
  });

  test('withholds what a badge or an absent value may have shifted', async () => {
    const wrapper = await listOf('/crew', '//li', { name: 'span[1]', fee: 'span[2]' });
    const { rows, status, log } = await readPage(wrapper, pages['/badged']);
    expect([rows.map(({ name }) => name).slice(3), status], log).toEqual([['Di Firth', null, null], 1]);
  });

  test.each([
    ['among siblings of one class', (parts) => `<li><span class="tag">Crew</span>${details(parts)}</li>`, 'span[3]'],
    ['within a cell', (parts) => `<tr><td>Crew<td><span>Paid</span>${details(parts)}`, 'td[2]/span[3]'],
  ])('withholds what may have shifted %s', async (_, record, place) => {
    const page = (...more) => `<${place.includes('td') ? 'table' : 'ul'}>${[...CREW, ...more].map(record).join('')}`;
    const labels = [1, 2].map((at) => ({ slot: 'fee', record: at, xpath: `(//li | //tr)[${at}]/${place}` }));
    const wrapper = learn(await parseDocument(page()), { name: 'List', repeats: true, labels });
    expect(wrapper.slots[0].locators[0].xpath).toMatch(/detail '\)\]\[2\]$/);
    const shifted = page(['Deck 2', 'Berth 7', '£3', '9 May 2026']) + '</body>';
    const { rows, status, log } = await readPage(wrapper, shifted);
    expect([rows.map(({ fee }) => fee), status], log).toEqual([['£4', '£5', '£6', '£7', null], 1]);
    expect(exportWrapper(wrapper, 'sheets').notes.join()).toContain('a neighbour’s value for: “fee”');
  });

  test.each([
    ['/cut', 0, 'the page is cut off'],
    ['/strangers', 4, "'name' is missing"],
    ['/wrapped', 4, "left out a look-alike of the records: 'Eve Marsh'"],
  ])('is not silent about records that it cannot read: %s', async (path, count, words) => {
    const wrapper = await listOf('/crew', '//li', { name: 'span[1]', day: 'span[3]' });
    const { rows, status, log } = await crawl(wrapper, path);
    expect([rows.length, status, log]).toEqual([count, 1, expect.stringContaining(words)]);
  });

  describe('on a list of cards', () => {
    const card = (name, at, kind = 'boat', more = '') =>
      `<div class="${kind}"><h5>${name}</h5><p><span class="fare">£${at + 11}.50</span>${more}</p></div>`;
    const cards = (names, ...more) => `<div>${names.map((name, at) => card(name, at)).join('')}${more.join('')}</div>`;
    const [BOATS, OTHERS] = [
      ['Puffin', 'Grey Seal', 'Kittiwake', 'Sea Otter'],
      ['Tern', 'Marlin'],
    ];
    const page = (body) => `<title>Ferries to Mull</title><main><h1>Sailings</h1><section>${body}</section></main>`;
    const found = (...more) => `<h2>Résultats: today</h2>${cards(BOATS, ...more)}`;

    test.each([
      ['reads it as labelled', found(), 4, 0],
      ['reads it under the page’s title', `<h2>Ferries to Mull</h2>${cards(BOATS)}`, 4, 0],
      ['passes over a note among them', found('<div class="note"><h5>Book early</h5></div>'), 4, 0],
      ['fails on a record of another class', found(card('Tern', 5, 'cancelled')), 4, 1],
      ['fails on suggestions in its place', `<p>None today.</p><h2>Popular</h2>${cards(OTHERS)}`, 0, 1],
      ['fails on suggestions after it', `${found()}<h2>You may also like</h2>${cards(OTHERS)}`, 4, 1],
      ['fails on an advert', found(card('Tern', 5, 'boat').replace('<p>', '<i> Anzeige </i>$&')), 4, 1],
      ['fails on an instalment', found(card('Tern', 5, 'boat', '<small>/mo</small>')), 4, 1],
    ])('%s', async (_, body, fares, expected) => {
      const labels = [0, 1].flatMap((record) =>
        Object.entries({ name: 'h5', fare: 'span' }).map(([slot, tag]) => ({
          slot,
          record,
          xpath: `(//${tag})[${record + 1}]`,
        })),
      );
      const wrapper = learn(await parseDocument(page(found())), { name: 'Boats', repeats: true, labels });
      const { rows, status, log } = await readPage(wrapper, page(body));
      expect([rows.filter(({ fare }) => fare).length, status], log).toEqual([fares, expected]);
    });
  });

  test.each(Object.entries(NESTED))('gives Limpet’s rows for %s', async (name, { source, type, rows }) => {
    const wrapper = await nestedWrapper(name);
    const run = await readPage(wrapper, source);
    const extraction = extract(wrapper, await parseDocument(source, { type }));
    expect([run.rows, run.status], run.log).toEqual([rowsOf(wrapper, { source: `${origin}/`, extraction }), 0]);
    expect(run.rows).toMatchObject(rows);
  });

  test.each(TRAPS.filter(({ name }) => !UNTOLD.includes(name)))('is right or loud on $kind: $name', async (trap) => {
    const { labels, repeats, train, test, want } = trap;
    const wrapper = learn(await parseDocument(train, { url: origin }), { name: 'trap', labels, repeats });
    const run = await readPage(wrapper, test);
    const names = wrapper.slots.map(({ name }) => name);
    expect(['right', 'loud'], run.log).toContain(verdictOn(run, want, names));
    expect(run.log).not.toContain('Traceback');
  });

  test('fails on a list that goes on by scrolling, unless one page is asked for', async () => {
    const wrapper = { ...(await noticesWrapper(origin)), paging: { kind: 'scroll' } };
    const files = { 'spider.py': exportWrapper(wrapper, 'scrapy').text };
    const args = ['-m', 'scrapy', 'runspider', 'spider.py', '-s', 'DOWNLOAD_DELAY=0', '-a'];
    const logs = await Promise.all(['pages=2', 'pages=1'].map((pages) => python.run(files, [...args, pages])));
    expect(logs.map(({ log }) => /Spider closed \((\w+)/.exec(log)[1])).toEqual(['drift', 'finished']);
  });

  test('takes no detail values from a link that redirects to another item', async () => {
    const each = CASES_OF_PAGING['detail links that redirect'];
    const served = await serveSite(siteOf(each));
    const { rows, status, log } = await crawl(await listWrapper(served.start, each.page(1), { details: true }));
    await served.close();
    expect([rows.map(({ weight }) => weight), status], log).toEqual([each.weights, 1]);
  });

  test('withholds a value that fails a pinned rule of any kind', async () => {
    const pairs = [
      ['length', { min: 11, max: 11 }, { min: 1, max: 10 }],
      ['prefix', { text: 'Tide' }, { text: '.' }],
      ['suffix', { text: 'Tables' }, { text: 'Tide' }],
      ['pattern', { pattern: '(?<t>T).*\\k<t>' }, { pattern: '\\d' }],
      ['formatting', { style: 'heading' }, { style: 'link' }],
      ['similarity', { text: 'Tide Table', least: 0.9 }, { text: 'Reef', least: 0.9 }],
      ['format', undefined, { format: 'price' }],
    ];
    const wrapper = await bookWrapper(origin);
    wrapper.slots = pairs.flatMap(([kind, ...rules]) =>
      rules.map((rule, at) => ({
        ...wrapper.slots[0],
        name: kind + at,
        rules: rule ? [{ kind, ...rule, pinned: true }] : [],
      })),
    );
    const { rows, log } = await readPage(wrapper, PAGES['/book/0']);
    expect(Object.values(rows[0]).slice(0, -2), log).toEqual(pairs.flatMap(() => ['Tide Tables', null]));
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

  test('fails at its own limit of pages, and only if there are more', async () => {
    const spider = spiderOf(await shelfWrapper(origin, '/shelf1', '//a[@rel]')).replace(
      'MOST_PAGES = 100',
      'MOST_PAGES = 2',
    );
    const [over, within] = await Promise.all([run(spider, ['/shelf1']), run(spider, ['/shelf2'])]);
    expect([over.rows.length, over.status, over.log]).toEqual([6, 1, expect.stringContaining('more than 2 pages')]);
    expect([within.rows.length, within.status], within.log).toEqual([6, 0]);
  });

  test.for([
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

  test.each([
    ['$4.50', { '$1,299.05': 1299.05, $7: 7, '$1.299': null, '$0,250': null, '-$4.50': null, '€4.50': null }],
    ['4,50 €', { '1.299,05 €': 1299.05, '1 299 €': 1299, '1,299 €': null, '4.50 €': null, '2k €': null }],
  ])('reads sums that are written like %s, and withholds the rest', async (example, sums) => {
    const page = (texts) => `<ul>${texts.map((text) => `<li><b>Fare</b> <i>${text}</i></li>`).join('')}</ul>`;
    const labels = [1, 2].map((at) => ({ slot: 'sum', record: at, xpath: `//li[${at}]/i` }));
    const wrapper = learn(await parseDocument(page([example, example])), { name: 'Sums', repeats: true, labels });
    wrapper.slots[0].clean = { type: 'number' };
    const { rows, log } = await readPage(wrapper, page(Object.keys(sums)));
    expect(
      rows.map(({ sum }) => sum),
      log,
    ).toEqual(Object.values(sums));
  });

  test('keeps names as text', async () => {
    const name = '"""\n\\\'{x}\u2028 #';
    const wrapper = learn(await open(origin, '/book/0'), { name, labels: [{ slot: name, xpath: '//h1' }] });
    expect((await readPage(wrapper, PAGES['/book/0'])).rows).toMatchObject([{ [name]: 'Tide Tables' }]);
  });

  test('cleans a value as the engine does, or withholds it', async ({ expect }) => {
    const wrapper = learn(await open(origin, '/shop/page', pages), {
      name: 'values',
      labels: [{ slot: 'v', xpath: '//p' }],
    });
    const [slot] = wrapper.slots;
    const own = cases.filter(({ html }) => !html.includes('<base'));
    const source = own.map(({ html }, at) => html.replace('id="v"', `id="v${at}"`)).join('');
    const page = await parseDocument(source);
    // A text that the engine reads stands as its own example. Any other comes unannounced.
    wrapper.slots = own.map(({ clean, attribute, expected }, at) => {
      const xpath = `//*[@id="v${at}"]`;
      const [example] = learn(page, { name: 'v', labels: [{ slot: 'v', xpath, attribute }] }).slots[0].examples;
      const examples = expected instanceof RegExp ? [{ ...slot.examples[0], value: 'ann@example.org' }] : [example];
      return { name: `v${at}`, rules: [], clean, examples, locators: [{ xpath, attribute }] };
    });
    const { rows, log } = await readPage(wrapper, source, `${origin}/shop/page`);
    expect(rows, log.slice(-2000)).toHaveLength(1);
    const readable = own.filter(({ expected }) => !(expected instanceof RegExp));
    const given = own.flatMap((each, at) => (rows[0][`v${at}`] === null ? [] : { ...each, value: rows[0][`v${at}`] }));
    for (const { name, value, expected } of given)
      expect.soft(value, name).toBe(expected.replace?.('{site}', origin).replace(/(\.org)\/$/, '$1') ?? expected);
    expect(given.length).toBeGreaterThan(0.7 * readable.length);
  });
});

test.each([
  ['AB-1041', true],
  ['Kettle 2000 in steel', false],
])('a spider that was labelled on %s demands a digit: %s', async (text, demands) => {
  const page = await parseDocument(`<h1>${text}</h1>`, { url: 'https://shop.example/1' });
  const wrapper = learn(page, { name: 'shop', labels: [{ slot: 'name', xpath: '//h1' }] });
  expect(exportWrapper(wrapper, 'scrapy').text.includes('has_digit')).toBe(demands);
});

test('a spider holds only what its wrapper needs', async () => {
  const simple = exportWrapper(await listOf('/crew', '//li', { name: 'span[1]' }), 'scrapy').text;
  const whole = exportWrapper(await wholeJob(origin), 'scrapy').text;
  for (const part of ['class LinkedPages', 'class Details', 'def amount', 'def date', 'def part', 'TIME = '])
    expect([simple.includes(part), whole.includes(part)], part).toEqual([false, true]);
});
