import { expect, test } from 'vitest';
import { finish } from '../../../common/task.ts';
import { BOOKS } from '../../../match/fixtures/json.ts';
import { dataRowsOf } from '../frames/data-rows.ts';
import { panelOn } from './fixtures/panel.ts';

const books = BOOKS.slice(0, 3);
const cards = books.map(
  ({ bookTitle, id, salePrice }) =>
    `<li class="card" data-book='{"code": "B${id}"}'><h2>${bookTitle}</h2><p>${salePrice.toFixed(2).replace('.', ',')} €</p></li>`,
);
const PAGE = `<h1>New books</h1><ul>${cards.join('')}</ul>
  <script>state = ${JSON.stringify({ shop: { city: 'Oban', tags: ['used', 'rare'] }, books, specs: [{ name: 'Width', value: 12 }] })}</script>`;

test('clicks in the page and in its JSON make one record, in their order', async () => {
  const panel = await panelOn(PAGE);
  for (const path of ['$.state.shop.city', '//h1', '$.state.specs[0].value']) panel.click(path);
  expect([panel.names(), panel.rows()]).toEqual([['city', 'title', 'width'], [['Oban', 'New books', '12']]]);
  panel.edit({ kind: 'rename', slot: 'city', name: 'town' });
  panel.edit({ kind: 'remove', slot: 'width' });
  panel.click('$.state.shop.tags[0]', 'title');
  panel.edit({ kind: 'many', slot: 'title', many: true });
  expect([panel.names(), panel.rows()]).toEqual([['town', 'title'], [['Oban', ['used', 'rare']]]]);
});

test('a value in an array offers its items, and the list takes more columns, the page’s values and exclusions', async () => {
  const panel = await panelOn(PAGE);
  panel.click('$.state.books[0].bookTitle');
  expect(panel.offered()).toBe(3);
  panel.click('$.state.books[1].bookTitle');
  for (const path of ['$.state.books[2].pageCount', '//h1', '$.state.shop.city']) panel.click(path);
  expect(panel.rows()).toEqual(
    books.map(({ bookTitle, pageCount }) => [bookTitle, `${pageCount}`, 'New books', 'Oban']),
  );
  panel.edit({ kind: 'exclude', path: '$.state.books[0]' });
  expect(panel.rows()).toHaveLength(2);
});

test('a list on the page takes a column from its cards’ JSON, and none from another list', async () => {
  const panel = await panelOn(PAGE);
  for (const path of ['//li[1]/h2', '//li[2]/h2', "$['data-book'][1].code"]) panel.click(path);
  expect(panel.rows()).toEqual(books.map(({ bookTitle, id }) => [bookTitle, `B${id}`]));
  expect(() => panel.click('$.state.books[0].pageCount')).toThrow('cannot be matched');
});

test('the tree opens where it is asked to, is searched by keys and values, and marks what the page shows', async () => {
  const { page } = await panelOn(PAGE);
  const lines = (query, open = []) =>
    finish(dataRowsOf(page, query, open)).rows.map(
      ({ name, text, isShown }) => `${name} ${text}${isShown ? ' *' : ''}`,
    );
  expect(lines('', ['$.state'])).toEqual([
    'data-book 3 items',
    'state 3 keys',
    'shop 2 keys',
    'books 3 items',
    'specs 1 item',
  ]);
  expect(lines('SOLARIS').at(-1)).toBe('bookTitle Solaris *');
  expect(lines('books price').slice(-2)).toEqual(['salePrice 11.5 *', 'listPrice 14.25']);
});
