import { describe, expect, test } from 'vitest';
import { accept, extract, learn, parseDocument, readWrapper, writeWrapper } from '../index.ts';
import { pageFor } from '../sources/embedded.ts';
import { BOOKS, jsonPage, labelsOf, told } from './fixtures/json.ts';

const html = (body) =>
  parseDocument(`<!doctype html><title>Tidepool Books</title><body>${body}</body>`, { url: 'https://books.test/' });
const linked = (thing) => `<script type="application/ld+json">${JSON.stringify(thing)}</script>`;
const learnOn = async (body, paths, repeats = false) =>
  readWrapper(writeWrapper(learn(await html(body), { name: 'Books', repeats, labels: labelsOf(paths) })));

const SHOP = linked({ '@type': 'Organization', name: 'Tidepool Books', url: 'https://books.test/' });
const product = ({ bookTitle, id }) => linked({ '@type': 'Product', name: bookTitle, sku: `B-${id}`, url: `/b/${id}` });
const state = (book, name = 'window.__STATE__') =>
  `<script>track(/[{'"]/); ${name} = {book: ${JSON.stringify(book)}, at: new Date()};</script>`;
const DETAIL = { title: '//h1', name: "$['ld+json'][1].name", pages: '$.__STATE__.book.pageCount' };
const detail = (book, scripts = SHOP + product(book) + state(book)) => `<h1>${book.bookTitle}</h1>${scripts}`;

test('one wrapper reads a page and its JSON, wherever the scripts stand', async () => {
  const wrapper = await learnOn(detail(BOOKS[0]), DETAIL);
  expect(wrapper.slots[1].locators[0].xpath).toBe("$['ld+json'][?(@['@type']=='Product')].name");
  const page = await html(detail(BOOKS[2], state(BOOKS[2]) + product(BOOKS[2]) + SHOP));
  expect(told(extract(wrapper, page))).toEqual([{ title: 'Solaris', name: 'Solaris', pages: '204' }]);
});

test('a renamed variable is repaired, and a script that is gone is not replaced by another', async () => {
  const wrapper = await learnOn(detail(BOOKS[0]), DETAIL);
  const page = await html(detail(BOOKS[2], SHOP + state(BOOKS[2], 'var preloaded')));
  expect(told(extract(wrapper, page))).toEqual([{ title: 'Solaris', name: 'missing', pages: 'repaired 204' }]);
  const { slots } = accept(wrapper, page);
  expect(slots[2].locators.map(({ xpath }) => xpath)).toEqual([
    '$.preloaded.book.pageCount',
    '$.__STATE__.book.pageCount',
  ]);
});

test('a wrapper with no JSON slot does not read the JSON', async () => {
  const page = await html(detail(BOOKS[0]));
  const wrapper = learn(page, { name: 'Books', labels: labelsOf({ title: '//h1' }) });
  extract(accept(wrapper, page), page);
  expect(page.derived.has(pageFor)).toBe(false);
  extract(await learnOn(detail(BOOKS[0]), DETAIL), page);
  expect(page.derived.has(pageFor)).toBe(true);
});

test('a slot can be given a value in the other source, and keeps its settings', async () => {
  const page = await html(detail(BOOKS[0]));
  const shown = await learnOn(detail(BOOKS[0]), { title: '//h1' });
  const wrapper = accept({ ...shown, slots: [{ ...shown.slots[0], optional: true }] }, page, [
    { slot: 'title', path: DETAIL.name },
  ]);
  expect(wrapper.slots).toMatchObject([{ optional: true, locators: [{ xpath: expect.stringMatching(/^\$/) }] }]);
  expect(told(extract(wrapper, await html(product(BOOKS[2]))))).toEqual([{ title: 'Solaris' }]);
});

test('a login wall is a page of another kind, and a JSON file has no elements', async () => {
  const wrapper = await learnOn(detail(BOOKS[0]), { name: DETAIL.name });
  const wall = await html(`<h1>Sign in to continue</h1><input type="password">${SHOP}`);
  expect(extract(wrapper, wall).page).toBe('other');
  const shown = await learnOn(detail(BOOKS[0]), { title: '//h1' });
  expect(told(extract(shown, await jsonPage({ title: 'Dune' })))).toEqual([{ title: 'missing' }]);
});

const cards = (books, attribute = 'data-book') =>
  `<h1>New books</h1><ul>${books
    .map(
      ({ bookTitle, id, pageCount }) =>
        `<li class="card"><h2>${bookTitle}</h2><button ${id ? `${attribute}='${JSON.stringify({ id, pageCount })}'` : ''}>Buy</button></li>`,
    )
    .join('')}</ul><script>var books = ${JSON.stringify(books)}, shop = {currency: 'EUR'}</script>`;

test('a list in JSON takes a value from the page, and a list on the page one from JSON', async () => {
  const body = cards(BOOKS.slice(0, 3));
  const page = await html(cards(BOOKS.slice(5)));
  const inJson = await learnOn(body, { heading: '//h1', title: '$.books[0].bookTitle' }, true);
  expect(told(extract(inJson, page))[2]).toEqual({ heading: 'New books', title: 'Hyperion' });
  const shown = await learnOn(body, { title: ['//li[1]/h2', '//li[2]/h2'], currency: '$.shop.currency' }, true);
  expect(told(extract(shown, page))[2]).toEqual({ title: 'Hyperion', currency: 'EUR' });
});

test('each card is joined with the JSON that it holds', async () => {
  const wrapper = await learnOn(
    cards(BOOKS.slice(0, 3)),
    { title: ['//li[1]/h2', '//li[2]/h2'], id: "$['data-book'][0].id" },
    true,
  );
  const books = [BOOKS[4], { ...BOOKS[5], id: 0 }, BOOKS[6], BOOKS[7]];
  const ids = (own, page) => told(extract(own, page)).map(({ id }) => id);
  expect(ids(wrapper, await html(cards(books)))).toEqual(['7005', 'missing', '7007', '7008']);
  const page = await html(cards(books, 'data-item').replace(/<script.*/, ''));
  expect(ids(wrapper, page)).toEqual(['repaired 7005', 'missing', 'repaired 7007', 'repaired 7008']);
  const { status, candidates } = extract(wrapper, page).list.slots.id;
  expect(status).toBe('repaired');
  expect(ids(accept(wrapper, page, [{ slot: 'id', path: candidates[0].path }]), page)).toEqual([
    '7005',
    'missing',
    '7007',
    '7008',
  ]);
});

test('columns of two lists that nothing joins are refused', () =>
  expect(learnOn(cards(BOOKS), { title: ['//li[1]/h2', '//li[2]/h2'], id: '$.books[0].id' }, true)).rejects.toThrow(
    'cannot be matched',
  ));

test('a script’s JSON is withheld once the site has shown another page in the same document', async () => {
  const wrapper = await learnOn(detail(BOOKS[0]), DETAIL);
  const page = await html(detail(BOOKS[2]));
  const pages = (loadedFrom) => told(extract(wrapper, { ...page, loadedFrom }))[0].pages;
  expect(['https://books.test/?utm_source=mail#top', 'https://books.test/dune'].map(pages)).toEqual([
    '204',
    'uncertain',
  ]);
});

test('a JSON document that a browser shows as text is read as that JSON', async () => {
  const wrapper = learn(await jsonPage(BOOKS[0]), { name: 'Books', labels: labelsOf({ title: '$.bookTitle' }) });
  expect(told(extract(wrapper, await parseDocument(`<pre>${JSON.stringify(BOOKS[2])}</pre>`)))).toEqual([
    { title: 'Solaris' },
  ]);
});

describe('a product’s JSON-LD', () => {
  const offer = (price, more) => ({ '@type': 'Offer', price, priceCurrency: 'EUR', ...more });
  const thing = (type, name, sku, more) => ({ '@type': type, name, sku, ...more });
  const atlas = (more, type = 'Product') => thing(type, 'Sea Atlas', 'S-2', more);
  const cover = thing('Product', 'Dust Cover', 'C-7', { offers: offer('3.00') });
  const LABELLED = thing('Product', 'Tide Tables', 'T-1', { offers: offer('18.00') });
  const PATHS = { sku: "$['ld+json'][0].sku", price: "$['ld+json'][0].offers.price" };
  const read = async (things, labelled = [LABELLED]) =>
    told(extract(await learnOn(labelled.map(linked).join(''), PATHS), await html(things.map(linked).join(''))))[0];
  const specified = (more) => ({
    offers: { '@type': 'Offer', priceSpecification: { '@type': 'UnitPriceSpecification', price: '25.00', ...more } },
  });
  const WITHHELD = expect.stringMatching(/^(missing|uncertain)$/);

  test.each([
    ['an accessory', { isRelatedTo: cover }],
    ['an accessory with no class', { goesWith: { name: 'Dust Cover', offers: offer('3.00') } }],
    ['an add-on', { offers: { '@type': 'Offer', addOn: offer('3.00') } }],
    ['a struck price', specified({ priceType: 'https://schema.org/StrikethroughPrice' })],
    ['a price for members', specified({ priceCurrency: 'EUR', validForMemberTier: 'Gold' })],
    ['a list price under the old key', { offers: offer('25.00', { priceType: 'ListPrice' }) }],
  ])('gives no price from %s', async (_, more) =>
    expect(await read([atlas(more)])).toEqual({ sku: 'S-2', price: WITHHELD }),
  );

  test.each([
    ['a plain specification', specified({ priceCurrency: 'EUR' })],
    ['an object that only groups', { trade: { offers: offer('25.00') } }],
  ])('repairs a price that moved into %s', async (_, more) =>
    expect((await read([atlas(more)])).price).toBe('repaired 25.00'),
  );

  test.each([
    ['a group', atlas({ offers: offer('25.00') }, 'ProductGroup')],
    ['a group with no offer', { '@type': 'ProductGroup', name: 'Sea Atlas' }],
    ['a book', atlas({ offers: offer('25.00') }, 'Book')],
    ['two classes', atlas({ offers: offer('25.00') }, ['Product', 'Book'])],
  ])('gives nothing of an accessory when the main item becomes %s', async (_, main) =>
    expect(await read([main, cover])).toEqual({ sku: WITHHELD, price: WITHHELD }),
  );

  test.each([
    ['Person', 'Organization'],
    ['NewsArticle', 'NewsMediaOrganization'],
  ])('a %s has no rival in a new %s', async (own, other) => {
    const named = (type, name) => linked({ '@type': type, name, url: `/${name}` });
    const wrapper = await learnOn(named(own, 'Kelp'), { name: "$['ld+json'][0].name" });
    expect(told(extract(wrapper, await html(named(other, 'Reef') + named(own, 'Tide'))))).toEqual([{ name: 'Tide' }]);
  });

  test('is read beside a new thing of another kind, and beside a group that was always there', async () => {
    const [own, group] = [atlas({ offers: offer('25.00') }), thing('ProductGroup', 'Charts', 'G-1')];
    const right = { sku: 'S-2', price: '25.00' };
    expect(await read([{ '@type': 'Organization', name: 'Tidepool' }, own])).toEqual(right);
    expect(await read([group, own], [LABELLED, group])).toEqual(right);
  });
});
