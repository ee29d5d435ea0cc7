import { afterAll, describe, expect, test } from 'vitest';
import { findFaults } from '../../../../scripts/ruff.ts';
import { exportWrapper, extract, learn, NEXT_SLOT, parseDocument, rowsOf, selectorAs } from '../../../index.ts';
import { BOOKS, labelsOf } from '../../../match/fixtures/json.ts';
import { findPython, startPython } from '../../fixtures/run.ts';
import { serve } from '../../fixtures/site.ts';

const executable = findPython();
const python = executable && startPython(executable);

const answer = (books, more) => JSON.stringify({ books, ...more });
const SHELVES = [
  { books: BOOKS.slice(0, 2).map((book) => ({ ...book, reviews: [{ stars: 4 }, { stars: 5 }] })), genre: 'Old' },
  { books: BOOKS.slice(2, 4), genre: 'New' },
];
const pages = {
  '/page': `<html lang="de"><h1>Dune</h1><ul>${BOOKS.slice(0, 3)
    .map(({ bookTitle, id }) => `<li><h2>${bookTitle}</h2><a data-book='{"id": ${id}}'>Buy</a></li>`)
    .join('')}</ul>
    <script type="application/ld+json">//<![CDATA[
      {"@graph": [{"@type": "Shop", "name": "Tidepool"}, {"@type": "Book", "name": "It's \\"Dune\\"", "url": "/dune"}]} //]]></script>
    <script id="Data-4711" type="application/json">{"id": 9007199254740993123, "weight": 1.299, "o'k": true}</script>
    <script>// state = {note: 'Old'}
      window.state = {note: 'caf\\xe9 }', at: f(1, [2]), sum: 2 * 3, specs: [{name: "Width", value: '12 cm'}], tags: ['a', 'b',]};
      layer.push({event: 'view', sku: 'B-1'}); var parsed = JSON.parse('{"city":"Oban"}');
      var shelves = ${JSON.stringify(SHELVES)}</script></html>`,
  '/api': answer(BOOKS.slice(0, 3), { next_cursor: 'c 2' }),
  '/api?cursor=c+2': answer(BOOKS.slice(3, 6), { next_cursor: 'c3' }),
  '/api?cursor=c3': answer(BOOKS.slice(6), { next_cursor: null }),
  '/renamed': answer(BOOKS.slice(0, 3), { nextCursor: 'c2' }),
  '/gone': answer(
    BOOKS.map(({ salePrice, ...book }) => book),
    { next_cursor: null },
  ),
};
const { origin, close } = await serve(pages);
afterAll(() => [close(), python?.close()]);

const open = (path) => parseDocument(pages[path], { url: origin + path });
const limpetRows = async (wrapper, path) =>
  rowsOf(wrapper, { source: origin + path, extraction: extract(wrapper, await open(path)) });

function crawl(wrapper, path) {
  const { text } = exportWrapper(wrapper, 'scrapy');
  expect(findFaults(text).filter((fault) => !/E501|I001/.test(fault))).toEqual([]);
  return python.run({ 'spider.py': text.replace('"DOWNLOAD_DELAY": 1', '"DOWNLOAD_DELAY": 0') }, [
    'spider.py',
    origin + path,
  ]);
}

const CLEAN = { weight: { type: 'number', locale: 'de' }, url: { type: 'url' } };
async function wrapperOn(path, labels, repeats = false) {
  const wrapper = learn(await open(path), { name: 'Books', repeats, labels });
  return { ...wrapper, slots: wrapper.slots.map((slot) => ({ ...slot, clean: CLEAN[slot.name] })) };
}

const RECORD = labelsOf({
  title: '//h1',
  name: "$['ld+json'][1].name",
  url: "$['ld+json'][1].url",
  id: '$.Data.id',
  weight: '$.Data.weight',
  ok: `$.Data["o'k"]`,
  note: '$.state.note',
  width: '$.state.specs[0].value',
  tags: ['$.state.tags[0]', '$.state.tags[1]'],
  sku: '$.layer[0].sku',
  city: '$.parsed.city',
});
const API = labelsOf({ title: '$.books[0].bookTitle', price: '$.books[0].salePrice', [NEXT_SLOT]: '$.next_cursor' });

describe.skipIf(!python && !process.env.CI).concurrent('the exported spider', () => {
  test.each([
    ['one record from a page and all kinds of its JSON', RECORD, false, 1],
    [
      'a list in groups, with a child list',
      [
        ...labelsOf({
          shop: '//h1',
          title: ['$.shelves[0].books[0].bookTitle', '$.shelves[0].books[1].bookTitle'],
          genre: '$.shelves[0].genre',
        }),
        { slot: 'stars', xpath: '$.shelves[0].books[0].reviews[0].stars', child: 'reviews' },
      ],
      true,
      4,
    ],
    [
      'cards with JSON of their own',
      labelsOf({ title: ['//li[1]/h2', '//li[2]/h2'], id: "$['data-book'][0].id" }),
      true,
      3,
    ],
  ])('gives Limpet’s rows for %s', async (_, labels, repeats, count) => {
    const wrapper = await wrapperOn('/page', labels, repeats);
    const { rows, status, log } = await crawl(wrapper, '/page');
    expect(rows, log).toEqual(await limpetRows(wrapper, '/page'));
    expect([status, rows.length], log).toEqual([0, count]);
  });

  test('follows an API’s cursor, and fails where a key has changed', async () => {
    const wrapper = await wrapperOn('/api', API, true);
    const [whole, renamed, gone] = await Promise.all(['/api', '/renamed', '/gone'].map((path) => crawl(wrapper, path)));
    expect([whole.status, whole.rows.map(({ title }) => title)], whole.log).toEqual([
      0,
      BOOKS.map(({ bookTitle }) => bookTitle),
    ]);
    expect([renamed.status, renamed.rows.length, gone.status, gone.rows[0].price]).toEqual([1, 3, 1, null]);
  });
});

test.each(['crawl4ai', 'webscraper', 'changedetection', 'sheets'])(
  '%s says that it cannot read JSON',
  async (target) => {
    const { text, notes } = exportWrapper(await wrapperOn('/page', RECORD), target);
    expect(notes).toContain('“sku” is left out, because it is read from JSON.');
    expect(text).not.toContain('layer');
    const api = await wrapperOn('/api', API, true);
    expect(() => exportWrapper(api, target)).toThrow('This wrapper reads JSON');
  },
);

test('a column is copied as a whole JSONPath, and as nothing else', async () => {
  const { list, slots } = await wrapperOn('/api', API, true);
  const copied = (language) => selectorAs(language, slots[0].locators[0], list.locators[0]).text;
  expect(['jsonpath', 'xpath', 'css'].map(copied)).toEqual(['$.books[*].bookTitle', null, null]);
});
