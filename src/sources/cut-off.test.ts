import { expect, test } from 'vitest';
import { extract, learn, parseDocument, reviewOf } from '../index.ts';

const start = '<h1>Storm lantern</h1><div class="offer"><p class="price">';
const wrapper = learn(await parseDocument(`${start}€1,299.50</p></div>`), {
  name: 'shop',
  labels: [{ slot: 'price', xpath: '//p' }],
});

test.each([
  ['inside the value', `${start}€1,2`, null],
  ['inside a tag in the value', `${start}€1,299<spa`, null],
  ['after the value', `${start}€1,299.50</p><p>Free del`, '€1,299.50'],
  ['with a forgotten end tag', `${start}€1,299.50</body></html>`, '€1,299.50'],
  ['without optional end tags', `${start.replace('<div class="offer">', '')}€1,299.50`, '€1,299.50'],
])('a page that ends %s', async (_, html, value) => {
  const [{ price }] = extract(wrapper, await parseDocument(html)).records;
  expect([price.value, price.cause]).toEqual([value, value ? undefined : expect.stringContaining('cut off')]);
});

test('wherever a list is cut, no value is wrong, and records are not lost in silence', async () => {
  const names = ['Storm lantern', 'Camp kettle', 'Tide clock', 'Brass bell'];
  const html = `<ul>${names.map((name) => `<li><h2>${name}</h2><p>In stock`).join('')}</ul>`;
  const labels = [0, 1].map((record) => ({ slot: 'name', record, xpath: `//li[${record + 1}]/h2` }));
  const list = learn(await parseDocument(html), { name: 'list', repeats: true, labels });
  for (let end = 4; end <= html.length; end++) {
    const extraction = extract(list, await parseDocument(html.slice(0, end), { type: 'html' }));
    const given = extraction.records.flatMap(({ name }) => name.value ?? []);
    expect(given).toEqual(names.slice(0, given.length));
    const isSilent = given.length > 0 && !reviewOf(list, { source: '', extraction }).length;
    expect(isSilent, html.slice(0, end)).toBe(end === html.length);
  }
});

test.each([1, 2])('a grid that is cut after %i of its rows says so', async (whole) => {
  const tile = (at) => `<div class="tile"><h2>Lantern ${at}</h2><b>€${at}9</b></div>`;
  const rows = [1, 3, 5].map((at) => `<div class="row">${tile(at)}${tile(at + 1)}</div>`);
  const labels = [1, 2].map((record) => ({ slot: 'name', record, xpath: `(//h2)[${record}]` }));
  const grid = learn(await parseDocument(`<main>${rows.join('')}</main>`), { name: 'grid', repeats: true, labels });
  const { list, records } = extract(
    grid,
    await parseDocument(`<main>${rows.slice(0, whole).join('')}<div class="row">`),
  );
  expect([records.length, list.isCutOff]).toEqual([2 * whole, true]);
});

test('many values are withheld when the page is cut between two', async () => {
  const start = '<h1>Soup</h1><ul class="tags"><li>Vegan</li><li>Winter</li>';
  const labels = [{ slot: 'tags', xpath: '//li[1]', many: true }];
  const tags = learn(await parseDocument(`${start}<li>Quick</li></ul>`), { name: 'soup', labels });
  const valuesIn = async (html) => extract(tags, await parseDocument(html)).records[0].tags.value;
  expect([await valuesIn(start), await valuesIn(`${start}</ul><div>Sh`)]).toEqual([null, ['Vegan', 'Winter']]);
});
