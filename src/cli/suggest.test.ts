import { afterAll, expect, test } from 'vitest';
import { startShop } from '../../public/demo/server.ts';
import { rowsIn, useCommand } from './fixtures/command.ts';

const { limpet, write } = useCommand();
const shop = await startShop();
afterAll(() => shop.close());

test('a suggested list is renamed, narrowed and followed to its end', async () => {
  const list = `${shop.url}/products`;
  await limpet('learn', list, '--suggest', '--rename', 'title=name', '--without', 'image', '-o', 'shop.json');
  const rows = rowsIn(await limpet('extract', 'shop.json', list, '--follow', '--delay', '0', '--format', 'jsonl'));
  expect(rows).toHaveLength(14);
  expect(rows[0]).toMatchObject({ name: 'Harbour Storm Lantern', price: '$48.00' });
  expect(rows[0]).not.toHaveProperty('image');
});

test('the report has short selectors, and says which rows are skipped and why', async () => {
  const card = (name, at) =>
    `<div class="card new">${at === 2 ? '<span>Sponsored</span>' : ''}<h2>${name}</h2><p class="price big">£${at + 1}.50</p></div>`;
  write('mugs.html', `<h1>Mugs</h1><div>${['Red', 'Blue', 'Gold', 'Grey', 'Teal', 'Pink'].map(card).join('')}</div>`);
  const { err } = await limpet('learn', 'mugs.html', '--suggest');
  expect(err).toMatch(/reads 5 records.*p\.price\nIt skips 1 row:\n {2}“Sponsored Gold £3.50” is marked as an advert/s);
});

test('the other suggestions are named, and one that is not there is refused', async () => {
  const product = `${shop.url}/products/harbour-storm-lantern`;
  expect((await limpet('learn', product, '--suggest')).err).toMatch(/price +“\$48.00”.*--choose 2 {2}Table of facts/s);
  expect((await limpet('learn', product, '--choose', '2')).err).toMatch(/weight +“640 g”.*--choose 1 {2}Product/s);
  expect((await limpet('learn', product, '--choose', '9')).err).toMatch(/--choose 9: the page has \d suggestions/);
  expect((await limpet('learn', product, '--without', 'cost')).err).toContain('There is no slot “cost”');
  write('bare.html', '<p>Signed out.</p>');
  expect(await limpet('learn', 'bare.html', '--suggest')).toMatchObject({
    out: '',
    err: expect.stringContaining('no list, item or table'),
  });
});
