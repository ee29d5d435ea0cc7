import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { Driver } from './driver/driver.ts';
import { Panel } from './driver/panel.ts';
import { healthIn, stopWorker } from './driver/steps.ts';
import { expect, test } from './fixtures.ts';
import { PRODUCT_PAGE, store, storedNames, storedWrappers, wrapperFor } from './wrappers.ts';

const slotsIn = async (limpet) => (await storedWrappers(limpet)).map(({ slots }) => slots.map(({ name }) => name));

async function editing(limpet, shop) {
  const { tab } = await Panel.open(limpet, shop.url, (await limpet.ask('wrappers', {})).wrappers[0]);
  await tab.inside.find('.panel .slot', 'weight');
  return tab;
}

async function saveIn(tab, notice) {
  await tab.raw.bringToFront();
  await tab.inside.push('Save');
  await tab.inside.find('.notice', notice);
}

test('wrappers, and deleted ones, survive a browser restart @firefox', async ({ limpet, shop }) => {
  const { wrapper } = await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  await limpet.ask('deleteWrapper', await store(limpet, { ...wrapper, name: 'Kettle' }));
  await limpet.restart();
  expect((await limpet.ask('library', {})).deleted).toMatchObject([{ name: 'Kettle' }]);
  expect((await healthIn(await limpet.popup(await limpet.open(shop.url)))).price).toEqual({
    status: 'ok',
    value: '$48.00',
  });
});

test('two tabs that add a slot each keep both', async ({ limpet, shop }) => {
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  const first = await editing(limpet, shop);
  await first.panel.add('.offer .stock', 'stock');
  const second = await editing(limpet, shop);
  await second.panel.add('.specs dd', 'material');
  await saveIn(first, 'Saved');
  await saveIn(second, 'Both sets of changes are saved');
  expect(await slotsIn(limpet)).toEqual([['title', 'price', 'weight', 'stock', 'material']]);
});

test('two tabs that disagree about a slot keep both versions', async ({ limpet, shop }) => {
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  const first = await editing(limpet, shop);
  await first.panel.add('.offer .stock', 'extra');
  const second = await editing(limpet, shop);
  await second.panel.add('.specs dd', 'extra');
  await saveIn(first, 'Saved');
  await saveIn(second, 'saved beside it as “Lantern (second edit)”');
  const extras = (await storedWrappers(limpet)).map(({ slots }) => slots[3].examples[0].value);
  expect(extras).toEqual(['Enamelled steel', 'In stock']);
});

test('a worker stopped in mid-save leaves the store whole and the work in the panel', async ({ limpet, shop }) => {
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  const tab = await editing(limpet, shop);
  await tab.panel.add('.offer .stock', 'stock');

  // The save is held open after it has written its revision and before it writes the entry.
  const worker = limpet.engine.context.serviceWorkers().at(-1);
  await worker.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (this.name !== 'wrappers') return put.apply(this, args);
      const hold = () => this.count().addEventListener('success', hold);
      hold();
      globalThis.isHeld = true;
      return new Promise(() => {});
    };
  });
  await tab.inside.push('Save');
  await expect.poll(() => worker.evaluate(() => globalThis.isHeld)).toBe(true);
  await stopWorker(limpet);

  await tab.inside.find('.notice', 'Your work is still here');
  expect(await limpet.ask('backup', {})).toMatchObject([{ revisions: [{ note: 'Labelled' }] }]);
  await saveIn(tab, 'Saved');
  expect(await slotsIn(limpet)).toEqual([['title', 'price', 'weight', 'stock']]);
});

test('full storage refuses a save with its cause, and the save works once there is room', async ({ shop }) => {
  // With `unlimitedStorage` only the disk can fill up. A copy without it can be given a quota.
  const build = test.info().outputPath('build');
  cpSync('dist/chrome', build, { recursive: true });
  const manifest = JSON.parse(readFileSync(`${build}/manifest.json`, 'utf8'));
  manifest.permissions = manifest.permissions.filter((name) => name !== 'unlimitedStorage');
  writeFileSync(`${build}/manifest.json`, JSON.stringify(manifest));
  const limpet = await Driver.launch('chromium', { build, lean: true });
  try {
    // Chromium remembers for a while that there was room, so nothing is stored before the quota is set.
    const session = await limpet.engine.context.newCDPSession(limpet.own.raw);
    const { origin } = limpet.engine;
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
    const { tab } = await Panel.open(limpet, shop.url);
    await tab.panel.add('.offer .stock');
    await saveIn(tab, 'storage is full');
    expect(await slotsIn(limpet)).toEqual([]);

    await session.send('Storage.overrideQuotaForOrigin', { origin });
    await saveIn(tab, 'Saved');
    expect(await slotsIn(limpet)).toEqual([['stock']]);
  } finally {
    await limpet.close();
  }
});

test('an update with the panel open keeps the wrappers and the unsaved work', async ({ limpet, shop }) => {
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  const tab = await editing(limpet, shop);
  await tab.panel.add('.offer .stock', 'stock');
  await expect.poll(() => limpet.ask('tabState', { tabId: tab.id, url: shop.url })).toMatchObject({ hasDraft: true });
  await limpet.update();
  await tab.raw.bringToFront();
  await tab.click('.specs dd');
  // The new version has no access to the tab yet, so DevTools reads the old panel.
  const session = await limpet.engine.context.newCDPSession(tab.raw);
  const everything = async () => JSON.stringify(await session.send('DOM.getDocument', { depth: -1, pierce: true }));
  await expect.poll(everything).toContain('Limpet was updated');

  await limpet.leavePopupBy(await limpet.popup(tab), 'Resume labelling');
  await tab.inside.find('.panel .slot', 'stock');
  await tab.panel.saveAndClose();
  expect(await slotsIn(limpet)).toEqual([['title', 'price', 'weight', 'stock']]);
});

test('one corrupt entry is named and recovered, and the others work meanwhile @firefox', async ({ limpet, shop }) => {
  const lantern = await wrapperFor(shop.url + PRODUCT_PAGE);
  await store(limpet, lantern);
  const { id } = await store(limpet, { ...lantern, name: 'Kettle' });
  await limpet.own.evaluate(async (id) => {
    const database = await new Promise((resolve) =>
      indexedDB.open('limpet').addEventListener('success', ({ target }) => resolve(target.result)),
    );
    const writing = database.transaction('wrappers', 'readwrite');
    writing.objectStore('wrappers').put({ id, wrapper: { format: 'limpet-wrapper', version: 1, slots: '\0\0' } });
    await new Promise((resolve) => writing.addEventListener('complete', resolve));
    database.close();
  }, id);

  const popup = await limpet.popup(await limpet.open(shop.url));
  await popup.find('.notice', '1 stored wrapper cannot be read');
  expect((await healthIn(popup)).price.status).toBe('ok');
  await limpet.closePopup();
  const library = await limpet.openPage('library');
  await library.find('.notice', '“Kettle” cannot be read');
  await library.push('Recover');
  await expect.poll(() => storedNames(limpet)).toEqual(['Kettle', 'Lantern']);
  await library.gone('.notice', 'cannot be read');
});

test('a content script gets only its own page’s wrappers, and cannot manage the library', async ({ limpet, shop }) => {
  const lantern = await wrapperFor(shop.url + PRODUCT_PAGE);
  await store(limpet, lantern);
  const other = await store(limpet, { ...lantern, name: 'Other', patterns: ['https://example.com/*'] });
  const tab = await limpet.open(shop.url);
  await limpet.popup(tab);
  const ask = (type, request) =>
    tab.inside.evaluate((sent) => chrome.runtime.sendMessage(sent), { to: 'background', type, request });

  expect((await ask('wrappers', { url: 'https://example.com/' })).value.wrappers).toMatchObject([
    { wrapper: { name: 'Lantern' } },
  ]);
  expect((await ask('save', { wrapper: lantern, base: other, note: '' })).error).toMatch(/another site/);
  expect((await ask('save', { wrapper: { ...lantern, slots: [] }, note: '' })).error).toMatch(/at least one slot/);
  for (const type of ['library', 'backup', 'deleteWrapper']) {
    expect((await ask(type, { id: other.id })).error).toMatch(/may not ask/);
  }
  expect(await storedNames(limpet)).toEqual(['Lantern', 'Other']);
});
