import { Panel } from '../driver/panel.ts';
import { healthIn } from '../driver/steps.ts';
import { expect, test } from '../fixtures.ts';

// Neither class says what it does, so only the browser's computed styles can tell.
const STYLES = '.k7 { text-decoration: line-through } .q2 { display: none }';

const product = (price, stock) =>
  `<!doctype html><html lang="en"><title>Shop</title><link rel="stylesheet" href="/site.css">
  <main><h1>Storm Lantern</h1><p class="offer">${price}</p><p class="availability">${stock}</p></main>`;

test('what an external style sheet strikes out or hides is not given @firefox', async ({ limpet, serve }) => {
  const pages = {
    '/': product('<span class="price">$48.00</span>', '<span class="stock">In stock</span>'),
    '/site.css': { body: STYLES, headers: { 'content-type': 'text/css' } },
  };
  const panel = await Panel.open(limpet, await serve(pages));
  await panel.add('.price', 'price');
  await panel.add('.stock', 'stock');
  await panel.saveAndClose();

  pages['/'] = product(
    '<span class="price k7">$48.00</span> <span class="price">$39.00</span>',
    '<span class="stock q2">In stock</span> <span class="stock">Sold out</span>',
  );
  await panel.tab.raw.reload();
  expect(await healthIn(await limpet.popup(panel.tab))).toMatchObject({
    price: { value: '$39.00' },
    stock: { value: 'Sold out' },
  });
});
