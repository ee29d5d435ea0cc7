import { describe, expect, test } from 'vitest';
import { accept, extract, learn, parseDocument, readWrapper, reject, writeWrapper } from '../index.ts';
import { BOOKS, jsonPage, learnt, snakeCase, told, withKeys } from './fixtures/json.ts';

const read = async (wrapper, data) => extract(wrapper, await jsonPage(data));
const selectors = ({ list, slots }) => [list, ...slots].flatMap((each) => each?.locators[0].xpath ?? []);
const renamed = (data, names) => withKeys(data, (key) => (key in names ? names[key] : key));
const [FIRST, LATER] = [BOOKS.slice(0, 4), BOOKS.slice(4)];

describe('one record', () => {
  const product = (at) => ({
    book: { ...BOOKS[at], publisher: { id: 3, bookTitle: 'Gollancz' } },
    related: BOOKS.slice(6),
  });
  const wrapper = () => learnt(product(0), { title: '$.book.bookTitle', price: '$.book.salePrice' });
  const record = async (data) => told(await read(await wrapper(), data))[0];
  const REPAIRED = { title: 'repaired Solaris', price: 'repaired 11.5' };

  test('is read by its keys, however its values look', async () => {
    expect(selectors(await wrapper())).toEqual(['$.book.bookTitle', '$.book.salePrice']);
    const book = { ...BOOKS[0], bookTitle: '1984', salePrice: '1200', listPrice: 9.99 };
    expect(await record({ book })).toEqual({ title: '1984', price: '1200' });
  });

  test.each([
    ['keys in snake case', withKeys(product(2), snakeCase)],
    ['a wrapping object', { data: { page: product(2) } }],
    ['a renamed object', renamed(product(2), { book: 'item' })],
    ['an array of one', { book: [BOOKS[2]] }],
    ['keys that are the slots’ names', renamed(product(2), { bookTitle: 'title', salePrice: 'price' })],
  ])('is repaired after %s', async (_, data) => expect(await record(data)).toEqual(REPAIRED));

  test('a value that became an object is its one like member, or is asked about', async () => {
    const priced = (salePrice) => record({ book: { ...BOOKS[2], salePrice } });
    expect((await priced({ amount: 11.5, currency: 'EUR' })).price).toBe('repaired 11.5');
    expect((await priced({ net: 9.66, gross: 11.5 })).price).toBe('uncertain');
    expect((await priced('on request')).price).toBe('uncertain');
  });

  test('a key of another name is taken with the old value, and otherwise proposed', async () => {
    const names = { bookTitle: 'heading', salePrice: 'cost' };
    const longer = await learnt(product(1), { title: '$.book.bookTitle', price: '$.book.salePrice' });
    expect(told(await read(longer, renamed(product(1), names)))).toEqual([
      { title: 'repaired The Left Hand of Darkness', price: 'repaired 7.25' },
    ]);
    const page = await jsonPage(renamed(product(2), names));
    const { price } = extract(longer, page).records[0];
    expect([price.status, price.candidates[0].xpath]).toEqual(['uncertain', '$.book.cost']);
    const choices = [{ slot: 'price', path: price.candidates[0].path }];
    expect(extract(accept(longer, page, choices), page).records[0].price.value).toBe('11.5');
    const left = extract(reject(longer, page, choices), page).records[0].price.candidates;
    expect(left.map(({ xpath }) => xpath)).not.toContain('$.book.cost');
  });

  test.each([
    ['gone', undefined],
    ['null', null],
    ['empty', ''],
  ])('a value that is %s is missing, whatever look-alikes stay', async (_, value) => {
    const data = product(0);
    Object.assign(data.book, { bookTitle: value, salePrice: value, listPrice: 9.99 });
    const missing = { title: 'missing', price: 'missing' };
    expect(await record(data)).toEqual(missing);
    expect(await record({ wrapped: withKeys(data, snakeCase) })).toEqual(missing);
  });

  test.each([
    ['a new key', { book: { ...BOOKS[2], salePrice: undefined, lowPrice: 3.25 } }],
    ['a new part', { book: { ...BOOKS[2], salePrice: undefined, ebook: { ...BOOKS[3] } } }],
    ['a new array', { suggestions: BOOKS.slice(2) }],
    ['a new object beside it', { book: { ...BOOKS[2], salePrice: undefined }, bundle: BOOKS[3] }],
  ])('the like of a value that is gone is not given from %s', async (_, data) =>
    expect((await record(data)).price).toMatch(/^(missing|uncertain)$/),
  );

  test('an item is known by its name or its type, and not by its place', async () => {
    const spec = (name, value) => ({ name, value });
    const blocks = [
      { type: 'advert', text: 'Buy now' },
      { type: 'lead', text: 'A desert planet' },
    ];
    const own = await learnt(
      { specs: [spec('Width', '12 cm'), spec('Depth', '3 cm')], blocks },
      { width: '$.specs[0].value', lead: '$.blocks[1].text' },
    );
    expect(selectors(own)).toEqual(["$.specs[?(@.name=='Width')].value", "$.blocks[?(@.type=='lead')].text"]);
    const specs = [spec('Height', '20 cm'), spec('Width', '14 cm')];
    expect(told(await read(own, { specs, blocks: blocks.toReversed() }))).toEqual([
      { width: '14 cm', lead: 'A desert planet' },
    ]);
    expect(told(await read(own, { details: specs }))[0].width).toBe('repaired 14 cm');
    expect(told(await read(own, { specs: specs.slice(0, 1) }))[0].width).toBe('missing');
  });

  test('many values are the items of an array', async () => {
    const labels = [{ slot: 'tags', xpath: '$.tags[1].label', many: true }];
    const tags = (...names) => names.map((label) => ({ label }));
    const own = learn(await jsonPage({ tags: tags('desert', 'spice') }), { name: 'Tags', labels });
    expect(selectors(own)).toEqual(['$.tags[*].label']);
    expect(told(await read(own, { tags: tags('sea', 'ice', 'fog') }))).toEqual([{ tags: ['sea', 'ice', 'fog'] }]);
    expect(told(await read(own, { data: { tags: tags('sea', 'ice') } }))).toEqual([{ tags: 'repaired sea,ice' }]);
  });

  test('numbers keep their digits, and have a point in any locale', async () => {
    const page = await parseDocument('{"id": 9007199254740993123, "weight": 1.299, "price": 19.90, "tiny": -1e-7}');
    const own = learn(page, {
      name: 'Numbers',
      labels: ['id', 'weight', 'price', 'tiny'].map((slot) => ({ slot, xpath: `$.${slot}` })),
    });
    expect(told(extract(own, page))).toEqual([
      { id: '9007199254740993123', weight: '1.299', price: '19.90', tiny: '-1e-7' },
    ]);
    const typed = { ...own, slots: own.slots.map((slot) => ({ ...slot, clean: { type: 'number', locale: 'de' } })) };
    expect(told(extract(typed, page))).toEqual([{ id: 'uncertain', weight: 1.299, price: 19.9, tiny: -1e-7 }]);
  });

  test.each([
    ['$.book', 'a whole object'],
    ['$.book.nothing', 'selects no values'],
    ['$.related[*].id', 'selects 2 values'],
    ['$.book[0:2]', 'Its steps may be'],
    ['//book', 'Name its values by a JSONPath'],
  ])('the label %s is refused', (path, cause) => expect(learnt(product(0), { title: path })).rejects.toThrow(cause));
});

describe('a list', () => {
  const results = (books, more = {}) => ({ total: 8, results: books, viewed: BOOKS.slice(6), ...more });
  const COLUMNS = { title: '$.results[0].bookTitle', price: '$.results[0].salePrice' };
  const wrapper = () => learnt(results(FIRST), COLUMNS, true);
  const rows = (books, lead = '') =>
    books.map((book) => ({ title: lead + book.bookTitle, price: lead + book.salePrice }));

  test('is every item of its array, from labels in one', async () => {
    const own = readWrapper(writeWrapper(await wrapper()));
    expect(selectors(own)).toEqual(['$.results[*]', '@.bookTitle', '@.salePrice']);
    const { list, records } = await read(own, results(LATER));
    expect([list.status, list.paths[1], records[1].price.path]).toEqual([
      'ok',
      ['$.results[1]'],
      '$.results[1].salePrice',
    ]);
    expect(told({ records })).toEqual(rows(LATER));
  });

  test.each([
    ['keys in snake case', withKeys(results(LATER), snakeCase)],
    ['a moved array', { page: { hits: LATER }, viewed: FIRST }],
    ['a wrapping object', { data: results(LATER) }],
    ['a wrapper around each item', { results: { edges: LATER.map((node, cursor) => ({ cursor, node })) } }],
    ['renamed keys', renamed(results(LATER), { bookTitle: 'name', salePrice: 'cost' })],
    ['all of these', { data: renamed(results(LATER), { results: 'items', bookTitle: 'name', salePrice: 'cost' }) }],
    ['a table by id', { results: Object.fromEntries(LATER.map((book) => [book.id, book])) }],
  ])('is repaired after %s, and reads both layouts once that is accepted', async (_, data) => {
    const [own, page] = [await wrapper(), await jsonPage(data)];
    expect(told(extract(own, page))).toEqual(rows(LATER, 'repaired '));
    const accepted = accept(own, page);
    expect(told(extract(accepted, page))).toEqual(rows(LATER));
    expect(told(await read(accepted, results(FIRST)))).toEqual(rows(FIRST));
  });

  test('a key that is gone or null is missing, in one record or in all', async () => {
    const own = await wrapper();
    const prices = async (books) => told(await read(own, results(books))).map(({ price }) => price);
    const odd = [
      { ...BOOKS[4], salePrice: null },
      { ...BOOKS[5], salePrice: undefined, clubPrice: 2.5 },
      BOOKS[6],
      BOOKS[7],
    ];
    expect(await prices(odd)).toEqual(['missing', 'missing', '5.95', '10.65']);
    expect(await prices(renamed(LATER, { salePrice: undefined }))).toEqual(Array(4).fill('missing'));
    expect(await prices(LATER.map((book) => ({ ...book, salePrice: null, clubPrice: 2.5 })))).toEqual(
      Array(4).fill('missing'),
    );
  });

  test('an empty array is an empty list, and one that is gone is not another', async () => {
    const own = await wrapper();
    const [empty, gone] = [await read(own, results([])), await read(own, results(undefined))];
    expect([empty.list.status, empty.records, gone.list.status, gone.records]).toEqual(['ok', [], 'missing', []]);
    expect((await read(own, results([], { suggested: LATER }))).list.status).toBe('uncertain');
  });

  test('an item with none of the values is reported', async () => {
    const { list, records } = await read(await wrapper(), results([...LATER, { banner: 'Sale' }]));
    expect([records.length, list.skipped.map(({ path }) => path)]).toEqual([4, ['$.results[4]']]);
  });

  test('an array where the other records have one object gives its first', async () => {
    const offered = (books) => books.map(({ bookTitle, salePrice }) => ({ bookTitle, offers: { salePrice } }));
    const own = await learnt(offered(FIRST), { title: '$[0].bookTitle', price: '$[0].offers.salePrice' }, true);
    const data = [...offered(LATER), { bookTitle: 'Ubik', offers: [{ salePrice: 4.5 }] }];
    expect(told(await read(own, data)).at(-1)).toEqual({ title: 'Ubik', price: 'repaired 4.5' });
  });

  test('records in groups are one list, each with its own group’s value and the page’s', async () => {
    const data = {
      shop: 'Tidepool',
      shelves: [{ books: FIRST, genre: 'Classic' }, { books: LATER, genre: 'Modern' }, { books: FIRST }],
    };
    const own = await learnt(
      data,
      {
        title: ['$.shelves[0].books[0].bookTitle', '$.shelves[0].books[1].bookTitle'],
        genre: '$.shelves[0].genre',
        shop: '$.shop',
      },
      true,
    );
    expect(selectors(own)).toEqual(['$.shelves[*].books[*]', '@.bookTitle', '$.shelves[*].genre', '$.shop']);
    const records = told(await read(own, data));
    expect(records.map(({ genre }) => genre)).toEqual(
      ['Classic', 'Modern', 'missing'].flatMap((genre) => Array(4).fill(genre)),
    );
    expect(records[5]).toEqual({ title: 'Kindred', genre: 'Modern', shop: 'Tidepool' });
  });

  test('two labels make a list of an object’s members, and of an array’s scalars', async () => {
    const data = { rates: { USD: { rate: 1.08 }, GBP: { rate: 0.85 }, JPY: { rate: 163 } }, tags: ['a', 'b', 'c'] };
    const rates = await learnt(data, { rate: ['$.rates.USD.rate', '$.rates.GBP.rate'] }, true);
    expect(told(await read(rates, data)).map(({ rate }) => rate)).toEqual(['1.08', '0.85', '163']);
    const tags = await learnt(data, { tag: '$.tags[0]' }, true);
    expect([selectors(tags), told(await read(tags, data)).length]).toEqual([['$.tags[*]', '@'], 3]);
  });

  test('a child list is the array in each record', async () => {
    const data = FIRST.map(({ bookTitle }, at) => ({
      bookTitle,
      reviews: Array.from({ length: (at + 2) % 3 }, (_, stars) => ({ stars })),
    }));
    const labels = [
      { slot: 'title', xpath: '$[0].bookTitle' },
      { slot: 'stars', xpath: '$[0].reviews[1].stars', child: 'reviews' },
    ];
    const page = await jsonPage(data);
    const { records } = extract(learn(page, { name: 'Reviews', repeats: true, labels }), page);
    expect(records.map(({ reviews }) => told(reviews).map(({ stars }) => stars))).toEqual([
      ['0', '1'],
      [],
      ['0'],
      ['0', '1'],
    ]);
  });
});
