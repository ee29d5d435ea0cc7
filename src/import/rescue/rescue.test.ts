import { expect, test } from 'vitest';
import { open, wholeJob } from '../../export/fixtures/site.ts';
import { columnsOf, extract, matchCss, parseCsv, parseDocument, rescue, rowsOf, tableFile } from '../../index.ts';

const pageOf = (html) => parseDocument(html, { type: 'html' });
const rescued = (page, csv, hints) => rescue(page, parseCsv(csv), { name: 'old', hints, css: matchCss });
const rowsFrom = (wrapper, page) => rowsOf(wrapper, { source: 'page', extraction: extract(wrapper, page) });
const column = ({ wrapper }, page, name) => rowsFrom(wrapper, page).map((row) => row[name]);

const item = (name, price, old = '') => `<li><h3>${name}</h3><p>${old && `<del>${old}</del> `}<b>${price}</b></p></li>`;
const shop =
  await pageOf(`<ul>${item('Café mug', '€8,00', '€9,50')}${item('Anchor lamp', '€41,00')}${item('Rope basket', '€17,25')}
  ${item('Brass bell', '€23,00')}${item('Tide clock', '€55,90')}</ul>`);
const FRIDAY = [
  ['name', 'price', 'seller'],
  ['Café mug', '€9,50', 'Harbour Stores'],
  ['Anchor lamp', '€41,00', 'Quay & Co'],
  ['Oak oar', '€70,00', 'Quay & Co'],
  ['Rope basket', '€17,25', 'Harbour Stores'],
  ['Brass bell', '€23,00', 'Quay & Co'],
];
const joined = (delimiter, quote = '') =>
  FRIDAY.map((row) => row.map((cell) => quote + cell + quote).join(delimiter)).join('\r\n');

test('a struck-out price does not decide its column, and what differs is shown', () => {
  const result = rescued(shop, joined(',', '"'));
  expect(column(result, shop, 'price')).toEqual(['€8,00', '€41,00', '€17,25', '€23,00', '€55,90']);
  expect(result).toMatchObject({
    differences: [{ row: 2, slot: 'price', file: '€9,50', page: '€8,00' }],
    unplaced: [{ name: 'seller', cause: 'none of its values is in the page' }],
    rowsGone: [4],
    recordsNew: 1,
  });
});

test.each([
  [
    'semicolons, a mark, a title and empty rows',
    Buffer.from(`\uFEFFPrices, Friday;;\r\n;;\r\n\r\n${joined(';')}\r\n;;\r\n`),
  ],
  ['UTF-16 with tabs', Buffer.from(`\uFEFF${joined('\t')}`, 'utf16le')],

  ['a line that names the separator', `sep=;\n${joined(';')}`],
])('a file with %s gives the same wrapper', (_, file) => {
  expect(rescued(shop, file).wrapper).toEqual(rescued(shop, joined(',', '"')).wrapper);
});

test('a header with an unnamed column is still the header', () => {
  const rows = FRIDAY.slice(1).map((row) => `${row.join(';')};new`);
  const { wrapper } = rescued(shop, ['name;;seller;state', ...rows].join('\n'));
  expect(wrapper.slots.map(({ name }) => name)).toEqual(['name', 'column 2']);
});

test.each([
  [
    'its prices',
    FRIDAY.slice(3)
      .map((row) => row.join(';'))
      .join('\n'),
  ],
  ['a row that the page no longer has', 'Oak oar;€70,00\nRope basket;€17,25\nBrass bell;€23,00'],
  ['a record of the page', 'Anchor lamp\nRope basket\nBrass bell'],
])('a file with no header is refused, as told by %s', (_, file) => {
  expect(() => rescued(shop, file)).toThrow('seems to have no header');
});

test.each([
  ['10 MB', () => 'x'.repeat(10_000_001)],
  ['200000 rows', () => 'a\n'.repeat(200_001)],
  ['200 columns', () => `a,b\n${'x,'.repeat(5000)}`],
])('a file over the limit of %s is refused', (limit, file) => {
  expect(() => rescued(shop, file())).toThrow(limit);
});

test.each([
  ['04/03/2026', '15/03/2026', '06/05/2026'],
  ['3/4/2026', '3/15/2026', '5/6/2026'],
])('dates that a spreadsheet wrote again as %s find their column', async (...cells) => {
  const [names, days] = [
    ['Anchor lamp', 'Rope basket', 'Brass bell'],
    ['2026-03-04', '2026-03-15', '2026-05-06'],
  ];
  const page = await pageOf(`<ul>${names.map((name, at) => item(name, days[at])).join('')}</ul>`);
  const result = rescued(page, ['name,added', ...names.map((name, at) => `${name},${cells[at]}`)].join('\n'));
  expect([column(result, page, 'added'), result.notes]).toEqual([days, []]);
});

test('a Windows-1252 file gets its lost characters from the page, or from its encoding when that is named', () => {
  const file = Buffer.from(joined(';').replaceAll('€', '\x80'), 'latin1');
  const [damaged, whole] = [rescued(shop, file), rescued(shop, joined(';'))];
  expect(damaged.wrapper).toEqual(whole.wrapper);
  expect(damaged.differences).toEqual(whole.differences);
  expect(damaged.notes.at(-1)).toContain('not in UTF-8');
  expect(parseCsv(file, { encoding: 'windows-1252' })).toEqual(parseCsv(joined(';')));
});

test("a common value is not taken from the neighbour's record", async () => {
  const stocks = ['In stock', 'In stock', 'In stock', 'Two left', 'In stock', 'In stock'];
  const names = ['Oar', 'Bell', 'Rope', 'Lamp', 'Mug', 'Clock'].map((name) => `Harbour ${name}`);
  const page = await pageOf(
    `<ul>${names.map((name, at) => `<li><h2><a>${name}</a></h2><b>€${at + 4}</b><p>${stocks[at]}</p></li>`).join('')}</ul>`,
  );
  const csv = ['name,price,stock', ...names.slice(0, 4).map((name, at) => `${name},€${at + 4},In stock`)].join('\n');
  expect(column(rescued(page, csv), page, 'stock')).toEqual(stocks);
});

test('a column of plain numbers finds its prices, and makes a number slot', () => {
  const result = rescued(shop, 'name,price\nAnchor lamp,41\nRope basket,17.25\nBrass bell,23.0');
  expect(column(result, shop, 'price')).toEqual([8, 41, 17.25, 23, 55.9]);
  expect(result.differences).toEqual([]);
});

test('prices that are all struck out now are not placed', async () => {
  const sale = await pageOf(
    `<ul>${FRIDAY.slice(1)
      .map(([name, old], at) => item(name, `€${at},10`, old))
      .join('')}</ul>`,
  );
  expect(rescued(sale, joined(';')).unplaced).toContainEqual({ name: 'price', cause: 'its values are now struck out' });
});

test('twin columns that the rows cannot tell apart are not guessed', async () => {
  const days = [
    [11, 11],
    [12, 12],
    [13, 13],
    [14, 14],
    [15, 25],
    [16, 26],
  ];
  const rows = days.map(
    ([a, b], at) => `<tr><td>Case number ${at}<td class="posted">May ${a}<td class="filed">May ${b}`,
  );
  const page = await pageOf(`<table>${rows.join('')}</table>`);
  const csv = `case,day\n${[11, 12, 13, 14, 15, 26].map((day, at) => `Case number ${at},May ${day}`).join('\n')}`;
  expect(rescued(page, csv).unplaced).toEqual([
    { name: 'day', cause: 'two places show its values about equally often' },
  ]);
  expect(column(rescued(page, csv, { day: 'span.filed' }), page, 'day').at(-2)).toBe('May 25');
});

test('on a page of one record, a dead selector decides between equal values', async () => {
  const page = await pageOf(
    '<h1>Anchor lamp</h1><p><i class="c-stars">4</i> of five, and <i class="c-stock">4</i> left</p>',
  );
  const csv = 'name,n\nRope basket,2\nAnchor lamp,4';
  expect(rescued(page, csv).unplaced).toMatchObject([{ name: 'n' }]);
  expect(rescued(page, csv, { n: 'span.stock' }).wrapper.slots[1].locators[0].xpath).toContain('c-stock');
  expect(() => rescued(page, csv, { m: 'b' })).toThrow(/no column “m”/);
});

test('Limpet’s own CSV gives its rows back, with links, parts, many values and a heading', async () => {
  const [page, { detail, paging, ...wrapper }] = [
    await open('https://a.example', '/shelf1'),
    await wholeJob('https://a.example'),
  ];
  const rows = rowsFrom(wrapper, page);
  const result = rescued(page, await (await tableFile('csv', columnsOf(wrapper), rows)).text());
  expect(rowsFrom(result.wrapper, page)).toEqual(rows);
  expect(result.differences).toEqual([]);
  expect(result.unplaced.map(({ name }) => name)).toEqual(['source', 'status']);
});

test.each([
  ['', /needs a header/],
  ['name,price', /needs a header/],
  ['name\n"open', /not valid CSV/],
  ['name\nNothing like it', /No column.*“name”, because none/],
])('%j is refused with its cause', (csv, cause) => {
  expect(() => rescued(shop, csv)).toThrow(cause);
});
