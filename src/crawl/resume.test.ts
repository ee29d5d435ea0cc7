import { expect, test } from 'vitest';
import { siteOf } from './fixtures/cases.ts';
import { browserDriver, FakeClock, memoryStore, ORIGIN, plainDriver, run, START } from './fixtures/drivers.ts';
import { fare, listPage, listWrapper, names, next, part, range } from './fixtures/lists.ts';

const paged = (records) => (at) => {
  const own = records.slice(at * 5 - 5, at * 5);
  return own.length ? listPage(own, at * 5 < records.length ? next(at + 1) : '') : undefined;
};
const partsFrom = (...numbers) => paged(numbers.flat().map((n) => part(n)));

/** A run that has read three pages of five records. */
async function stopped(page = partsFrom(range(1, 41)), options = {}) {
  const [wrapper, store] = [await listWrapper(START, page(1), options), memoryStore()];
  await run(wrapper, plainDriver(siteOf({ page, details: options.details })), { store, maxPages: 3 });
  const paths = [];
  return {
    paths,
    wrapper,
    store,
    resume(later = page) {
      const site = siteOf({ page: later });
      const driver = plainDriver((path) => paths.push(path) && site(path));
      return run(wrapper, driver, { store });
    },
  };
}

test('goes back to the page where it stopped, and says so', async () => {
  const { resume, paths } = await stopped();
  expect(await resume()).toMatchObject({
    complete: true,
    names: names(41),
    pages: 9,
    repeats: 0,
    notes: ['Going back to page 3, where the run stopped.'],
  });
  expect(paths).toEqual(range(3, 7).map((n) => `/list?page=${n}`));
});

test.each([
  ['one new item at the top', [99, range(1, 41)]],
  ['two pages of new items at the top', [range(90, 10), range(1, 41)]],
  ['an item removed', [range(2, 40)]],
  ['more than a page removed', [range(1, 2), range(10, 32)]],
])('loses no row and repeats none after %s', async (_, numbers) => {
  const outcome = await (await stopped()).resume(partsFrom(...numbers));
  expect(outcome).toMatchObject({ complete: true, names: names(41) });
});

test('does the same for records with no links', async () => {
  const fares = range(1, 41).map((n) => fare(`Part ${n}`, n));
  const { resume } = await stopped(paged(fares));
  expect(await resume(paged([fare('New', 99), ...fares]))).toMatchObject({ complete: true, names: names(41) });
});

test('does the same when the links carry a token of the visit', async () => {
  const visit = (token) => paged(range(1, 41).map((n) => part(n).replace(/part\/\d+/, `$&?visit=${token}`)));
  expect(await (await stopped(visit('a'))).resume(visit('b'))).toMatchObject({ complete: true, names: names(41) });
});

test('refuses a list that has none of its records', async () => {
  const outcome = await (await stopped()).resume(partsFrom(range(100, 41)));
  expect(outcome).toMatchObject({ ending: 'changed', complete: false, names: names(15) });
});

test.each([
  ['another category', '/tools'],
  ['a later page', '/list?page=7'],
])('does not go on from %s in the tab', async (_, path) => {
  const { wrapper, store } = await stopped();
  const site = siteOf({ page: partsFrom(range(1, 41)), details: { '/tools': partsFrom(12, range(100, 9))(1) } });
  const driver = browserDriver(site, new FakeClock());
  driver.list.open(ORIGIN + path);
  const outcome = await run(wrapper, driver, { store, tab: 'open' });
  expect(outcome).toMatchObject({
    complete: true,
    names: names(41),
    notes: [expect.stringContaining('Going back to page 3')],
  });
});

test('tries the detail pages that failed again, and no others', async () => {
  const { resume, paths } = await stopped(partsFrom(range(1, 15)), { details: { '/part/4': 503 } });
  const outcome = await resume();
  expect(outcome).toMatchObject({ complete: true, details: { due: 15, read: 15, failed: 0 } });
  expect([outcome.table[3].weight, paths]).toEqual(['400 g', ['/part/4']]);
});

test('reads a page that was missed on the way', async () => {
  const page = partsFrom(range(1, 25));
  const { resume } = await stopped((at) => (at === 2 ? { location: '/list?page=3' } : page(at)));
  const outcome = await resume(page);
  expect([outcome.complete, outcome.names.toSorted()]).toEqual([true, names(25).sort()]);
});

test('ends when the user takes the tab elsewhere', async () => {
  const page = partsFrom(range(1, 41));
  const clock = new FakeClock();
  const driver = browserDriver(siteOf({ page, details: { '/tools': partsFrom(range(100, 9))(1) } }), clock);
  clock.after(4000, () => driver.list.open(`${ORIGIN}/tools`));
  expect(await run(await listWrapper(START, page(1)), driver, { delay: 8 })).toMatchObject({ ending: 'left', rows: 5 });
});
