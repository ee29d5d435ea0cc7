import { CASES, siteOf } from '../../src/crawl/fixtures/cases.ts';
import { listWrapper, names, partPage } from '../../src/crawl/fixtures/lists.ts';
import { expect } from '../fixtures.ts';
import { allowSite, rowsIn, runQuickly, test } from './steps.ts';

const { page } = CASES['an ordinary list'];

/** A site whose list logs its visitor in, and whose detail pages weigh more to anyone else. */
const membersSite = (path, { headers }) => {
  if (path.startsWith('/list'))
    return (response) =>
      response
        .writeHead(200, { 'set-cookie': 'member=1; Path=/', 'content-type': 'text/html' })
        .end(siteOf({ page })(path));
  return headers.cookie?.includes('member') ? siteOf({ page })(path) : partPage(99);
};
const WEIGHTS = names(3).map((name) => `${name.slice(5)}00 g`);

/** The id of the tab at an address, once it has loaded. */
async function tabAt(limpet, url) {
  const find = () =>
    limpet.own.evaluate(
      async (url) => (await chrome.tabs.query({ status: 'complete' })).find((tab) => tab.url === url)?.id,
      url,
    );
  await expect.poll(find).toBeDefined();
  return find();
}

const countsOnDisk = (limpet) =>
  limpet.own.evaluate(async () => {
    const answer = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await answer(indexedDB.open('limpet'));
    const tables = ['runs', 'batches', 'details', 'drafts'];
    const counts = await Promise.all(
      tables.map((name) => answer(database.transaction(name).objectStore(name).count())),
    );
    database.close();
    return counts;
  });

test('detail pages load in the container of their list @firefox-only', async ({ limpet, site }) => {
  await allowSite(limpet);
  const { start } = await site(membersSite);
  await limpet.engine.openInContainer(start);
  const wrapper = await listWrapper(start, page(1), { details: true, kind: 'none' });
  const { table } = await runQuickly(limpet, await tabAt(limpet, start), wrapper);
  expect(table.map(({ weight }) => weight)).toEqual(WEIGHTS);
});

test('nothing from a private window reaches the disk unless the user saves it @firefox', async ({ limpet, site }) => {
  await limpet.allowPrivateWindows();
  await allowSite(limpet);
  const { start } = await site(membersSite);
  const windowId = await limpet.own.evaluate(
    async (url) => (await chrome.windows.create({ url, incognito: true })).id,
    start,
  );
  const tabId = await tabAt(limpet, start);
  const wrapper = await listWrapper(start, page(1), { details: true, kind: 'none' });
  const [saved] = [await runQuickly(limpet, tabId, wrapper), await runQuickly(limpet, tabId, wrapper)];
  expect(saved.table.map(({ weight }) => weight)).toEqual(WEIGHTS);

  const inPage = (type, request) =>
    limpet.own.evaluate(
      async (tabId, sent) =>
        (
          await chrome.scripting.executeScript({
            target: { tabId },
            func: (sent) => chrome.runtime.sendMessage(sent),
            args: [sent],
          })
        )[0].result,
      tabId,
      { to: 'background', type, request },
    );
  await inPage('keepDraft', { draft: { secret: true } });
  expect(await inPage('draft', {})).toEqual({ value: { secret: true } });
  await limpet.ask('reportHealth', {
    tabId,
    reports: [{ id: saved.wrapperId, revision: 1, health: { page: 'expected', slots: [] } }],
  });
  expect((await limpet.ask('library', {})).entries.filter(({ health }) => health)).toEqual([]);
  expect(await countsOnDisk(limpet)).toEqual([0, 0, 0, 0]);

  await limpet.ask('saveRun', { id: saved.id });
  await limpet.own.evaluate((id) => chrome.windows.remove(id), windowId);
  const inMemory = () => limpet.own.evaluate(async () => JSON.stringify(await chrome.storage.session.get(null)));
  await expect.poll(inMemory).not.toMatch(/Part|secret/);
  expect(await countsOnDisk(limpet)).toEqual([1, 1, 3, 0]);
  expect((await rowsIn(limpet, await limpet.openPage('runs'))).names).toEqual(names(3));
});
