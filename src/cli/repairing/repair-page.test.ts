import { expect, test } from 'vitest';
import { extract, learn, parseDocument, rowsOf } from '../../index.ts';
import { Tally } from '../tally.ts';
import { repairPage } from './repair-page.ts';
import { Verdicts } from './verdicts.ts';

const WORDS = 'Amber Birch Cedar Dune Elm Fern'.split(' ');
const review = (name, n) =>
  `<li class="review"><b class="author">${name} fan ${n}</b> <q class="text">It lasted ${n + 2} winters</q></li>`;
const product = (name, at) =>
  `<div class="product"><h3>${name} stove</h3><span class="price">$${at + 20}.00</span><ul>${review(name, 1)}${review(name, 2)}</ul></div>`;
const group = (title, from) =>
  `<h2 class="kind">${title}</h2>${WORDS.slice(from, from + 3)
    .map((name, at) => product(name, from + at))
    .join('')}`;
const SOURCE = `<!doctype html><html lang="en"><title>Stoves</title><h1>Stoves</h1><main>${group('Wood burning', 0)}${group('Gas burning', 3)}</main><footer>Shop</footer></html>`;

const labelled = await parseDocument(SOURCE);
const wrapper = learn(labelled, {
  name: 'stoves',
  repeats: true,
  labels: [
    ...[1, 2].flatMap((n) => [
      { slot: 'name', record: n, xpath: `(//h3)[${n}]` },
      { slot: 'price', record: n, xpath: `(//span)[${n}]` },
      { slot: 'author', child: 'reviews', record: n, xpath: `(//b)[${n}]` },
      { slot: 'text', child: 'reviews', record: n, xpath: `(//q)[${n}]` },
    ]),
    { slot: 'kind', scope: 'heading', xpath: '(//h2)[1]' },
  ],
});

function driftOf(own, page) {
  const tally = new Tally(own);
  tally.add('page', extract(own, page));
  return tally.health().flatMap(({ name, status }) => (status === 'ok' ? [] : name));
}

const repair = (page, given = {}) =>
  repairPage(wrapper, { source: 'page', page }, { verdicts: new Verdicts(given), isDetail: false, show() {} });
const rowsIn = (own, page) => rowsOf(own, { source: 'page', extraction: extract(own, page) });

test.each([
  ['reviews.author', SOURCE.replace(/<b class="author">(.*?)<\/b>/g, '<cite class="who">$1</cite>')],
  ['kind', SOURCE.replace(/<h2 class="kind">(.*?)<\/h2>/g, '<h4 class="group">$1</h4>')],
])('repairs %s', async (name, source) => {
  const page = await parseDocument(source);
  expect(driftOf(wrapper, page)).toEqual([name]);
  const repaired = await repair(page);
  expect(repaired.findings).toMatchObject([{ name, corrected: true }]);
  expect(rowsIn(repaired.wrapper, page)).toEqual(rowsIn(wrapper, labelled));
});

test('a skipped row is drift until it is accepted or rejected', async () => {
  const odd = '<aside class="deal"><p>Oak stove, today only</p><em>$99.00</em></aside>';
  const page = await parseDocument(SOURCE.replace('</ul></div>', `</ul></div>${odd}`));
  expect(driftOf(wrapper, page)).toEqual(['(records)']);
  const left = await repair(page);
  expect(left.findings).toMatchObject([{ name: '(skipped)', corrected: false }]);
  expect(left.wrapper).toBe(wrapper);
  expect(driftOf((await repair(page, { reject: [['(skipped)', '1']] })).wrapper, page)).toEqual([]);
  expect(rowsIn((await repair(page, { accept: [['(skipped)', '1']] })).wrapper, page)).toHaveLength(7);
});
