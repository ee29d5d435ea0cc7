import { readFile } from 'node:fs/promises';
import { pushInPopup, refusing, savingAs } from './driver/firefox-dialogs.ts';
import { expect, test } from './fixtures.ts';
import { PRODUCT_PAGE, store, wrapperFor } from './wrappers.ts';

// What passes through the browser's own interface. Chromium's prompts and dialogs cannot be reached when it is headless.

test('the shortcuts open the panel and the popup @firefox', async ({ limpet, shop }) => {
  const tab = await limpet.open(shop.url);
  await tab.find('h1');
  await limpet.engine.pressShortcut(tab.raw, 'L');
  await tab.inside.find('.shield');
  await tab.press('Escape');
  await tab.inside.gone('.panel');

  await limpet.engine.pressShortcut(tab.raw, 'K');
  const popups = () => limpet.own.evaluate(() => chrome.extension.getViews({ type: 'popup' }).length);
  await expect.poll(popups).toBe(1);
  await limpet.own.evaluate(() => chrome.extension.getViews({ type: 'popup' })[0].close());
});

test('a refused permission is named, and nothing is left half on @firefox-only', async ({ limpet, shop }) => {
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  const popup = await limpet.popup(await limpet.open(shop.url));
  await refusing(limpet.engine, () => popup.click('label', 'as I browse'));
  await popup.find('.notice', 'needs access to 127.0.0.1, which was not given');
  expect(await popup.all('[name=watch]:checked')).toEqual([]);

  const access = await limpet.openPage('access', `?url=${shop.url}`);
  await refusing(limpet.engine, () => access.push('Allow'));
  await access.find('.notice', 'Access was not given');
  expect(await limpet.own.evaluate(async () => (await chrome.permissions.getAll()).origins)).toEqual([]);
  expect((await limpet.ask('library', {})).watched).toEqual([]);
});

test('a download outlives the popup when the browser asks where to save it @firefox-only', async ({ limpet, shop }) => {
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  await (await limpet.open(shop.url)).find('h1');
  const path = test.info().outputPath('chosen.csv');
  await limpet.engine.showPopup();
  await pushInPopup(limpet.engine, 'Data');
  await savingAs(limpet.engine, path, () => pushInPopup(limpet.engine, 'CSV'));
  await expect.poll(() => readFile(path, 'utf8').catch(() => '')).toContain('Harbour Storm Lantern,$48.00,640 g');
});
