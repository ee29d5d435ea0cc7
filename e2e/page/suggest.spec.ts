import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';
import { SITE } from '../runs/shop.ts';

test('six clicks lead from the toolbar to the CSV of a paged list @firefox', async ({ limpet, shop }) => {
  await limpet.engine.agreeTo(SITE);
  const tab = await limpet.open(`${shop.url}/products`);
  let clicks = 0;
  const counted = (click) => {
    clicks++;
    return click;
  };

  await counted(limpet.leavePopupBy(await counted(limpet.popup(tab)), 'Label this page'));
  await tab.inside.find('.suggestion h2', 'List of 6 records');
  await counted(tab.inside.push('Save'));
  await tab.inside.find('button', 'Keep labelling');
  const popup = await counted(limpet.popup(tab));
  await counted(popup.push('Start collecting'));
  await popup.find('.ending');
  await counted(popup.push('Download CSV'));

  const [header, ...rows] = (await limpet.download('.csv')).text.trim().split('\n');
  expect(clicks).toBeLessThanOrEqual(6);
  expect(header).toMatch(/title,.*price,.*link/);
  expect(rows).toHaveLength(14);
  expect(rows[0]).toMatch(/^Harbour Storm Lantern,.*\$48\.00/);
});

test('a suggestion is outlined, changed and added to, and a click begins afresh', async ({ limpet, shop }) => {
  const panel = await Panel.open(limpet, `${shop.url}/products/harbour-storm-lantern`);
  const { view, tab } = panel;
  await view.find('.suggestion h2', 'Product');
  await panel.expectOutline('value', 'h1');
  await view.push('Next suggestion');
  await view.find('.suggestion h2', 'Table of facts');
  await view.push('Previous suggestion');

  await view.fill('[aria-label="Name of price"]', 'title');
  await view.press('Enter');
  await view.find('.suggestion .notice');
  await view.click('[aria-label="Keep sku"]');
  await view.push('Add to it');
  await view.find('.suggestion .notice', 'Another slot is named “title”');
  await view.fill('[aria-label="Name of price"]', 'cost');
  await view.push('Add to it');
  await view.find('.slot', 'cost');
  await panel.add('dd');
  const names = await view.texts('.slot .head strong');
  expect(names.slice(0, 2)).toEqual(['title', 'cost']);
  expect(names).not.toContain('sku');

  await view.push('Undo');
  await view.push('Undo');
  await view.find('.suggestion h2', 'Product');
  await tab.click('h1');
  await view.find('.slot.open');
  expect(await panel.values()).toEqual(['Harbour Storm Lantern']);
  await expect.poll(() => view.all('[data-mark=value]')).toEqual([]);
});
