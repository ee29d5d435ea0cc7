import { listen } from '../public/demo/server.ts';
import { learn, parseDocument } from '../src/index.ts';
import { expectNoViolations } from './driver/axe.ts';
import { stopWorker } from './driver/steps.ts';
import { test as base, expect } from './fixtures.ts';
import { SITE } from './runs/shop.ts';
import { outcomeOf } from './runs/steps.ts';
import { store } from './wrappers.ts';

const NAMES = [
  'Anchor',
  'Barnacle',
  'Compass',
  'Dinghy',
  'Ensign',
  'Fender',
  'Galley',
  'Halyard',
  'Inlet',
  'Jetty',
  'Keel',
  'Lantern',
];
const card = ({ name, price }) =>
  `<li class="card"><h2><a href="/item/${name}">${name} model</a></h2><span class="price">${price}</span></li>`;
const listOf = (products) =>
  `<!doctype html><html lang="en"><title>Trade</title><main><h1>Trade prices</h1><ul>${products.map(card).join('')}</ul></main><footer>Since 1921</footer></html>`;
const LOGIN =
  '<!doctype html><title>Sign in</title><h1>Sign in</h1><form><input type="password"><button>Sign in</button></form></html>';

/** A shop that shows its lists only to a browser that has been to /login. */
const test = base.extend({
  async members({ limpet }, use) {
    const products = NAMES.map((name, at) => ({ name, price: `$${at + 11}.50` }));
    const shop = { url: '', products, pages: {} };
    const server = await listen(({ url, headers }, response) => {
      const cookie = url === '/login' && { 'set-cookie': 'login=yes; Max-Age=3600' };
      response.writeHead(200, { 'content-type': 'text/html', ...cookie });
      response.end(headers.cookie?.includes('login=yes') ? (shop.pages[url] ?? listOf(products)) : LOGIN);
    });
    await (await limpet.open(`${server.url}/login`)).raw.close();
    await limpet.engine.agreeTo(SITE);
    await use(Object.assign(shop, { url: server.url }));
    await server.close();
  },
});

async function storeList(limpet, { url, products }, name, path = '/list') {
  const page = await parseDocument(listOf(products), { url: url + path });
  const labels = [1, 2].flatMap((record) => [
    { slot: 'name', record, xpath: `(//h2)[${record}]` },
    { slot: 'price', record, xpath: `(//span)[${record}]` },
  ]);
  return store(limpet, learn(page, { name, repeats: true, labels }));
}

const redesigned = (products) => listOf(products).replaceAll('span', 'b').replaceAll('"price"', '"cost"');
const lastTurn = async (limpet) => (await limpet.ask('library', {})).schedules[0]?.last;
const tabCount = (limpet) => limpet.own.evaluate(async () => (await chrome.tabs.query({})).length);

/** Firefox's own record of the extension's notifications. */
async function watchNotifications({ engine }) {
  await engine.inWindow(`{
    const { extension } = WebExtensionPolicy.getByURI(Services.io.newURI('${engine.origin}/'));
    window.notices = { all: [], map: extension.apiManager.getAPI('notifications', extension, 'addon_parent').notificationsMap };
    notices.map.set = (id, notice) => notices.all.push(notice);
    0
  }`);
  return {
    shown: () => engine.inWindow('notices.all.map(({ options }) => options.title + ": " + options.message).join()'),
    click: () => engine.inWindow('notices.all[0].observe(null, "alertclickcallback")'),
  };
}

/** Brings the schedule's next turn forward to now. */
const ringAlarm = (limpet) =>
  limpet.own.evaluate(async () => {
    const answer = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await answer(indexedDB.open('limpet'));
    const schedules = database.transaction('schedules', 'readwrite').objectStore('schedules');
    for (const schedule of await answer(schedules.getAll())) await answer(schedules.put({ ...schedule, dueAt: 1 }));
    database.close();
    await chrome.alarms.create('schedules', { when: Date.now() + 100 });
  });

test('Check all uses the login, finds what broke, and leads to its repair @firefox', async ({ limpet, members }) => {
  for (const name of ['Healthy', 'Redesigned', 'Shrunk']) await storeList(limpet, members, name, `/${name}`);
  Object.assign(members.pages, {
    '/Redesigned': redesigned(members.products),
    '/Shrunk': listOf(members.products.slice(0, 2)),
  });
  const library = await limpet.openPage('library');
  const tabs = await tabCount(limpet);
  await library.push('Check all');
  await library.find('.outcome', 'Checked 3 wrappers: 2 need attention');
  expect(await tabCount(limpet)).toBe(tabs);
  await library.find('.news', 'price needs a repair');
  if (limpet.name === 'chromium') await expectNoViolations(library);
  await library.push('That is all of them');
  await library.gone('.news', 'had about 12');
  await library.push('Repair');
  await limpet.opened('/Redesigned');
  if (limpet.name === 'chromium') await (await limpet.opened('popup')).find('.slot', 'Repaired');
});

test('a schedule collects, outlasts a restart, and tells what changed @firefox', async ({ limpet, members }) => {
  await storeList(limpet, members, 'Trade prices');
  const library = await limpet.openPage('library');
  // Nothing can answer Chromium's prompt for notifications.
  if (limpet.name === 'chromium')
    await library.evaluate(() => {
      chrome.runtime.getManifest = () => ({ optional_permissions: ['alarms'] });
    });
  await library.click('[role="tab"]', 'Monitor');
  await library.focus('select[aria-label="Do"]');
  await library.press('End');
  await library.find('.schedule', 'Collected.');
  const alarms = await limpet.own.evaluate(() => chrome.alarms.getAll());
  expect(alarms.map(({ scheduledTime }) => Math.round((scheduledTime - Date.now()) / 3_600_000))).toEqual([24]);

  // The test's Chromium installs the extension anew at each start, without the permissions that it was given.
  if (limpet.name === 'firefox') await limpet.restart();
  else await stopWorker(limpet);
  const notifications = limpet.name === 'firefox' && (await watchNotifications(limpet));
  members.products.splice(2, 1, { name: 'Oar', price: '$70.00' });
  members.products[0].price = '$10.00';
  await expect.poll(() => limpet.own.evaluate(async () => (await chrome.alarms.getAll()).length)).toBe(1);
  await ringAlarm(limpet);
  await expect.poll(() => lastTurn(limpet)).toMatchObject({ changes: { new: 1, changed: 1, gone: 1 } });
  if (notifications) {
    await expect.poll(notifications.shown).toBe('Trade prices has changed: 1 row new, 1 row changed, 1 row gone.');
    await notifications.click();
  } else await (await limpet.openPage('library')).click('a', 'See what changed');
  const news = await limpet.opened('/runs/');
  await news.find('.changes tr', '$11.50 $10.00');
  if (!notifications) await expectNoViolations(news);

  await limpet.ask('schedule', { id: (await limpet.ask('library', {})).schedules[0].id });
  expect(await limpet.own.evaluate(async () => (await chrome.permissions.getAll()).origins)).toEqual([]);
});

test('the Collect tab takes pasted addresses', async ({ limpet, members }) => {
  await storeList(limpet, members, 'Trade prices');
  for (const part of [1, 2, 3]) members.pages[`/part/${part}`] = listOf(members.products.slice(4 * part - 4, 4 * part));
  const tab = await limpet.open(`${members.url}/other`);
  const popup = await limpet.popup(tab);
  await popup.click('[role="tab"]', 'Collect');
  await popup.click('summary', 'list of addresses');
  await popup.fill('[name="addresses"]', `${members.url}/part/[1-2]\n${members.url}/part/3`);
  await popup.push('Save addresses');
  await popup.find('.setup', 'each of 3 addresses');
  await popup.fill('[name="delay"]', '0');
  await popup.push('Start');
  await popup.find('.progress');
  expect((await outcomeOf(limpet, tab)).names).toEqual(NAMES.map((name) => `${name} model`));
});
