import { describe, expect, test } from 'vitest';
import { finish } from '../common/task.ts';
import { extract, InputError, learn, NEXT_SLOT, select } from '../index.ts';
import {
  card,
  cards,
  clicks,
  each,
  labelled,
  POTS,
  pathTo,
  shop,
  TEAS,
  valuesOf,
} from '../match/records/fixtures/lists.ts';
import { findOne } from '../page/path.ts';
import { suggestRecords } from './suggest-records.ts';

const [FIRST, SECOND] = TEAS as [(typeof TEAS)[0], (typeof TEAS)[0]];
const inPairs = (items) => items.flatMap((_, at) => (at % 2 ? [] : [items.slice(at, at + 2)]));

const LAYOUTS = {
  cards: (items) => cards(items),
  'cards with no classes': (items) =>
    `<ul>${each(items, ({ name, price, rating }) => `<li><b>${name}</b> ${rating ? `<span>${rating}</span>` : ''} <span>${price}</span></li>`)}</ul>`,
  'two rows for each record': (items) =>
    `<table>${each(items, ({ name, price, rating = '' }) => `<tr><td colspan="2"><a href="#">${name}</a></td></tr><tr><td>${rating}</td><td>${price}</td></tr>`)}</table>`,
  'a dt and its dds': (items) =>
    `<dl>${each(items, ({ name, price, rating }) => `<dt>${name}</dt>${rating ? `<dd class="rating">${rating}</dd>` : ''}<dd class="price">${price}</dd>`)}</dl>`,
  'a table with a header row': (items) =>
    `<table><tr><td><b>Tea</b></td><td><b>Rating</b></td><td><b>Price</b></td></tr>
    ${each(items, ({ name, price, rating = '' }) => `<tr><td>${name}</td><td>${rating}</td><td>${price}</td></tr>`)}</table>`,
  'adverts and a box among the cards': (items) =>
    `<div class="results">${each(items, (item, at) => card(item) + ([card({ name: 'Cheap flights today', price: '$99.00' }, 'card sponsored'), '', '<div class="see-also"><h3><a href="/guide">See also: brewing guide</a></h3></div>'][at] ?? ''))}</div>`,
  'grid rows': (items) => each(inPairs(items), (pair) => `<div class="row">${each(pair, (item) => card(item))}</div>`),
  'date headings': (items) =>
    each(
      [items.slice(0, 1), items.slice(1, 4), items.slice(4)],
      (day, at) => `<section><h2>${at + 3} May 2024</h2>${cards(day)}</section>`,
    ),
  'captions in each card': (items) =>
    each(
      items,
      ({ name, price, rating }) =>
        `<article><h2>${name}</h2><dl>${rating ? `<dt>Rating</dt><dd>${rating}</dd>` : ''}<dt>Price</dt><dd>${price}</dd></dl></article>`,
    ),
};

describe.each(Object.entries(LAYOUTS))('%s', (_, layout) => {
  test.each([
    ['one record', [FIRST]],
    ['two records', [FIRST, SECOND]],
    ['a later record', [TEAS[4]]],
  ])('labelled on %s gives every record, with no column shifted', async (_, records) => {
    const page = await shop(layout(TEAS));
    const wrapper = labelled(page, ...records);
    expect(valuesOf(wrapper, page)).toEqual(TEAS);
    expect(valuesOf(wrapper, await shop(layout(POTS)))).toEqual(POTS);
    expect(select(page, wrapper.list.locators[0].xpath)).toHaveLength(TEAS.length);
  });

  test.each(['name', 'price'])('a first click on the %s offers the records', async (slot) => {
    const page = await shop(layout(TEAS));
    const offered = finish(suggestRecords(page, findOne(page, pathTo(page, SECOND[slot]))));
    const texts = offered.map((nodes) => page.text.slice(nodes[0].textStart, nodes.at(-1).textEnd));
    expect(texts).toEqual(TEAS.map(({ name }) => expect.stringContaining(name)));
  });
});

test('selectors name what they select', async () => {
  const { list, slots } = labelled(await shop(LAYOUTS['captions in each card'](TEAS)), FIRST);
  expect(list.locators[0].xpath).toBe('//main/article');
  expect(slots.map(({ locators }) => locators[0].xpath)).toEqual([
    './h2',
    ".//dt[normalize-space()='Price']/following-sibling::dd[1]",
    ".//dt[normalize-space()='Rating']/following-sibling::dd[1]",
  ]);
});

test('a heading is in no list', async () => {
  const page = await shop(cards(TEAS));
  expect(finish(suggestRecords(page, findOne(page, '//h1')))).toEqual([]);
});

test('a label outside every record is repeated on each', async () => {
  const page = await shop(cards(TEAS));
  const wrapper = labelled(page, { shelf: 'Loose leaf', ...FIRST });
  expect(valuesOf(wrapper, page)).toEqual(TEAS.map((tea) => ({ shelf: 'Loose leaf', ...tea })));
});

test('a heading is the page’s even when it has a record’s number', async () => {
  const page = await shop(cards(TEAS));
  const labels = [{ shelf: 'Loose leaf', ...FIRST }, SECOND].flatMap((values, record) =>
    clicks(page, values).map((label) => ({ ...label, record })),
  );
  expect(valuesOf(learn(page, { name: 'list', repeats: true, labels }), page)).toEqual(
    TEAS.map((tea) => ({ shelf: 'Loose leaf', ...tea })),
  );
});

test('a label between two known records makes them run on', async () => {
  const page = await shop(each(TEAS, ({ name }, at) => `<h2>${name}</h2>${at === 1 ? '<p>New this week</p>' : ''}`));
  const wrapper = learn(
    page,
    { name: 'list', labels: clicks(page, { note: 'New this week' }) },
    labelled(page, { name: FIRST.name }),
  );
  expect(valuesOf(wrapper, page)).toEqual(
    TEAS.map(({ name }, at) => ({ name, ...(at === 1 && { note: 'New this week' }) })),
  );
});

test('slots may be labelled in different records', async () => {
  const page = await shop(cards(TEAS));
  expect(valuesOf(labelled(page, { name: FIRST.name }, { price: SECOND.price, rating: SECOND.rating }), page)).toEqual(
    TEAS,
  );
});

test.each([
  [
    'by what marks it',
    (item) => card(item).replace('</div>', '<p class="sold-out">Gone</p></div>'),
    POTS.toSpliced(3, 1),
  ],
  ['by its text, when nothing marks it', card, POTS],
])('an excluded record is left out %s', async (_, odd, elsewhere) => {
  const layout = (items) =>
    `<div class="results">${each(items, (item, at) => (at === 3 ? odd(item) : card(item)))}</div>`;
  const page = await shop(layout(TEAS));
  const spec = { name: 'list', repeats: true, labels: clicks(page, FIRST), exclude: [pathTo(page, TEAS[3].name)] };
  const wrapper = learn(page, spec);
  expect(valuesOf(wrapper, page)).toEqual(TEAS.toSpliced(3, 1));
  expect(valuesOf(wrapper, await shop(layout(POTS)))).toEqual(elsewhere);
});

test('a slot may have many values in each record', async () => {
  const notes = [['smoky', 'strong'], ['floral'], [], ['sweet', 'light', 'green'], ['spiced', 'warm'], ['rich']];
  const page = await shop(
    each(TEAS, (tea, at) =>
      card(tea).replace('</div>', `<ul class="notes">${each(notes[at], (note) => `<li>${note}</li>`)}</ul></div>`),
    ),
  );
  const labels = [...clicks(page, { name: FIRST.name }), { slot: 'notes', xpath: pathTo(page, 'strong'), many: true }];
  const { records } = extract(learn(page, { name: 'list', repeats: true, labels }), page);
  expect(records.map((record) => record.notes.value ?? [])).toEqual(notes);
  expect(finish(suggestRecords(page, findOne(page, pathTo(page, 'strong'))))).toHaveLength(TEAS.length);
});

test('two ranges of one text are two slots', async () => {
  const line = ({ price }, at) => `${at === 2 ? '' : `Code: T-10${at} `}Price: ${price}`;
  const page = await shop(
    each(TEAS, (tea, at) => `<div class="card"><h3>${tea.name}</h3><p>${line(tea, at)}</p></div>`),
  );
  const xpath = pathTo(page, line(FIRST, 0));
  const labels = [
    { slot: 'code', xpath, range: [6, 11] },
    { slot: 'price', xpath, range: [19, 25] },
  ];
  expect(valuesOf(learn(page, { name: 'list', repeats: true, labels }), page)).toEqual(
    TEAS.map(({ price }, at) => ({ price, ...(at !== 2 && { code: `T-10${at}` }) })),
  );
});

test('a list gains a column, a page-level slot and a Next link', async () => {
  const page = await shop(`${cards(TEAS)}<a class="next" href="/2">Next</a>`);
  const known = labelled(page, { name: FIRST.name, rating: FIRST.rating });
  const labels = clicks(page, { price: TEAS[3].price, shelf: 'Loose leaf', [NEXT_SLOT]: 'Next' });
  const wrapper = learn(page, { name: 'list', labels }, known);
  expect(wrapper.list.locators).toEqual(known.list.locators);
  expect(valuesOf(wrapper, page)).toEqual(TEAS.map((tea) => ({ ...tea, shelf: 'Loose leaf' })));
  expect(extract(wrapper, page).next).toMatchObject({ status: 'ok', value: 'Next' });
});

test('a list labelled on a page with one result reads a page with many', async () => {
  expect(valuesOf(labelled(await shop(cards([FIRST])), FIRST), await shop(cards(POTS)))).toEqual(POTS);
});

test('a list needs a label in a record', async () => {
  const page = await shop(cards(TEAS));
  const labels = [{ slot: 'shelf', xpath: '//h1', scope: 'page' }];
  expect(() => learn(page, { name: 'list', repeats: true, labels })).toThrow(InputError);
});
