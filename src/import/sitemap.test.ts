import { expect, test } from 'vitest';
import { NESTED } from '../export/fixtures/nested.ts';
import { adoptScraper, exportWrapper, extract, learn, matchCss, parseDocument, rowsOf } from '../index.ts';

const selector = (id, type, parent, css, more = {}) => ({
  id,
  type: `Selector${type}`,
  parentSelectors: [parent],
  selector: css,
  ...more,
});
const each = (id, parent, css) => selector(id, 'Element', parent, css, { multiple: true });
const column = (header, name = header, extract = true) => ({ header, name, extract });

async function rowsIn(wrapper, source) {
  const extraction = extract(wrapper, await parseDocument(source));
  return rowsOf(wrapper, { source: '', extraction }, { provenance: false });
}

async function imported(source, ...selectors) {
  const { wrapper, notes } = adoptScraper(await parseDocument(source), JSON.stringify({ _id: 'old', selectors }), {
    css: matchCss,
  });
  return { wrapper, notes, rows: await rowsIn(wrapper, source) };
}

const SIZES = `<table class="sizes"><thead><tr><th>Size<th>Code<th>Chest\n (cm)<tbody>
  <tr><th>Small<td>A1<td>92<tr><th>Medium<td>A2<td>100<tr><th>Large<td>A3<td>108</table>`;
const SIZE_ROWS = [
  { Size: 'Small', chest: '92' },
  { Size: 'Medium', chest: '100' },
  { Size: 'Large', chest: '108' },
];
const sizes = (...more) =>
  selector('sizes', 'Table', '_root', 'table.sizes', {
    multiple: true,
    columns: [column('Chest (cm)', 'chest'), column('Code', 'code', false), column('Size'), ...more],
  });

test(':visible leaves out hidden records and values, on later pages too', async () => {
  const item = (name, more = '') => `<li${more}><b>${name}</b><i hidden>£0</i> <i>£${name.length}</i>`;
  const list = (hidden) =>
    `<ul>${item('Assam')}${item(hidden, ' style="display: none"')}${item('Sencha')}${item('Pu')}</ul>`;
  const { wrapper, rows, notes } = await imported(
    list('Old'),
    each('tea', '_root', 'li:visible'),
    selector('name', 'Text', 'tea', 'b'),
    selector('price', 'Text', 'tea', 'i:visible'),
  );
  expect([rows.map(Object.values).join(' '), notes]).toEqual(['Assam,£5 Sencha,£6 Pu,£2', []]);
  expect(await rowsIn(wrapper, list('Withdrawn'))).toEqual(rows);
});

test('a table’s chosen columns become slots, and one that is gone is named', async () => {
  const { rows, notes } = await imported(SIZES, sizes(column('Waist')));
  expect([rows, notes]).toEqual([SIZE_ROWS, [expect.stringContaining('no column “Waist”')]]);
});

test('a table may name its header and data rows', async () => {
  const source = '<table><tr><td>Port<td>Day<tr><td>Oban<td>Monday<tr><td>Mull<td>Friday</table>';
  const rowSelectors = { tableHeaderRowSelector: 'tr:nth-of-type(1)', tableDataRowSelector: 'tr:nth-of-type(n+2)' };
  const { rows } = await imported(
    source,
    selector('tides', 'Table', '_root', 'table, .other', { ...rowSelectors, columns: [column('Day')] }),
  );
  expect(rows).toEqual([{ Day: 'Monday' }, { Day: 'Friday' }]);
});

test('an HTML selector keeps its markup, and a grouped one has many values', async () => {
  const source =
    '<div class="about"><p onclick="x()">Soft <b>wool</b>.</p><p>Dry flat.</p></div><ul><li>red<li>blue</ul>';
  const { rows } = await imported(
    source,
    selector('about', 'HTML', '_root', '.about'),
    selector('colours', 'Group', '_root', 'li'),
  );
  expect(rows).toEqual([
    {
      about: expect.stringMatching(/^<p>Soft <(b|strong)>wool<\/\1>\.<\/p>\s*<p>Dry flat\.<\/p>$/),
      colours: ['red', 'blue'],
    },
  ]);
});

const { source, labels, rows } = NESTED['a child list'];
const reviews = (parent) => [
  each('reviews', parent, 'p.review'),
  selector('who', 'Text', 'reviews', 'span'),
  selector('said', 'Text', 'reviews', 'q'),
];

test('a list within a list becomes a child list', async () => {
  const teas = [
    each('tea', '_root', 'li.item, li.featured'),
    selector('name', 'Text', 'tea', 'b'),
    selector('price', 'Text', 'tea', 'i'),
  ];
  expect(await imported(source, ...teas, ...reviews('tea'))).toMatchObject({ rows, notes: [] });
});

test('a list that only holds another gives way to it', async () => {
  expect((await imported(source, each('tea', '_root', 'li'), ...reviews('tea'))).rows).toEqual(
    rows.flatMap(({ reviews }) => reviews),
  );
});

test('lists side by side become the children of their page, or else the second is named', async () => {
  const [page, lists] = [`<h1>Jumper</h1>${SIZES}${source}`, [sizes(), ...reviews('_root')]];
  expect((await imported(page, selector('title', 'Text', '_root', 'h1'), ...lists)).rows).toEqual([
    { title: 'Jumper', sizes: SIZE_ROWS, reviews: rows.flatMap(({ reviews }) => reviews) },
  ]);
  expect(await imported(page, ...lists)).toMatchObject({
    rows: SIZE_ROWS,
    notes: [expect.stringContaining('“reviews” is left out')],
  });
});

test('a child list that the page lacks is named', async () => {
  const { notes } = await imported(
    '<ul><li><b>Assam</b><li><b>Sencha</b></ul>',
    each('tea', '_root', 'li'),
    selector('name', 'Text', 'tea', 'b'),
    ...reviews('tea'),
  );
  expect(notes).toEqual([expect.stringContaining('The list “reviews” is left out')]);
});

test('a child list and HTML come back from an exported sitemap', async () => {
  const wrapper = learn(await parseDocument(source), { name: 'Teas', repeats: true, labels });
  wrapper.slots[0].clean = { type: 'html' };
  const back = await imported(source, ...JSON.parse(exportWrapper(wrapper, 'webscraper').text).selectors);
  expect([back.wrapper.slots[0].clean, back.rows]).toEqual([{ type: 'html' }, await rowsIn(wrapper, source)]);
});
