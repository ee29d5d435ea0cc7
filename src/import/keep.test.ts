import { expect, test } from 'vitest';
import { adoptSelectors, checkWrapper, matchCss as css, extract, parseDocument } from '../index.ts';
import { shownSelector } from '../wrapper/index.ts';

const has = (name) => `[contains(concat(' ', normalize-space(@class), ' '), ' ${name} ')]`;
const card = (name, at) =>
  `<li class="card"><div><h2><a href="/${at}">${name}</a></h2><span class="price">€${at + 4}.50</span><span>In stock</span></div></li>`;
const shop = await parseDocument(
  `<main id="teas"><h1>Teas</h1><ul>${['Mint', 'Rose', 'Sencha'].map(card).join('')}</ul></main>`,
);

function adopt(page, selectors, record?, options?) {
  const slots = Object.entries(selectors).map(([name, selector]) => ({ name, selector, ...options }));
  const { wrapper, notes } = adoptSelectors(page, { name: 'old', record, slots }, { css });
  const firsts = [wrapper.list ?? [], wrapper.slots].flat().map(({ locators }) => shownSelector(locators[0]));
  return { wrapper: checkWrapper(wrapper), notes, firsts };
}

test.each([
  ['//main[@id="teas"]/h1', '//main[@id="teas"]/h1'],
  ['//h1/text()', '//h1/text()'],
  ['(//a)[2]/@href', '(//a)[2]/@href'],
  ['body h1', '//body//h1'],
  ['li:last-child a::attr(href)', '//li[not(following-sibling::*)]//a/@href'],
  ['h2:eq(-2)', '(//h2)[last() - 1]'],
  ['.price:eq(1)', `(//*${has('price')})[2]`],
])('%s is the first locator, as %s', (selector, xpath) => {
  expect(adopt(shop, { value: selector })).toMatchObject({ firsts: [xpath], notes: [] });
});

test.each([
  [
    { name: 'h2', link: './/a/@href', shelf: '//h1' },
    'ul > .card',
    [`//ul/*${has('card')}`, './/h2', './/a/@href', '//h1'],
  ],
  [{ name: '> h2', price: 'span[1]' }, 'li div', ['//li//div', './h2', './span[1]']],
  [{ name: 'ul li h2', price: 'li .price' }, undefined, ['//ul//li', './/h2', `.//*${has('price')}`]],
])('a list keeps %o, in the record %s', (selectors, record, firsts) => {
  expect(adopt(shop, selectors, record)).toMatchObject({ firsts, notes: [] });
});

test('a selector that takes its first match says so, where there are several', () => {
  expect(adopt(shop, { price: 'span' }, 'li', { many: false }).firsts).toEqual(['//li', '(.//span)[1]']);
});

test('the sibling of a counted element is that one’s alone', () => {
  expect(extract(adopt(shop, { name: 'li:first + li h2' }).wrapper, shop).records).toMatchObject([
    { name: { value: 'Rose' } },
  ]);
});

test('a selector that XPath cannot say is named', () => {
  expect(adopt(shop, { title: '[id=TEAS i] h1' }).notes).toEqual([expect.stringContaining('own selector for “title”')]);
});

test('a list is not tied to an id that only the first page has', async () => {
  const entry = (name) => `<li><a href="${name}.html"><span class="refentrytitle">${name}</span></a></li>`;
  const words = Array.from({ length: 30 }, (_, at) => `<li><a href="#${at}"><span>option${at}</span></a></li>`).join(
    '',
  );
  const manual = (id, names) =>
    parseDocument(
      `<h1>${id}</h1><div id="${id}-options"><ul>${words}</ul></div><div id="${id}-see"><ul>${names.map(entry).join('')}</ul></div>`,
    );
  const { wrapper } = adopt(await manual('copy', ['move', 'link', 'remove']), { name: '.refentrytitle' });
  const names = ['sort', 'join', 'split', 'paste'];
  const { records } = extract(wrapper, await manual('cut', names));
  expect(records.map(({ name }) => [name.value, name.status])).toEqual(names.map((name) => [name, 'ok']));
});
