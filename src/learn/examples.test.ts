import { expect, test } from 'vitest';
import { parseDocument } from '../sources/parse.ts';
import { findExamples } from './examples.ts';

const page = await parseDocument(
  `<title>Blue Mug</title><h1> <b>Blue\n Mug</b> </h1><p>ISBN: 123-4 Price: 19.50</p><p>Also 119.50 and 19.505</p>
   <a href="/more">More</a><i>5 kg</i><i>5 kg</i>
   <ul><li><h2>Cup</h2><span>€4</span></li><li><h2>Jug</h2><span>€4</span></li></ul>`,
  { url: 'https://example.org/mug' },
);
const labels = (value) => findExamples(page, [{ slot: 'x', value }])[0].map(({ label }) => label);

test.each([
  ['Blue Mug', { xpath: '/html[1]/body[1]/h1[1]/b[1]' }],
  ['BLUE MUG', { xpath: '/html[1]/body[1]/h1[1]/b[1]' }],
  ['19.50', { xpath: '/html[1]/body[1]/p[1]', range: [19, 24] }],
  ['/more', { xpath: '/html[1]/body[1]/a[1]', attribute: 'href' }],
  ['https://example.org/more', { xpath: '/html[1]/body[1]/a[1]', attribute: 'href' }],
])('finds %s in one place', (value, label) => {
  expect(labels(value)).toEqual([{ slot: 'x', ...label }]);
});

test('gives every place of an ambiguous value, and none for part of a number', () => {
  expect(labels('5 kg')).toHaveLength(2);
  expect(labels('9.5')).toEqual([]);
});

test('settles a repeated value by the rest of its record', () => {
  const [, prices] = findExamples(page, [
    { slot: 'name', value: 'Jug', record: 0 },
    { slot: 'price', value: '€4', record: 0 },
  ]);
  expect(prices.map(({ label }) => label.xpath)).toEqual(['/html[1]/body[1]/ul[1]/li[2]/span[1]']);
});
