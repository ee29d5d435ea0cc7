import { stopWorker } from '../driver/steps.ts';
import { expect } from '../fixtures.ts';
import { SITE } from './shop.ts';
import { names, outcomeOf, pageOf, partsWrapper, range, rowsIn, startOn, storedRun, test, until } from './steps.ts';

/** Five pages at one address, so a reload goes back to the first. */
const SCRIPTED = `<div id="list">${pageOf(1)}</div><button class="next">Next</button><script>
  const pages = ${JSON.stringify(range(2, 4).map(pageOf))};
  document.querySelector('button').onclick = ({ target }) => {
    list.innerHTML = pages.shift();
    target.disabled = !pages.length;
  };</script>`;

async function startScripted(limpet, site) {
  const { url } = await site(() => SCRIPTED);
  const started = await startOn(limpet, partsWrapper(`${url}/`, SCRIPTED, 'next', '//button'), { delay: 1.5 });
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

test('a run outlives a stopped service worker', async ({ limpet, site }) => {
  const tab = await startScripted(limpet, site);
  await stopWorker(limpet);
  expect((await storedRun(limpet)).pages).toBeLessThan(5);
  await expectAll(limpet, tab);
});

test('a run outlives the end of watching, which gives up the site only afterwards', async ({ limpet, site }) => {
  const granted = () => limpet.own.evaluate(async () => (await chrome.permissions.getAll()).origins);
  const tab = await startScripted(limpet, site);
  await limpet.ask('watch', { site: SITE, on: true });
  expect(await limpet.ask('watch', { site: SITE, on: false })).toEqual({ isInRun: true });
  expect([await granted(), (await limpet.ask('library', {})).watched]).toEqual([[SITE], []]);
  await expectAll(limpet, tab);
  await expect.poll(granted).toEqual([]);
});

test('the rows outlive the tab and the browser, until the run is deleted', async ({ limpet, site }) => {
  const tab = await startScripted(limpet, site);
  await tab.raw.close();
  await until(limpet, ({ ending }) => ending);
  await limpet.restart();
  const page = await limpet.openPage('runs');
  await page.find('.ending', 'its tab was closed');
  const kept = (await rowsIn(limpet, page)).names;
  expect(kept).toEqual(names(Math.max(kept.length, 6)));
  await page.push('Delete this run');
  await page.push('Delete for good');
  await page.find('h2', 'No runs yet');
});

test('a run whose tab is taken to another list ends, and reads nothing there', async ({ limpet, site }) => {
  const page = (at) => `${pageOf(at)}<a class="next" href="/?page=2">Next</a>`;
  const { url } = await site(({ pathname }) => page(pathname === '/' ? 1 : 9));
  const { tab } = await startOn(limpet, partsWrapper(`${url}/`, page(1), 'next', '//a[@class="next"]'), { delay: 8 });
  await until(limpet, ({ pages }) => pages);
  await tab.raw.goto(`${url}/other`);
  await until(limpet, ({ ending }) => ending);
  expect(await storedRun(limpet)).toMatchObject({ ending: 'left', rows: 3 });
});
