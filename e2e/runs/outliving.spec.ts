import { CASES, siteOf } from '../../src/crawl/fixtures/cases.ts';
import { html, list, listWrapper, names, partsOf, range } from '../../src/crawl/fixtures/lists.ts';
import { stopWorker } from '../driver/steps.ts';
import { expect } from '../fixtures.ts';
import { SITE } from './shop.ts';
import { outcomeOf, rowsIn, startOn, storedRun, test, until } from './steps.ts';

/** Five pages at one address, so a reload goes back to the first. */
const SCRIPTED = html(`${list(partsOf(1), '<button class="next">Next</button>')}<script>
  const pages = ${JSON.stringify(range(2, 4).map((at) => partsOf(at).join('')))};
  document.querySelector('button').onclick = ({ target }) => {
    parts.innerHTML = pages.shift();
    target.disabled = !pages.length;
  };</script>`);

async function startScripted(limpet, site) {
  const { start } = await site(() => SCRIPTED);
  const started = await startOn(limpet, await listWrapper(start, SCRIPTED), { delay: 0.5 });
  await limpet.closePopup();
  await until(limpet, ({ pages }) => pages >= 2);
  return started.tab;
}

async function expectAll(limpet, tab) {
  const outcome = await outcomeOf(limpet, tab);
  expect(outcome.ending).toContain('it reached the last page');
  expect(outcome.names).toEqual(names(15));
}

test('a run outlives a closed popup, and a reload that loses its place @firefox', async ({ limpet, site }) => {
  const tab = await startScripted(limpet, site);
  await tab.raw.reload();
  expect((await storedRun(limpet)).pages).toBeLessThan(5);
  await until(limpet, ({ ending }) => ending);
  await expect.poll(() => limpet.badge(tab)).toBe('✓');
  await expectAll(limpet, tab);
});

test('a run outlives a stopped service worker, and the end of watching, which gives up the site only afterwards', async ({
  limpet,
  site,
}) => {
  const granted = () => limpet.own.evaluate(async () => (await chrome.permissions.getAll()).origins);
  const tab = await startScripted(limpet, site);
  await limpet.ask('watch', { site: SITE, on: true });
  expect(await limpet.ask('watch', { site: SITE, on: false })).toEqual({ isInRun: true });
  await stopWorker(limpet);
  expect((await storedRun(limpet)).pages).toBeLessThan(5);
  expect(await granted()).toEqual([SITE]);
  await expectAll(limpet, tab);
  await expect.poll(granted).toEqual([]);
});

test('a run outlives the discarding of its tab @firefox', async ({ limpet, site }) => {
  const each = CASES['an ordinary list'];
  const { start } = await site(siteOf(each));
  const { tab } = await startOn(limpet, await listWrapper(start, each.page(1)), { delay: 1 });
  await limpet.openPage('runs');
  await until(limpet, ({ pages }) => pages >= 2);
  expect(await limpet.own.evaluate(async (id) => (await chrome.tabs.get(id)).autoDiscardable, tab.id)).toBe(false);
  await limpet.own.evaluate((id) => chrome.tabs.discard(id), tab.id);
  await until(limpet, ({ ending }) => ending);
  expect(await storedRun(limpet)).toMatchObject({ ending: 'last', cause: undefined, rows: 12, repeats: 0 });
});

test('the rows outlive the tab and the browser, and a deleted run can be brought back', async ({ limpet, site }) => {
  const tab = await startScripted(limpet, site);
  await tab.raw.close();
  await until(limpet, ({ ending }) => ending);
  await limpet.restart();
  const page = await limpet.openPage('runs');
  await page.push('Delete this run');
  await page.find('h2', 'No runs yet');
  await page.push('Undo');
  await page.find('.ending', 'its tab was closed');
  const kept = (await rowsIn(limpet, page)).names;
  expect(kept).toEqual(names(Math.max(kept.length, 6)));
});
