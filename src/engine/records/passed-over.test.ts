import { expect, test } from 'vitest';
import { extract, learn, reject } from '../../index.ts';
import { clicks, each, labelled, POTS, pathTo, shop, TEAS, valuesOf } from './fixtures/lists.ts';

const LOTS = [...TEAS, ...POTS].map(({ name, price }) => ({ name, price }));
const OPEN = [LOTS[5], LOTS[8], LOTS[10]];
const page = await shop(
  `<table>${each(LOTS, (lot) => `<tr><td>${lot.name}<td>${lot.price}<td>${OPEN.includes(lot) ? 'Open' : 'Sold'}`)}</table>`,
);
const wrapper = labelled(page, OPEN[0], OPEN[1]);

test('records of a kind that the labels skip are shown, and not delivered', () => {
  expect(valuesOf(wrapper, page)).toEqual(LOTS.map((lot) => (OPEN.includes(lot) ? lot : {})));
  const { name } = extract(wrapper, page).records[0];
  expect(name).toMatchObject({ status: 'uncertain', raw: LOTS[0].name, cause: expect.stringContaining('“Sold”') });
});

test('labelling one of them reads them all, and leaving one out drops them all', () => {
  const widened = learn(page, { name: 'list', repeats: true, labels: clicks(page, LOTS[1]) }, wrapper);
  expect(valuesOf(widened, page)).toEqual(LOTS);
  const path = pathTo(page, LOTS[1].name);
  expect(valuesOf(reject(wrapper, page, [{ path }]), page)).toEqual(OPEN);
  const labels = clicks(page, OPEN[0], OPEN[1]);
  expect(valuesOf(learn(page, { name: 'list', repeats: true, labels, exclude: [path] }), page)).toEqual(OPEN);
});

test.each([[[5]], [[8, 10]], [[5, 9]], [[0, 10]]])('labels on records %j skip no kind', (chosen) => {
  expect(valuesOf(labelled(page, ...chosen.map((at) => LOTS[at])), page)).toEqual(LOTS);
});
