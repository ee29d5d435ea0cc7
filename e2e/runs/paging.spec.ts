import { chromium } from '@playwright/test';
import { findBrowser } from '../../scripts/browsers.mjs';
import { CASES, siteOf } from '../../src/crawl/fixtures/cases.ts';
import { run } from '../../src/crawl/fixtures/drivers.ts';
import { listPage, listWrapper, names, partsOf } from '../../src/crawl/fixtures/lists.ts';
import { playwrightDriver } from '../../src/index.ts';
import { expectNoViolations } from '../driver/axe.ts';
import { LEAN } from '../driver/chromium.ts';
import { healthIn } from '../driver/steps.ts';
import { expect } from '../fixtures.ts';
import { expectCases } from './cases.ts';
import { recycled, SCRIPTED } from './scripted.ts';
import { allowSite, collect, outcomeOf, rowsIn, runQuickly, startOn, test, until } from './steps.ts';

/** Those in which a browser's own behaviour counts. */
const NETWORK_CASES = ['a page that fails once', 'a cut page on a site with no footer', 'detail links that redirect'];
/** Those in which a real page or click could differ. The unit tests take them all through a simulated browser. */
const PAGER_CASES = [
  '“Too many requests” over an empty list',
  'a page cut between its list and its pager',
  'page 3 redirects to page 1',
  'a class says how Next would look if it were disabled',
  'a pager of numbers, labelled on its last',
  'two like arrows',
];

// One after another, these would end long after every other file.
test.describe.configure({ mode: 'parallel' });

test('the extension gives each list’s rows and ending @firefox', async ({ limpet }) => {
  test.slow();
  await allowSite(limpet);
  let opening = Promise.resolve();
  async function runInTab(wrapper) {
    opening = opening.then(() => limpet.open(wrapper.url));
    const tab = await opening;
    const outcome = await runQuickly(limpet, tab.id, wrapper);
    await tab.raw.close();
    return outcome;
  }
  if (limpet.name === 'chromium')
    return expectCases([...Object.keys(SCRIPTED), ...NETWORK_CASES, ...PAGER_CASES], 6, runInTab);
  await expectCases(
    ['“load more” that keeps failing', 'a Next that is a script’s link', ...NETWORK_CASES],
    3,
    runInTab,
  );
  // Only Playwright keeps every tab visible, and a hidden one cannot be scrolled.
  await expectCases(['recycled rows'], 1, runInTab);
});

test('so does Playwright', async () => {
  const browser = await chromium.launch({ executablePath: await findBrowser('chromium'), args: LEAN });
  const context = await browser.newContext();
  await expectCases([...Object.keys(SCRIPTED), ...NETWORK_CASES], 4, async (wrapper) => {
    const options = { urls: [wrapper.url], clock: undefined, delay: 0, patience: 3, retries: 1 };
    return run(wrapper, playwrightDriver(context), options);
  });
  await browser.close();
});

test('after a run, Resume, the Data tab, exports and a new run all know where it began', async ({ limpet, site }) => {
  const { page } = CASES['an ordinary list'];
  const { url, start, paths } = await site(siteOf({ page, details: { '/tools': listPage(partsOf(9)) } }));
  const { tab } = await startOn(limpet, await listWrapper(start, page(1)), { limit: 2 });
  const { popup, ending } = await outcomeOf(limpet, tab);
  expect([ending, await limpet.badge(tab)]).toEqual([expect.stringContaining('the page limit'), '!']);
  await popup.click('[role="tab"]', 'Data');
  await popup.find('.notice', 'the 6 records of the last run');
  expect((await rowsIn(limpet, popup)).names).toEqual(names(6));
  await expectNoViolations(popup);
  await popup.click('[role="tab"]', 'Export');
  await popup.push('Scrapy');
  expect((await limpet.download('.py')).text).toMatch(/start_urls = \[\s*"[^"]*page=1"/);

  await collect(limpet, tab, { limit: 3, button: 'Start a new run' });
  expect((await outcomeOf(limpet, tab)).names).toEqual(names(9));

  await tab.raw.goto(`${url}/tools`);
  const resuming = await collect(limpet, tab, { button: 'Resume' });
  await resuming.find('.progress', 'Going back to page 3');
  expect((await outcomeOf(limpet, tab)).names).toEqual(names(12));
  expect([paths().slice(-3), await limpet.badge(tab)]).toEqual([['/tools', '/list?page=3', '/list?page=4'], '✓']);
});

test('an uncertain Next ends the run, which goes on after a repair', async ({ limpet, site }) => {
  const doubtful = (to) => `<a href="/">Home</a> <a href="/${to}">Next parts</a> <a href="/offers">Next offers</a>`;
  const pages = {
    '/a': listPage(partsOf(1), '<a class="next" href="/b">Next</a>'),
    '/b': listPage(partsOf(2), doubtful('c')),
    '/c': listPage(partsOf(3)),
  };
  const { url } = await site((path) => pages[path] ?? 404);
  const { tab } = await startOn(limpet, await listWrapper(`${url}/a`, pages['/a']));
  const { popup, ending, names: before } = await outcomeOf(limpet, tab);
  expect([ending, before]).toEqual([expect.stringContaining('Next has changed and needs a repair'), names(6)]);

  await popup.push('Repair');
  expect((await healthIn(popup))['(next page)'].status).toBe('uncertain');
  await popup.click('.candidate button', 'Accept');
  await popup.find('.notice', 'Repaired (next page)');
  await collect(limpet, tab, { button: 'Resume' });
  expect(await outcomeOf(limpet, tab)).toMatchObject({
    ending: expect.stringContaining('the last page'),
    names: names(9),
  });
});

// Playwright keeps every tab of Chromium visible.
test('scrolling waits while its tab is hidden, until Stop keeps what was read @firefox-only', async ({
  limpet,
  site,
}) => {
  const { start } = await site(() => recycled(900));
  const { tab } = await startOn(limpet, await listWrapper(start, recycled(900), { kind: 'scroll' }), { delay: 0.5 });
  const runs = await limpet.openPage('runs');
  await runs.find('.progress', 'in front');
  await tab.raw.bringToFront();
  await until(limpet, ({ rows }) => rows >= 30);
  await (await limpet.popup(tab)).push('Stop');
  const outcome = await outcomeOf(limpet, tab);
  expect([outcome.ending, outcome.names]).toEqual([
    expect.stringContaining('it was stopped'),
    names(outcome.names.length),
  ]);
});
