import { expect, test } from 'vitest';
import { parseDocument, relocate } from '../../index.ts';

const pageOf = (main) =>
  parseDocument(
    `<!doctype html><html lang="en"><title>Shop</title><nav><a href="/">Home</a></nav><main>${main}</main><footer>Since 1921</footer></html>`,
  );
const brief = ({ record, selectors }) =>
  [record ?? [], selectors].flat().map(({ status, selector }) => `${status} ${selector}`);

const MUG = `<h1>Blue Mug</h1><img class="photo" src="/mug.jpg"><p><span class="price">€12.50</span></p>
<dl><dt>Weight</dt><dd>300 g</dd><dt>Depth</dt><dd>9 cm</dd></dl>`;
const before = await pageOf(MUG);
const redesigned = await pageOf(
  MUG.replace('span class="price"', 'b class="cost"').replace('</span>', '</b>').replace('photo', 'picture'),
);
const COST = "//b[contains(concat(' ', normalize-space(@class), ' '), ' cost ')]";

test.each([
  ['h1', 'ok h1'],
  ['.price', 'repaired b.cost'],
  ['span.price::text', 'repaired b.cost::text'],
  ['css:.price ::text', 'repaired css:b.cost ::text'],
  ['//span[@class="price"]/text()', `repaired ${COST}/text()`],
  ['normalize-space(//span)', `repaired normalize-space(${COST})`],
  ['.photo::attr(src)', 'repaired img.picture::attr(src)'],
  ['img.photo', 'repaired img.picture'],
  ['.badge', 'uncertain null'],
])('%s becomes %s', (selector, expected) => {
  expect(brief(relocate(before, redesigned, { selectors: { title: 'main h1', value: selector } }))).toEqual([
    'ok main h1',
    expected,
  ]);
});

test('says that a value is gone, though its selector finds another', async () => {
  const now = await pageOf(MUG.replace('<dt>Weight</dt><dd>300 g</dd>', ''));
  const { selectors } = relocate(before, now, { selectors: { title: 'h1', weight: 'dd:first-of-type' } });
  expect(selectors[1]).toMatchObject({
    status: 'missing',
    selector: null,
    reasons: ['the old selector now finds “9 cm”'],
  });
});

test('keeps :contains out of CSS that had none', async () => {
  const now = await pageOf(MUG.replace('<dl>', '<dl><dt>Colour</dt><dd>Blue</dd>'));
  const selectors = { title: 'h1', weight: 'dd:first-of-type' };
  expect(relocate(before, now, { selectors }).selectors[1]).toMatchObject({
    selector: 'dl > dd:nth-of-type(2)',
    value: '300 g',
  });
});

test.each([
  ['.price', '<del>€12.50</del> <ins>€9.00</ins>', { status: 'repaired', value: '€9.00' }],
  ['.price::text', '<del>€12.50</del> <ins>€9.00</ins>', { status: 'repaired', value: '€9.00' }],
  ['.price::text', '<del>€12.50</del> €9.00', { status: 'ok', value: '€9.00' }],
  ['.price', '<del>€12.50</del> €9.00', { status: 'uncertain', selector: null }],
])('%s never gives the former price in %s', async (price, sale, expected) => {
  const now = await pageOf(MUG.replace('€12.50', sale));
  expect(relocate(before, now, { selectors: { title: 'h1', price } }).selectors[1]).toMatchObject(expected);
  expect(relocate(now, now, { selectors: { title: 'h1', price: '.price' } }).selectors[1].status).toBe('ok');
});

test.each([{}, { cups: 'aside a' }])(
  'doubts a selector that now finds only related prices, beside %j',
  async (others) => {
    const related = `<aside>${[7, 8, 9].map((n) => `<div><a href="/${n}">Cup ${n}</a><span class="price">€${n}.00</span></div>`).join('')}</aside>`;
    const old = await pageOf(MUG + related);
    const priceOn = async (mug) =>
      relocate(old, await pageOf(mug + related), { selectors: { price: '.price::text', ...others } }).selectors[0];
    expect(await priceOn(MUG.replace('12.50', '11.00'))).toMatchObject({ value: '€11.00' });
    const { status, candidates } = await priceOn(MUG.replace('"price"', '"cost"'));
    expect([status, candidates[0].value]).toEqual(['uncertain', '€12.50']);
  },
);

const NAMES = ['Storm lantern', 'Camp kettle', 'Tide clock', 'Rope fender'];
const cards = (card, price) =>
  `<ul>${NAMES.map((name, at) => `<li class="${card}"><h2><a href="/p/${at}">${name}</a></h2><span class="${price}">$${at + 30}.00</span></li>`).join('')}</ul>`;

test.each([
  ['li.card', cards('card', 'cost'), ['ok li.card', 'ok a::attr(href)', 'repaired :scope > span.cost']],
  ['li.card', cards('tile', 'price'), ['repaired main li.tile', 'ok a::attr(href)', 'ok .price']],
  [undefined, cards('card', 'cost'), ['ok li a::attr(href)', 'repaired li > span.cost']],
])('corrects only what broke in a list: %s, %#', async (record, main, expected) => {
  const selectors = { link: `${record ? '' : 'li '}a::attr(href)`, price: '.price' };
  expect(brief(relocate(await pageOf(cards('card', 'price')), await pageOf(main), { record, selectors }))).toEqual(
    expected,
  );
});

test('doubts a selector that now finds adverts too', async () => {
  const advert = '<li class="card ad"><p>Sponsored</p><a href="https://ads.example/click">Win a boat</a></li>';
  const [old, now] = [cards('card', 'price'), cards('card', 'price').replace('</li>', `</li>${advert}`)];
  const options = { record: 'li.card', selectors: { name: 'a', price: '.price' } };
  expect(brief(relocate(await pageOf(old), await pageOf(now), options))).toEqual([
    'ok li.card',
    'uncertain a',
    'ok .price',
  ]);
});

test('takes a record selector that also finds the rows of a layout table', async () => {
  const rows = NAMES.map((name, at) => `<tr><td><a href="/p/${at}">${name}</a></td><td>$${at + 30}.00</td></tr>`).join(
    '',
  );
  const page = await pageOf(`<table><tr><td><table>${rows}</table></td></tr></table>`);
  const { selectors } = relocate(page, page, { record: 'tr', selectors: { name: ':scope > td > a' } });
  expect(selectors).toMatchObject([{ status: 'ok', count: 4 }]);
  expect(relocate(page, page, { record: 'tr', selectors: { name: 'a' } }).selectors).toMatchObject([
    { value: 'Storm lantern' },
  ]);
});
