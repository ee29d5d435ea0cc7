import { describe, expect, test } from 'vitest';
import { accept, extract, parseDocument } from '../../index.ts';
import { card, cards, each, healthOf, labelled, POTS, pathTo, shop, TEAS, valuesOf } from './fixtures/lists.ts';

const statusesOf = (record) => Object.values(record).map(({ status }) => status);

describe('a table', () => {
  const CATCHES = [
    { boat: 'Kittiwake', crabs: '41', lobsters: '12', pots: '60' },
    { boat: 'Morning Star', crabs: '35', lobsters: '9', pots: '55' },
    { boat: 'Guillemot', crabs: '28', lobsters: '14', pots: '48' },
    { boat: 'Two Sisters', crabs: '52', lobsters: '7', pots: '72' },
  ];
  const rows = each(CATCHES, (it) => `<tr>${each(Object.values(it), (text) => `<td>${text}`)}`);
  const table = (more = '', headers = '<th>Boat<th>Crabs<th>Lobsters<th>Pots') =>
    shop(`<table class="catches"><tr>${headers}${rows}${more}</table>`);
  const wrapperFor = async () => labelled(await table(), CATCHES[0]);

  test('keeps its columns in a row where one cell spans two', async () => {
    const page = await table('<tr><td colspan=2>Puffin<td>3<td>20');
    expect(valuesOf(await wrapperFor(), page)).toEqual([...CATCHES, { boat: 'Puffin', lobsters: '3', pots: '20' }]);
  });

  test('keeps a short row whose name only starts as a total does', async () => {
    const page = await table('<tr><td>Total Eclipse<td>31<td>8<td>');
    expect(valuesOf(await wrapperFor(), page)).toEqual([
      ...CATCHES,
      { boat: 'Total Eclipse', crabs: '31', lobsters: '8' },
    ]);
  });

  test.each([
    ['a note across it', '<tr><td colspan=4>Landed before noon'],
    ['its footer', '<tfoot><tr><td>All boats<td>156<td>42<td>235'],
    ['a short, bold row that starts as a total does', '<tr><td><b>Total this week</b><td>160<td>45<td>'],
  ])('has no record for %s', async (_, more) => {
    expect(valuesOf(await wrapperFor(), await table(more))).toEqual(CATCHES);
  });

  test('is read under abbreviated headers', async () => {
    expect(valuesOf(await wrapperFor(), await table('', '<th>Boat<th>Cr.<th>Lob<th>Pts'))).toEqual(CATCHES);
  });

  const SAILINGS = [
    { pier: 'North pier', time: '07:15', to: 'Seal Island' },
    { pier: 'North pier', time: '09:40', to: 'The lighthouse' },
    { pier: 'Old quay', time: '08:05', to: 'Gannet Rock' },
    { pier: 'Old quay', time: '13:30', to: 'Smugglers Cove' },
  ];
  test.each([0, 1])('gives a tall cell to each of its rows, when row %i is labelled', async (at) => {
    const body = each(
      SAILINGS,
      (it, row) => `<tr>${row % 2 ? '' : `<td rowspan=2>${it.pier}`}<td>${it.time}<td>${it.to}`,
    );
    const page = await shop(`<table><tr><th>From<th>Leaves<th>To${body}</table>`);
    const shown = SAILINGS.map(({ pier, ...rest }) => (at ? rest : { pier, ...rest }));
    expect(valuesOf(labelled(page, shown[at]), page)).toEqual(shown);
  });
});

describe('values with no names', () => {
  const WALKS = [
    { walk: 'Cliff top circuit', guide: 'Marram Outdoor Club', start: 'Staithes', fee: '£12' },
    { walk: 'Fossil hunt', guide: 'Shale and Shingle', start: 'Runswick', fee: '£8' },
    { walk: 'Dunes at dusk', guide: 'Curlew Nature Trust', start: 'Saltburn', fee: '£15' },
    { walk: 'Harbour history', guide: 'Old Town Society', start: 'Whitby', fee: '£6' },
    { walk: 'Rock pools', guide: 'Low Water Guides', start: 'Filey', fee: '£9' },
  ];
  const spans = (...texts) => each(texts, (text) => `<span>${text}</span>`);
  const usual = ({ guide, start, fee }) => spans(guide, start, fee);
  const walks = (print, items = WALKS) =>
    shop(
      `<ul class="walks">${each(items, (it, at) => `<li><h2>${it.walk}</h2><div>${print(it, at)}</div></li>`)}</ul>`,
    );
  const wrapperFor = async () => labelled(await walks(usual), WALKS[0]);

  test('are withheld where an unmarked badge could be one of them', async () => {
    const page = await walks((it, at) => (at === 2 ? spans('Nearly sold out') : '') + usual(it));
    expect(statusesOf(extract(await wrapperFor(), page).records[2])).toEqual([
      'ok',
      'uncertain',
      'uncertain',
      'repaired',
    ]);
  });

  test('are followed past a badge', async () => {
    const page = await walks((it, at) => (at === 2 ? '<span class="flag">New</span>' : '') + usual(it));
    expect(valuesOf(await wrapperFor(), page)).toEqual(WALKS);
    expect(statusesOf(extract(await wrapperFor(), page).records[2])).toEqual([
      'ok',
      'repaired',
      'repaired',
      'repaired',
    ]);
  });

  test.each(['guide', 'start'])('do not shift in a record with no %s', async (absent) => {
    const { [absent]: _, walk, ...rest } = WALKS[2];
    const page = await walks((it, at) => (at === 2 ? spans(...Object.values(rest)) : usual(it)));
    const record = valuesOf(await wrapperFor(), page)[2];
    expect({ walk, ...rest }).toMatchObject(record);
    expect(record.fee).toBe(rest.fee);
  });

  const swapped = ({ guide, start, fee }) => spans(start, guide, fee);
  test('are followed when the labelled records swap them', async () => {
    expect(valuesOf(await wrapperFor(), await walks(swapped))).toEqual(WALKS);
  });

  test('are withheld when other records have them the other way round', async () => {
    const others = WALKS.map((it, at) => ({ ...it, walk: POTS[at].name }));
    expect(healthOf(await wrapperFor(), await walks(swapped, others))).toMatchObject({
      guide: 'uncertain',
      start: 'uncertain',
    });
  });

  test('are read from the old layout after a repair has moved them along', async () => {
    const page = await walks((it) => spans('On foot') + usual(it));
    const choices = ['guide', 'start', 'fee'].map((slot) => ({ slot, path: pathTo(page, WALKS[0][slot]) }));
    const accepted = accept(await wrapperFor(), page, choices);
    expect(valuesOf(accepted, page)).toEqual(WALKS);
    expect(valuesOf(accepted, await walks(usual))).toEqual(WALKS);
  });
});

describe('cards', async () => {
  const wrapper = labelled(await shop(cards(TEAS)), TEAS[0]);
  const among = (extra) => shop(`<div class="results">${extra}${each(POTS, (item) => card(item))}</div>`);
  const PATTERN = { name: '{{name}}', price: '{{price}}' };

  test('include a single one with another class', async () => {
    expect(valuesOf(wrapper, await among(card(TEAS[1], 'card-of-the-week')))).toEqual([TEAS[1], ...POTS]);
  });

  test('leave out a hidden pattern and hidden copies, and keep other hidden ones', async () => {
    const hidden = (item) => card(item).replace('<div', '<div hidden');
    expect(valuesOf(wrapper, await among(each([PATTERN, TEAS[0], ...POTS], hidden)))).toEqual([TEAS[0], ...POTS]);
  });

  test('withhold a placeholder that is shown', async () => {
    const [{ name }] = extract(wrapper, await among(card(PATTERN))).records;
    expect([name.status, name.cause]).toEqual(['uncertain', expect.stringContaining('placeholder')]);
  });

  test('are none when the only one says so', async () => {
    const page = await shop('<div class="results"><div class="card"><h3>No teas match your filters</h3></div></div>');
    expect(extract(wrapper, page)).toMatchObject({ list: { status: 'ok' }, records: [] });
  });

  test.each([
    ['<del>$9.00</del> <ins>$7.00</ins>', '$7.00'],
    ['<span class="old">$9.00</span> $7.00', '$7.00'],
    ['<s>$9.00</s> <b>$7.00</b> <b>$6.00</b>', undefined],
  ])('do not give the former price in %s', async (price, charged) => {
    const [first] = valuesOf(wrapper, await among(card({ name: 'Tin caddy', price })));
    expect(first).toEqual({ name: 'Tin caddy', price: charged });
  });
});

test('in XML, a number under an unrelated name is not taken for the slot', async () => {
  const stock = (tag, items) =>
    parseDocument(
      `<stock>${each(items, (it) => `<tin><name>${it.name}</name><${tag}>${it.price.slice(1)}</${tag}></tin>`)}</stock>`,
      { type: 'xml' },
    );
  const wrapper = labelled(await stock('price', TEAS), { name: TEAS[0].name, price: '12.50' });
  expect(healthOf(wrapper, await stock('grams', POTS)).price).toBe('uncertain');
  expect(healthOf(wrapper, await stock('unitPrice', POTS)).price).toBe('repaired');
});

test('reads records that a stray element has wrapped', async () => {
  const item = ({ name, price }) => `<li><b>${name}</b> <i>${price}</i></li>`;
  const [{ name, price }] = TEAS;
  const wrapper = labelled(await shop(`<ol>${each(TEAS, item)}</ol>`), { name, price });
  const page = await shop(`<ol>${each(POTS.slice(0, 3), item)}<font>${each(POTS.slice(3), item)}</font></ol>`);
  expect(valuesOf(wrapper, page)).toEqual(POTS.map(({ name, price }) => ({ name, price })));
});

test('reports records of another build', async () => {
  const [{ name, price }] = TEAS;
  const wrapper = labelled(await shop(cards(TEAS)), { name, price });
  const other = ({ name, price }) => `<div class="card"><p>${name}, now in stock at ${price}</p></div>`;
  const statusesWith = async (others) => {
    const page = await shop(`<div class="results">${each(TEAS, (item) => card(item))}${each(others, other)}</div>`);
    const { records, list } = extract(wrapper, page);
    return [...records.map((record) => record.name), ...list.skipped].map(({ status }) => status);
  };
  expect(await statusesWith(POTS.slice(0, 1))).toEqual([...TEAS.map(() => 'ok'), 'uncertain']);
  expect(await statusesWith(POTS.slice(0, 2))).toEqual([...TEAS.map(() => 'ok'), 'uncertain', 'uncertain']);
});

describe('like siblings', () => {
  const list = (rows) =>
    shop(
      `<div class="all">${each(rows, ([name, ...facts]) => `<article><h3>${name}</h3><ul>${each(facts, (fact) => `<li class="fact">${fact}</li>`)}</ul><ul><li>Save</li></ul></article>`)}</div>`,
    );

  test('are told by their units when one is absent', async () => {
    const flats = [
      ['Mill Lane', '2 rooms', '49 m²', 'Floor 5'],
      ['High Street', '3 rooms', '62 m²', 'Floor 3'],
      ['Canal Side', '4 rooms', '67 m²', 'Floor 4'],
      ['Park Row', '1 rooms', '44 m²', 'Floor 2'],
    ];
    const wrapper = labelled(await list(flats), { name: 'Mill Lane', rooms: '2 rooms', area: '49 m²' });
    const rows = valuesOf(wrapper, await list([...flats, ['Old Forge', '68 m²', 'Floor 1']]));
    expect(rows.at(-1)).toEqual({ name: 'Old Forge', area: '68 m²' });
  });

  test('do not give a badge that is built like the value', async () => {
    const goods = [
      ['Blanket', 'Moor Mills'],
      ['Basket', 'Best seller', 'Willow Works'],
      ['Vase', 'Kiln House'],
      ['Shelf', 'Plank and Peg'],
      ['Clock', 'Best seller', 'Tick Brothers'],
    ];
    const page = await list(goods);
    const makers = valuesOf(labelled(page, { name: 'Blanket', maker: 'Moor Mills' }), page).map(({ maker }) => maker);
    expect(makers.filter(Boolean)).toEqual(['Moor Mills', 'Kiln House', 'Plank and Peg']);
  });

  test('are not counted past a badge, though the records differ in how many they have', async () => {
    const jobs = [
      ['Welder', 'Ashby Steel', 'Leeds', '£31,000'],
      ['Baker', 'Crust and Co', 'York', '£24,000'],
      ['Driver', 'Quick Freight', 'Hull', '£28,500'],
    ];
    const wrapper = labelled(await list(jobs), { name: 'Welder', firm: 'Ashby Steel', town: 'Leeds' });
    const later = [
      ...jobs,
      ['Joiner', 'Oak Works', 'Bath'],
      ['Nurse', 'Elm House', 'Ely'],
      ['Porter', 'Grand Hotel', 'Rye'],
      ['Roofer', 'Slate Brothers', 'Wells'],
      ['Cook', 'Featured', 'The Anchor', 'Deal', '£26,000'],
    ];
    const rows = valuesOf(wrapper, await list(later));
    expect(rows.slice(0, -1)).toEqual(later.slice(0, -1).map(([name, firm, town]) => ({ name, firm, town })));
    expect(Object.values(rows.at(-1))).not.toContain('Featured');
  });
});

test('a review with no text does not take that of its reply', async () => {
  const review = (name, rest) => `<div class="review"><b class="author">${name}</b>${rest}</div>`;
  const said = (text) => `<p class="body">${text}</p>`;
  const reviews = (...all) => shop(`<section class="reviews">${all.join('')}</section>`);
  const full = [
    review('Ann Lee', said('A warm light.')),
    review('Bo Ray', said('It came late.')),
    review('Cy Holm', said('Good value.')),
  ];
  const wrapper = labelled(await reviews(...full), { author: 'Ann Lee', body: 'A warm light.' });
  const answered = review('Di Firth', `<div class="reply"><b class="author">The shop</b>${said('Thank you.')}</div>`);
  for (const page of [await reviews(answered), await reviews(...full, answered)])
    expect(valuesOf(wrapper, page).at(-1)).toEqual({ author: 'Di Firth' });
});

test.each([
  [
    'most records have one',
    [['vegan', 'winter'], ['summer'], ['fish'], ['quick'], ['rich', 'autumn'], ['cold'], ['mild']],
  ],
  ['their number varies', [['vegan', 'winter'], ['summer'], ['fish', 'winter', 'rich'], ['quick']]],
])('the first of a record’s tags is given on the labelled page, where %s', async (_, tags) => {
  const soup = (own, at) =>
    `<li><h2>Soup ${'ABCDEFG'[at]}</h2>${each(own, (tag) => `<span class="tag">${tag}</span> `)}`;
  const page = await shop(`<ul class="soups">${tags.map(soup).join('')}</ul>`);
  const wrapper = await labelled(page, { name: 'Soup A', tag: 'vegan' });
  expect(valuesOf(wrapper, page).map(({ tag }) => tag)).toEqual(tags.map(([first]) => first));
});
