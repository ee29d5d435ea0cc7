import { expect, it } from 'vitest';
import { learn } from '../learn/learn.ts';
import { parseDocument } from '../sources/parse.ts';
import { extract } from './extract.ts';

it('never gives a column of former prices the price of a record that is not on sale', async () => {
  const prices = (at) =>
    at < 4
      ? `<del class="price">£3${at}.00</del> <ins class="price">£1${at}.50</ins>`
      : `<span class="price">£1${at}.50</span>`;
  const cards = [0, 1, 2, 3, 4, 5].map(
    (at) => `<article><h3>Lamp ${at}</h3><p class="cost">${prices(at)}</p></article>`,
  );
  const page = await parseDocument(cards.join(''), { type: 'html' });
  const labels = [
    { slot: 'title', xpath: '//article[1]/h3', record: 0 },
    { slot: 'was', xpath: '//article[1]//del', record: 0 },
    { slot: 'price', xpath: '//article[1]//ins', record: 0 },
    { slot: 'title', xpath: '//article[5]/h3', record: 1 },
    { slot: 'price', xpath: '//article[5]//span', record: 1 },
  ];
  const { records } = extract(learn(page, { name: 'Sale', repeats: true, labels }), page);
  expect(records.slice(3).map(({ was, price }) => [was.value, price.value])).toEqual([
    ['£33.00', '£13.50'],
    [null, '£14.50'],
    [null, '£15.50'],
  ]);
});
