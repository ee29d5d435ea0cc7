import { expect, test } from 'vitest';
import { extract, learn, parseDocument } from '../../index.ts';
import { changesBetween, readBack } from './changes.ts';

const NAMES = ['Storm lantern', 'Camp kettle', 'Tide clock', 'Rope fender', 'Brass bell', 'Deck brush'];
const card = (name, price) => `<li><h2>${name}</h2><span class="price">${price}</span></li>`;
const pageOf = (first, names = NAMES) =>
  parseDocument(`<main><ul>${names.map((name, at) => card(name, at ? `$${at + 30}.00` : first)).join('')}</ul></main>`);
const labels = [1, 2].flatMap((record) => [
  { slot: 'name', record, xpath: `(//h2)[${record}]` },
  { slot: 'price', record, xpath: `(//span)[${record}]` },
]);
const wrapper = learn(await pageOf('$30.00'), { name: 'shop', repeats: true, labels });

test('a price that comes back changed is a change, and a row that comes back is new', async () => {
  const days = [pageOf('$25.00'), pageOf('Sold out', NAMES.slice(0, -1)), pageOf('$30.00'), pageOf('$20.00')];
  const runs = (await Promise.all(days)).map((page, age) => ({
    wrapper,
    startedAt: 10 - age,
    ending: 'last',
    rows: 1,
    readings: [{ source: 'list', extraction: extract(wrapper, page) }],
  }));
  const past = await readBack(runs[1], runs, async (run) => run);
  expect(past).toEqual(runs.slice(1, 3));
  expect(changesBetween(past, runs[0]).rows).toMatchObject([
    { change: 'changed', price: '$25.00', former_price: '$30.00' },
    { change: 'new', name: 'Deck brush' },
  ]);
});
