import { expect, test } from 'vitest';
import { collect, extract, fetchDriver, learn, NEXT_SLOT, nextAddress, parseDocument } from '../index.ts';
import { BOOKS, jsonPage } from '../match/fixtures/json.ts';
import { FakeClock } from './fixtures/drivers.ts';

const START = 'https://api.test/books?key=k';
const SIZE = 3;
const booksOn = (page) => BOOKS.slice((page - 1) * SIZE, page * SIZE);
const pageIn = (address, parameter) => Number(new URL(address).searchParams.get(parameter)?.replace(/\D/g, '') ?? 1);

/** Labels the first answer, and collects them all. */
async function run(answer, next, parameter?, start = START) {
  const open = (address) => jsonPage(answer(address), address);
  const labels = [
    { slot: 'title', xpath: '$.books[0].bookTitle' },
    { slot: NEXT_SLOT, xpath: next, parameter },
  ];
  const wrapper = learn(await open(START), { name: 'Books', repeats: true, labels });
  const titles = [];
  const onPage = ({ extraction }) => void titles.push(...extraction.records.map(({ title }) => title.value));
  const { ending, cause } = await collect(wrapper, fetchDriver(open), {
    urls: [start],
    clock: new FakeClock(),
    onPage,
  });
  const first = start === START ? 0 : SIZE;
  expect(titles).toEqual(BOOKS.slice(first, first + titles.length).map(({ bookTitle }) => bookTitle));
  return { rows: titles.length, ending, cause };
}

const paged = (parameter, more) => (address) => {
  const page = pageIn(address, parameter);
  return { books: booksOn(page), ...more(page) };
};
const unlessLast = (page, value, last = null) => (page < 3 ? value : last);

test.each([
  [
    'an address',
    '$.next',
    paged('page', (page) => ({
      next: unlessLast(page, `https://api.test/books?page=${page + 1}`),
      previous: page > 1 ? `https://api.test/books?page=${page - 1}` : null,
    })),
  ],
  [
    'a relative address that the last page lacks',
    '$.links.next',
    paged('page', (page) => ({
      links: {
        self: `?page=${page}`,
        ...(page < 3 && { next: `?page=${page + 1}` }),
        ...(page > 1 && { prev: `?page=${page - 1}` }),
      },
    })),
  ],
  ['a cursor', '$.next_cursor', paged('cursor', (page) => ({ next_cursor: unlessLast(page, `c/${page + 1}==`, '') }))],
  [
    'a token that the last page lacks',
    '$.nextPageToken',
    paged('pageToken', (page) => (page < 3 ? { nextPageToken: `t${page + 1}` } : { prevPageToken: 't2' })),
  ],
  ['a number', '$.next_page', paged('page', (page) => ({ page, next_page: unlessLast(page, page + 1, false) }))],
  [
    'a key that is renamed on the way',
    '$.nextCursor',
    paged('cursor', (page) => ({ [page > 1 ? 'next_cursor' : 'nextCursor']: unlessLast(page, `c${page + 1}`) })),
  ],
])('follows %s to the end', async (_, next, answer) =>
  expect(await run(answer, next)).toEqual({ rows: 8, ending: 'last' }),
);

test('a cursor goes into the parameter that its label names, and a wrong one is no end', async () => {
  const answer = paged('after', (page) => ({ info: { endCursor: page < 4 ? `c${page + 1}` : null } }));
  expect(await run(answer, '$.info.endCursor', 'after')).toEqual({ rows: 8, ending: 'last' });
  expect(await run(answer, '$.info.endCursor')).toMatchObject({ rows: 3, ending: 'looped' });
});

test.each([
  ['an error', { error: { message: 'Quota used up' } }],
  ['an error beside an empty list', { books: [], next_cursor: null, errors: [{ message: 'Quota used up' }] }],
  ['an empty page that names another', { books: [], next_cursor: 'c3' }],
])('%s is not the end', async (_, second) => {
  const answer = (address) => (address === START ? { books: booksOn(1), next_cursor: 'c2' } : second);
  expect(await run(answer, '$.next_cursor')).toMatchObject({ rows: 3, ending: 'unreadable' });
});

test('the JSON in a page can name the next one, for a list that the page shows', async () => {
  const list = booksOn(1).map(({ bookTitle }) => `<li>${bookTitle}</li>`);
  const page = await parseDocument(`<ul>${list.join('')}</ul><script>paging = {nextOffset: 3}</script>`, {
    url: START,
  });
  const labels = [
    { slot: 'title', xpath: '//li[1]' },
    { slot: NEXT_SLOT, xpath: '$.paging.nextOffset' },
  ];
  const extraction = extract(learn(page, { name: 'Books', repeats: true, labels }), page);
  expect([extraction.records.length, nextAddress(page, extraction)]).toEqual([3, `${START}&offset=3`]);
});

const stating = (says, last = 3) =>
  paged('cursor', (page) => ({ ...says(page), next_cursor: page < last ? `c${page + 1}` : null }));

test.each([
  ['a total', () => ({ total: 8 })],
  ['a count', () => ({ count: 8 })],
  ['a total beside the page’s own count', (page) => ({ count: booksOn(page).length, meta: { total_count: '8' } })],
  ['a total that is named for the list', () => ({ totalBooks: 8 })],
  ['a number of pages', (page) => ({ meta: { pagination: { page, pages: 3 } } })],
  ['a number of pages that start at 0', (page) => ({ page: page - 1, nbPages: 3 })],
])('%s holds the run to it', async (_, says) => {
  const emptied = (address) => ({ ...stating(says)(address), ...(address.includes('c3') && { books: [] }) });
  expect(await run(stating(says), '$.next_cursor')).toEqual({ rows: 8, ending: 'last' });
  expect(await run(stating(says, 2), '$.next_cursor')).toMatchObject({ rows: 6, ending: 'short' });
  expect(await run(emptied, '$.next_cursor')).toMatchObject({ rows: 6, ending: 'short' });
  expect(await run(stating(says), '$.next_cursor', undefined, `${START}&cursor=c2`)).toEqual({
    rows: 5,
    ending: 'last',
  });
});

test.each([
  ['the page’s own size', (page) => ({ count: booksOn(page).length, total: booksOn(page).length })],
  ['a sum with cents', () => ({ total: 73.55 })],
  ['a sum beside its currency', () => ({ total: 7355, currency: 'EUR' })],
  ['the sum of a column', (page) => ({ total: booksOn(page).reduce((sum, { pageCount }) => sum + pageCount, 0) })],
  ['a count of something else', () => ({ basket: { total: 40, count: 12 }, pages: 412 })],
])('%s is no total of the list', async (_, says) =>
  expect(await run(stating(says), '$.next_cursor')).toEqual({ rows: 8, ending: 'last' }),
);
