import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { PRODUCTS } from '../../public/demo/catalogue.ts';
import { tableFile } from '../../src/index.ts';
import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';

const SHOWN = PRODUCTS.slice(0, 6);
const ROWS = SHOWN.map(({ name, price }, at) => `${at + 1} ${name} ${price}`);

async function paste(panel: Panel, text: string): Promise<void> {
  // Only Playwright can put in a whole text at once.
  const isTyped = panel.limpet.name === 'firefox';
  await panel.view.fill('[data-field=Import]', isTyped ? text : '');
  if (!isTyped) await (panel.tab.raw as Page).keyboard.insertText(text);
  await panel.view.push('Adopt');
}

test('a pasted CSS selector or XPath becomes a slot, and a dead or bad one is refused @firefox', async ({
  limpet,
  shop,
}) => {
  const panel = await Panel.open(limpet, shop.url);
  await panel.view.push('Bring a selector');
  await paste(panel, '.offer .price');
  await panel.view.find('.slot', 'price $48.00');
  await paste(panel, '//dd[2]');
  await panel.view.find('.slot', 'weight 640 g');
  await paste(panel, '.gone');
  await panel.view.find('[role=alert]', 'finds no value');
  await paste(panel, '//dd[');
  await panel.view.find('[role=alert]', 'is not valid XPath 1.0');
  await paste(panel, 'count(//dd)');
  await panel.view.find('[role=alert]', 'computes a value');
  expect((await panel.save()).wrapper.slots).toHaveLength(2);
});

test('a sitemap and a crawl4ai schema are adopted, with what they lose', async ({ limpet, shop }) => {
  const text = (id: string, selector: string) => ({ id, selector, type: 'SelectorText', parentSelectors: ['card'] });
  const card = { id: 'card', selector: 'li', type: 'SelectorElement', multiple: true, parentSelectors: ['_root'] };
  const sitemap = { _id: 'shop', selectors: [card, text('name', 'h2'), text('price', '.price'), text('old', 'del')] };
  const fields = Object.entries({ name: 'h2', price: '.price' }).map(([name, selector]) => ({
    name,
    selector,
    type: 'text',
  }));
  const panel = await Panel.open(limpet, `${shop.url}/products`);
  await panel.view.push('Bring a selector');
  await paste(panel, JSON.stringify(sitemap));
  await panel.view.find('.notes', '“old” is left out');
  expect(await panel.rows()).toEqual(ROWS);
  await panel.view.push('Undo');
  await panel.view.gone('.preview');
  // With no slots left, the suggestion comes back and moves the form.
  await panel.ready();
  await paste(panel, JSON.stringify({ baseSelector: 'li.product-card', fields }));
  await expect.poll(panel.rows).toEqual(ROWS);
});

test("a broken scraper is rescued from its workbook, and the page's differences are shown", async ({
  limpet,
  shop,
}) => {
  const rows = SHOWN.map(({ name, price }, at) => ({ name, price: at === 1 ? '$31.00' : price, batch: `X-${at}9Q` }));
  const file = test.info().outputPath('friday.xlsx');
  writeFileSync(file, Buffer.from(await (await tableFile('xlsx', ['name', 'price', 'batch'], rows)).arrayBuffer()));
  shop.redesign();
  const panel = await Panel.open(limpet, `${shop.url}/products`);
  await panel.view.push('Bring a selector');
  await panel.view.fill('[data-field=Import]', 'price=.product-card .price');
  const chooser = (panel.tab.raw as Page).waitForEvent('filechooser');
  await panel.view.click('input[type=file]');
  await (await chooser).setFiles(file);
  await expect.poll(panel.rows).toEqual(ROWS);
  expect(await panel.view.texts('.notes li')).toEqual([
    expect.stringContaining('“batch” is not placed'),
    'Row 3, price: “$31.00” is now “$36.50”.',
  ]);
});
