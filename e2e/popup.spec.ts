import { healthIn, openPart } from './driver/steps.ts';
import { expect, test } from './fixtures.ts';
import { html } from './html.ts';
import { PRODUCT_PAGE, store, storedWrappers, wrapperFor } from './wrappers.ts';

async function product(limpet, shop, { redesigned = true, path = PRODUCT_PAGE } = {}) {
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  shop.redesign(redesigned);
  const tab = await limpet.open(shop.url + path);
  return { tab, popup: await limpet.popup(tab) };
}

test('a rejected candidate stays away until Undo, which goes back step by step', async ({ limpet, shop }) => {
  let { tab, popup } = await product(limpet, shop);
  const [original] = await storedWrappers(limpet);
  await openPart(popup, 'weight');
  await popup.click('.candidate button', 'Accept');
  await popup.find('.notice', 'Repaired weight');
  await openPart(popup, 'price');
  await popup.push('Reject');
  await popup.find('.notice', 'Rejected');

  await tab.raw.reload();
  popup = await limpet.popup(tab);
  expect((await healthIn(popup)).price.value).toBe('');
  await openPart(popup, 'price');
  if ((await popup.all('button', 'weaker')).length) await popup.push('weaker');
  expect(await popup.texts('.candidate strong')).not.toContain('$48.00');

  await popup.push('Undo');
  await expect.poll(() => healthIn(popup)).toMatchObject({ price: { status: 'repaired' }, weight: { status: 'ok' } });
  await popup.push('Undo');
  await expect.poll(() => storedWrappers(limpet)).toEqual([original]);
  await popup.find('button:disabled', 'Undo');
});

test('pointing at a candidate highlights it, and any node can be picked by hand', async ({ limpet, shop }) => {
  const { tab, popup } = await product(limpet, shop);
  await openPart(popup, 'price');
  async function outlinedText() {
    const [mark] = await tab.inside.all('[data-mark="candidate"]');
    return mark && tab.evaluate(({ x, y }) => document.elementFromPoint(x, y).textContent, mark);
  }
  await expect.poll(outlinedText).toBe('$48.00');
  await popup.push('weaker');
  const weaker = await popup.hover('.candidate strong', undefined, 1);
  expect(weaker.text).not.toBe('$48.00');
  await expect.poll(outlinedText).toContain(weaker.text);

  await limpet.leavePopupBy(popup, 'Pick by hand');
  await tab.inside.find('.panel');
  await tab.click('.more a:nth-child(2) span:last-child');
  await expect.poll(async () => (await storedWrappers(limpet))[0].slots[1].locators).toHaveLength(2);
  expect((await healthIn(await limpet.popup(tab))).price).toEqual({ status: 'ok', value: '$29.00' });
});

test('a value that is marked wrong is given no more, and the one picked instead is', async ({ limpet, serve }) => {
  const page = html(
    '<h1>Saw</h1><p>Members pay <b class="member">€10.00</b></p><p>Price <b class="usual">€12.00</b></p>',
  );
  const site = await serve({ '/': page });
  await store(limpet, wrapperFor(`${site}/`, { title: '//h1', price: '//p[1]/b' }));
  const tab = await limpet.open(site);
  const popup = await limpet.popup(tab);
  await openPart(popup, 'price');
  await limpet.leavePopupBy(popup, 'This is wrong');
  await tab.inside.find('.shield');
  const [wrapper] = await storedWrappers(limpet);
  expect((await tab.ask('check', { wrapper })).records[0].price.value).not.toBe('€10.00');
  await tab.click('.usual');
  await tab.inside.find('.notice', 'Repaired and saved');
  expect((await healthIn(await limpet.popup(tab))).price).toEqual({ status: 'ok', value: '€12.00' });
});

test('the buttons of every candidate are in view, however far down its slot is', async ({ limpet, serve }) => {
  const facts = Array.from({ length: 14 }, (_, at) => `<p id="fact-${'abcdefghijklmn'[at]}">Fact ${at}</p>`).join('');
  const pages = { '/': html(`${facts}<div><b class="price">€12.00</b></div>`) };
  const site = await serve(pages);
  const slots = Object.fromEntries(Array.from({ length: 14 }, (_, at) => [`fact_${at}`, `//p[${at + 1}]`]));
  await store(limpet, wrapperFor(`${site}/`, { ...slots, price: '//b' }));
  pages['/'] = html(`${facts}<section><i class="price-a">€12.00</i> <i class="price-b">€14.00</i></section>`);
  const popup = await limpet.popup(await limpet.open(site));
  await popup.find('[aria-busy="false"] .tabs');
  const inView = () =>
    popup.evaluate(() =>
      [...document.querySelectorAll('.candidate button')].map((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return button.contains(document.elementFromPoint(x + width / 2, y + height - 2));
      }),
    );
  await expect.poll(async () => [...new Set(await inView())]).toEqual([true]);
});

test('the popup owns up to the other wrapper that the badge counts', async ({ limpet, shop }) => {
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE, { title: '//h1' }, 'Title'));
  shop.redesign();
  const tab = await limpet.open(shop.url);
  const popup = await limpet.popup(tab);
  await popup.find('.notice', '“Lantern” reads this page too, and 2 slots need attention');
  expect(await limpet.badge(tab)).toBe('2');
  await popup.push('Show');
  await popup.find('.slot', 'weight');
  await popup.gone('.notice', 'reads this page too');
});

test('the strategy and alpha are chosen in the popup, and kept in the wrapper', async ({ limpet, shop }) => {
  const { popup } = await product(limpet, shop);
  await popup.push('Advanced');
  await popup.click('label', 'Strict');
  await popup.find('.notice', 'Chose the Strict');
  await popup.push('Health');
  expect((await healthIn(popup)).price).toEqual({ status: 'missing', value: '' });

  await popup.push('Advanced');
  await popup.click('label', 'FleXipy');
  await popup.find('.notice', 'Chose the FleXipy');
  await popup.click('#alpha');
  await popup.find('.notice', 'Set alpha to 0.5');
  expect(await storedWrappers(limpet)).toMatchObject([{ strategy: 'flexipy', alpha: 0.5 }]);

  // These come faster than they are saved.
  for (let presses = 0; presses < 4; presses++) await popup.press('ArrowRight');
  await popup.find('[aria-busy="false"] .notice', 'Set alpha to 0.7');
  expect(await storedWrappers(limpet)).toMatchObject([{ name: 'Lantern', alpha: 0.7 }]);
  await popup.focus('footer button');
  for (let presses = 0; presses < 4; presses++) await popup.press('Enter');
  await popup.find('[aria-busy="false"] label', 'Alpha 0.50');
  expect(await popup.texts('#alpha')).toEqual(['0.5']);

  await popup.push('Health');
  await openPart(popup, 'price');
  await popup.push('Details');
  const [p, t, R] = (await popup.find('.scores')).text.match(/[\d.]+/g).map(Number);
  expect(R).toBeCloseTo((p + t) / 2, 1);
});

test('an error page is called another kind of page, and gives no data', async ({ limpet, shop }) => {
  const { popup } = await product(limpet, shop, { redesigned: false, path: '/products/gone' });
  await popup.find('.notice', 'of another kind');
  expect(Object.values(await healthIn(popup))).toEqual(Array(3).fill({ status: 'missing', value: '' }));
  await popup.push('Data');
  await popup.find('button:disabled', 'Download CSV');
});

test('the popup says when it may not script the page @firefox', async ({ limpet }) => {
  const popup = await limpet.popup(
    await limpet.open(limpet.name === 'firefox' ? 'about:license' : 'chrome://version/'),
  );
  await popup.find('h2', 'Limpet cannot run on this page');
});

test('a slot that some pages lack is made optional', async ({ limpet, shop }) => {
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE, { title: '//h1', rating: "//p[@class='rating']" }));
  const popup = await limpet.popup(await limpet.open(`${shop.url}/products/north-shore-flask`));
  await popup.push('Make it optional');
  await popup.find('.notice', 'Every slot is healthy');
  expect(await popup.texts('.slot .badge')).toEqual(['OK', 'None here']);
});

test('a wrapper follows its pages to a new address', async ({ limpet, serve }) => {
  const page = '<h1>Tide tables</h1><p class="high">High water at 06:12</p>';
  const site = await serve({ '/old/tides': page, '/new/tides': page });
  await store(limpet, wrapperFor(`${site}/old/tides`, { high: '//p' }, 'Tides'));
  const popup = await limpet.popup(await limpet.open(`${site}/new/tides`));
  await popup.push('use “Tides” here');
  expect(await healthIn(popup)).toEqual({ high: { status: 'ok', value: 'High water at 06:12' } });
});

test('records download in each format, with their source, status and review list @firefox', async ({
  limpet,
  shop,
}) => {
  const { popup } = await product(limpet, shop);
  const values = { title: 'Harbour Storm Lantern', price: '$48.00', weight: '640 g' };
  await popup.push('Data');
  await popup.push('Download JSON');
  const provenance = { source: shop.url + PRODUCT_PAGE, status: 'repaired' };
  expect(JSON.parse((await limpet.download('.json')).text)).toEqual([{ ...values, ...provenance }]);
  await popup.push('Review list');
  expect((await limpet.download('-review.csv')).text).toContain(',1,price,repaired,$48.00,');
  await popup.push('Download Excel');
  expect((await limpet.download('.xlsx')).text).toContain('xl/worksheets/sheet1.xml');

  await popup.click('label', 'source and status');
  await popup.push('Download JSON Lines');
  expect((await limpet.download('.jsonl')).text).toBe(`${JSON.stringify(values)}\n`);
});

test('a table and a selector are copied, and each export downloads with its notes', async ({ limpet, shop, serve }) => {
  const { tab, popup } = await product(limpet, shop, { redesigned: false });
  await popup.push('Export');
  const files = {
    Scrapy: '.py',
    Playwright: '.mjs',
    crawl4ai: '.json',
    'Web Scraper': '.json',
    changedetection: '.json',
    Sheets: '.sheets.csv',
  };
  for (const [title, ending] of Object.entries(files)) {
    await popup.push(title);
    const { name, text } = await limpet.download(ending);
    expect(text).toContain('price');
    await popup.find('.notice', name);
  }
  expect((await popup.texts('.notice li')).join()).toMatch(/repair/i);

  const notes = await limpet.open(await serve({ '/': '<textarea></textarea>' }));
  async function copied(copy) {
    const popup = await limpet.popup(tab);
    await copy(popup);
    await popup.find('.notice', 'Copied');
    await limpet.closePopup();
    await notes.raw.bringToFront();
    await notes.fill('textarea', '');
    await notes.press('ControlOrMeta+v');
    return notes.evaluate(() => document.querySelector('textarea').value);
  }
  const table = await copied((popup) => popup.push('Data').then(() => popup.push('Copy as a table')));
  expect(table).toMatch(/^title\tprice\tweight\tsource\tstatus\nHarbour Storm Lantern\t\$48\.00\t640 g\t/);
  const selectorOf = (slot, language) =>
    copied(async (popup) => {
      await openPart(popup, slot);
      await popup.push('Details');
      await popup.push(`Copy as ${language}`);
    });
  const css = await selectorOf('price', 'CSS');
  expect(await tab.texts(css)).toEqual(['$48.00']);
  const xpath = await selectorOf('weight', 'XPath');
  expect(await tab.evaluate((path) => document.evaluate(path, document, null, 2).stringValue, xpath)).toBe('640 g');
});
