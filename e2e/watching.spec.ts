import { Panel } from './driver/panel.ts';
import { redesign } from './driver/steps.ts';
import { expect, test } from './fixtures.ts';
import { html } from './html.ts';
import { PRODUCT_PAGE, store, wrapperFor } from './wrappers.ts';

const registered = (limpet) =>
  limpet.own.evaluate(async () =>
    (await chrome.scripting.getRegisteredContentScripts()).flatMap(({ matches }) => matches),
  );
const granted = (limpet) => limpet.own.evaluate(async () => (await chrome.permissions.getAll()).origins);

async function watchSite(limpet, url, wrapper) {
  await store(limpet, wrapper);
  expect([await registered(limpet), await granted(limpet)]).toEqual([[], []]);
  await limpet.engine.agreeTo('http://127.0.0.1/*');
  const popup = await limpet.popup(await limpet.open(url));
  await popup.click('label', 'as I browse');
  await popup.find('.notice', 'now checks');
  await expect.poll(() => registered(limpet)).toEqual(['http://127.0.0.1/*']);
  await limpet.closePopup();
}

test('a watched site is checked unasked, and no other is @firefox', async ({ limpet, shop }) => {
  await watchSite(limpet, shop.url, wrapperFor(shop.url + PRODUCT_PAGE));
  const elsewhere = shop.url.replace('127.0.0.1', 'localhost');
  await store(
    limpet,
    wrapperFor(shop.url + PRODUCT_PAGE).then((wrapper) => ({ ...wrapper, patterns: [`${elsewhere}/*`] })),
  );
  const other = await limpet.open(elsewhere);

  const tab = await limpet.open(`${shop.url}/products/kelp-forest-mug`);
  await expect.poll(() => limpet.badge(tab)).toBe('✓');
  await redesign(tab);
  await expect.poll(() => limpet.badge(tab)).toMatch(/^[23]$/);
  const title = await limpet.own.evaluate((tabId) => chrome.action.getTitle({ tabId }), tab.id);
  expect(title).toMatch(/slots need attention/);
  const isRunning = ({ id }) =>
    limpet.own.evaluate(
      (id) => chrome.tabs.sendMessage(id, { to: 'page', type: 'describe', request: {} }).then(Boolean, () => false),
      id,
    );
  expect([await isRunning(tab), await isRunning(other)]).toEqual([true, false]);

  const library = await limpet.openPage('library');
  await library.find('.wrappers .badge', 'need attention');
  await library.push('Stop checking');
  await library.find('.notice', 'Stopped checking');
  expect([await registered(limpet), await granted(limpet)]).toEqual([[], []]);
  await expect.poll(() => limpet.badge(tab)).toBe('');
});

test('the badge comes back with a page from the back/forward cache @firefox', async ({ limpet, serve }) => {
  const lamp = '<h1>Brass lamp</h1>';
  const site = await serve({ '/items/1': html(`<main>${lamp}</main>`), '/about': html('<h1>About us</h1>') });
  await watchSite(limpet, `${site}/items/1`, wrapperFor(`${site}/items/1`, { title: '//h1' }));
  const tab = await limpet.open(`${site}/items/1`);
  const badge = () => limpet.badge(tab);
  await expect.poll(badge).toBe('✓');

  await tab.evaluate(() => {
    addEventListener('pageshow', ({ persisted }) => Object.assign(window, { persisted }));
    location.assign('/about');
  });
  await tab.find('h1', 'About us');
  await expect.poll(badge).toBe('');
  await tab.evaluate(() => history.back());
  await expect.poll(() => tab.evaluate(() => window.persisted).catch(() => false)).toBe(true);
  await expect.poll(badge).toBe('✓');
});

test('a change inside a shadow root is noticed, and so is the in-page navigation that it shows', async ({
  limpet,
  serve,
}) => {
  const site = await serve({
    '/items/1': html('<main><template shadowrootmode="open"><h1>Brass lamp</h1></template></main>'),
  });
  const panel = await Panel.open(limpet, `${site}/items/1`);
  await panel.label('h1', 'Brass lamp');
  await watchSite(limpet, `${site}/items/1`, (await panel.save()).wrapper);
  const tab = await limpet.open(`${site}/items/1`);
  await expect.poll(() => limpet.badge(tab)).toBe('✓');
  await tab.evaluate(() => {
    history.pushState(null, '', '/about');
    document.querySelector('main').shadowRoot.querySelector('h1').remove();
  });
  await expect.poll(() => limpet.badge(tab)).toBe('');
});

test('watching outlives an update, and ends when the browser takes the access back', async ({ limpet, shop }) => {
  await watchSite(limpet, shop.url, wrapperFor(shop.url + PRODUCT_PAGE));
  await limpet.update();
  await expect.poll(() => registered(limpet)).toEqual(['http://127.0.0.1/*']);
  const tab = await limpet.open(shop.url);
  await expect.poll(() => limpet.badge(tab)).toBe('✓');
  await limpet.own.evaluate(() => chrome.permissions.remove({ origins: ['http://127.0.0.1/*'] }));
  await expect.poll(() => registered(limpet)).toEqual([]);
});

test('after a refused prompt, access given for a frame starts no watching', async ({ limpet, shop }) => {
  // The prompt closes the popup, so all that a refusal leaves is the wish.
  await limpet.ask('watch', { site: 'http://127.0.0.1/*', on: true });
  await limpet.popup(await limpet.open(shop.url));
  await limpet.closePopup();
  await limpet.engine.agreeTo('http://127.0.0.1/*');
  const access = await limpet.openPage('access', `?url=${shop.url}`);
  await access.push('Allow').catch(() => {});
  await expect.poll(() => granted(limpet)).toEqual(['http://127.0.0.1/*']);
  expect((await limpet.ask('library', {})).watched).toEqual([]);
});
