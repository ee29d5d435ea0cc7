import { describe, expect, test } from 'vitest';
import { PRODUCT_LABELS, productPage } from '../common/fixtures/nested.ts';
import { learn, NEXT_SLOT, parseDocument, reviewOf } from '../index.ts';
import { browserDriver, FakeClock, memoryStore, plainDriver, run, START } from './fixtures/drivers.ts';
import { listPage, listWrapper, next, part, partsOf, range } from './fixtures/lists.ts';

const MORE = '<button class="next">Load more</button>';
const odd = (n) => `<li class="clearance"><h4>Bin ${n}</h4><p>Ask at the counter for this one</p></li>`;

/** A page that shows one more of its states at each press. */
const pressed = (states) =>
  browserDriver(
    () => (tab) => {
      const left = [...states];
      tab.onPress = () => Object.assign(tab, { source: left.shift() });
      tab.onPress();
    },
    new FakeClock(),
  );

async function reviewed(wrapper, driver, options = {}) {
  const causes = [];
  const onPage = (reading) => void causes.push(...reviewOf(wrapper, reading).map(({ cause }) => cause.slice(1, 6)));
  return { ...(await run(wrapper, driver, { ...options, onPage })), causes };
}

describe('skipped rows', () => {
  const ROWS = [...partsOf(1), odd(1), ...partsOf(2), odd(2), ...partsOf(3), odd(2), part(10)];
  const states = (total) =>
    [5, 9, 13].map((n) => listPage(ROWS.slice(0, n), n < 13 ? MORE : '', `<p>${total} products</p>`));
  const growing = () => listWrapper(START, listPage(partsOf(1), MORE), { kind: 'more' });

  test('of a growing list are each reported once, and count towards its total', async () => {
    const causes = ['Bin 1', 'Bin 2', 'Bin 2'];
    expect(await reviewed(await growing(), pressed(states(13)))).toMatchObject({ ending: 'last', rows: 10, causes });
    expect(await reviewed(await growing(), pressed(states(14)))).toMatchObject({ ending: 'short', causes });
  });

  test('are not reported again by a run that is resumed', async () => {
    const store = memoryStore();
    await run(await growing(), pressed(states(13)), { store, maxPages: 2 });
    expect(await reviewed(await growing(), pressed(states(13)), { store })).toMatchObject({
      ending: 'last',
      causes: ['Bin 1', 'Bin 2', 'Bin 2'],
    });
  });

  test('that are alike are reported on each page of their own', async () => {
    const page = (n) => listPage(partsOf(n).toSpliced(1, 0, odd(1)), n < 2 ? next(2) : '', '<p>8 products</p>');
    const wrapper = await listWrapper(START, listPage(partsOf(1), next(2)));
    const driver = plainDriver((path) => page(Number(path.at(-1))));
    expect(await reviewed(wrapper, driver)).toMatchObject({ ending: 'last', causes: ['Bin 1', 'Bin 1'] });
  });
});

describe('a product whose reviews come in batches gives each once', () => {
  const reviews = range(1, 9).map((n) => [`Buyer ${n}`, `Verdict ${n}`, '4']);
  const pageOf = (from, to, control) =>
    productPage({ reviews: reviews.slice(from, to) }).replace('</main>', `${to < 9 ? control : ''}</main><p>Shop</p>`);

  async function authorsBy(control, driver) {
    const labels = [...PRODUCT_LABELS, { slot: NEXT_SLOT, xpath: '//*[@class="next"]' }];
    const wrapper = learn(await parseDocument(pageOf(0, 3, control), { url: START }), { name: 'shop', labels });
    const { table } = await run(wrapper, driver);
    return table.flatMap((row) => row.reviews.map(({ author }) => author));
  }

  test('on pages', async () => {
    const page = (n) => pageOf(3 * n - 3, 3 * n, next(n + 1));
    const driver = plainDriver((path) => page(Number(path.at(-1))));
    expect(await authorsBy(next(2), driver)).toEqual(reviews.map(([author]) => author));
  });

  test('in a page that grows', async () => {
    const driver = pressed([3, 6, 9].map((to) => pageOf(0, to, MORE)));
    expect(await authorsBy(MORE, driver)).toEqual(reviews.map(([author]) => author));
  });
});
