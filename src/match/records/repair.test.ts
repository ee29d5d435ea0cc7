import { describe, expect, test } from 'vitest';
import { accept, extract, parseDocument, reject, select } from '../../index.ts';
import { KEPT } from '../../wrapper/index.ts';
import { card, cards, each, healthOf, labelled, POTS, pathTo, shop, TEAS, valuesOf } from './fixtures/lists.ts';

const classic = await shop(cards(TEAS));
const wrapper = labelled(classic, TEAS[0]);
const HEALTHY = { list: 'ok', name: 'ok', price: 'ok', rating: 'ok' };

const tiles = (items) =>
  `<section class="shelf">${each(items, ({ name, price, rating }) => `<article class="tile"><p>In stock</p><h2 class="tile-name"><a href="/x">${name}</a></h2><div><strong>${price}</strong>${rating ? `<em>${rating}</em>` : ''}</div></article>`)}</section>`;
const table = (headers, rows) =>
  `<table class="list"><tr>${each(headers, (text) => `<th>${text}</th>`)}</tr>${each(rows, (cells) => `<tr>${each(cells, (text = '') => `<td>${text}</td>`)}</tr>`)}</table>`;

describe('a changed list', () => {
  test('comes back with one corrected selector when the cards’ class is renamed', async () => {
    const page = await shop(cards(POTS, 'product-box'));
    expect(valuesOf(wrapper, page)).toEqual(POTS);
    const { status, candidates } = extract(wrapper, page).list;
    expect(status).toBe('repaired');
    expect(select(page, candidates[0].xpath)).toHaveLength(POTS.length);
    expect(candidates[0].reasons).not.toEqual([]);
    expect(candidates[0].score).toBeCloseTo(0.3 * candidates[0].p + 0.7 * candidates[0].t, 3);
  });

  test.each([
    ['tiles', tiles],
    [
      'a table',
      (items) =>
        table(
          ['Price', 'Product', 'Rating'],
          items.map((it) => [it.price, `<a href="/x">${it.name}</a>`, it.rating]),
        ),
    ],
    [
      'a dt and its dd',
      (items) =>
        `<dl>${each(items, ({ name, price, rating }) => `<dt><a href="/x">${name}</a></dt><dd><b>${price}</b> ${rating ? `<i>${rating}</i>` : ''}</dd>`)}</dl>`,
    ],
  ])('is found as %s, and once accepted both layouts are healthy', async (_, layout) => {
    const page = await shop(layout(POTS));
    expect(valuesOf(wrapper, page)).toEqual(POTS);
    const accepted = accept(wrapper, page);
    expect(healthOf(accepted, page)).toEqual(HEALTHY);
    expect(healthOf(accepted, classic)).toEqual(HEALTHY);
    expect(valuesOf(accepted, await shop(layout(TEAS)), { strategy: 'strict' })).toEqual(TEAS);
    expect(valuesOf(accepted, classic)).toEqual(TEAS);
  });

  test('is withheld when it has grown out of all proportion and another list fits too', async () => {
    const archive = Array.from({ length: 90 }, (_, at) => ({
      ...TEAS[at % 6],
      name: `${POTS[at % 5].name} lot ${at.toString(26)}`,
    }));
    const page = await shop(`${tiles(POTS)}<div class="archive">${each(archive, (item) => card(item, 'lot'))}</div>`);
    const { list, records } = extract(wrapper, page);
    expect([list.status, list.candidates.length, records]).toEqual(['uncertain', 2, []]);
  });

  test.each([1, 2])('of %i is not taken for the part of the page that holds it', async (count) => {
    const page = await parseDocument(
      `<div><div>New look, same teas</div><div>${tiles(POTS.slice(0, count))}</div><div>Returns within thirty days</div></div>`,
    );
    const [{ xpath }] = extract(wrapper, page).list.candidates;
    expect(select(page, xpath).map(({ localName }) => localName)).toEqual(Array(count).fill('article'));
  });

  test('keeps every record when only some are renamed', async () => {
    const page = await shop(
      `<div class="results">${each(POTS, (pot, at) => card(pot, at < 2 ? 'card' : 'card-new'))}</div>`,
    );
    expect(valuesOf(wrapper, page)).toEqual(POTS);
  });

  test('has a broken slot when it empties across the list, and takes no neighbour for it', async () => {
    const page = await shop(
      cards(POTS).replace(/<span class="price">.*?<\/span>/g, '<span class="origin">Made in Japan</span>'),
    );
    expect(healthOf(wrapper, page)).toEqual({ ...HEALTHY, price: 'missing' });
    expect(valuesOf(wrapper, page)).toEqual(POTS.map(({ price, ...rest }) => rest));
  });

  test('takes the new price of a record that shows the old one too', async () => {
    const page = await shop(
      cards(POTS).replace('<span class="price">', '<del><span class="price">$99.00</span></del>$&'),
    );
    expect(valuesOf(wrapper, page)).toEqual(POTS);
  });

  test('takes the price being charged, and not a struck one that has the old class', async () => {
    const sale = (price) => `<del><span class="price">$99.00</span></del><span class="now">${price}</span>`;
    const page = await shop(cards(POTS).replace(/<span class="price">(.*?)<\/span>/g, (_, price) => sale(price)));
    expect(valuesOf(wrapper, page)).toEqual(POTS);
  });
});

describe('columns', () => {
  const PEOPLE = ['Morgan Ellis', 'Taylor James', 'Jordan Riley', 'Casey Blake', 'Harper Quinn'].map((name) =>
    name.split(' '),
  );
  const OTHERS = ['Robin Avery', 'Logan Parker', 'Drew Sawyer', 'Jamie Reese'].map((name) => name.split(' '));
  const named = (people) => people.map(([given, family]) => ({ given, family }));

  test('that look alike are followed by their headers when swapped, before and after accepting', async () => {
    const before = await shop(table(['First name', 'Last name'], PEOPLE));
    const after = await shop(
      table(
        ['Last name', 'First name'],
        OTHERS.map((names) => names.toReversed()),
      ),
    );
    const people = labelled(before, named(PEOPLE)[0]);
    expect(healthOf(people, after)).toEqual({ list: 'ok', given: 'repaired', family: 'repaired' });
    expect(valuesOf(people, after)).toEqual(named(OTHERS));
    const accepted = accept(people, after);
    expect(healthOf(accepted, after)).toEqual({ list: 'ok', given: 'ok', family: 'ok' });
    expect(valuesOf(accepted, after)).toEqual(named(OTHERS));
    expect(valuesOf(accepted, before)).toEqual(named(PEOPLE));
  });

  test('that look alike are followed when another is inserted', async () => {
    const people = labelled(await shop(table(['First name', 'Last name'], PEOPLE)), named(PEOPLE)[0]);
    const towns = ['Leeds', 'Dover', 'Exeter', 'Durham'];
    const after = await shop(
      table(
        ['First name', 'Town', 'Last name'],
        OTHERS.map(([a, b], at) => [a, towns[at], b]),
      ),
    );
    expect(valuesOf(people, after)).toEqual(named(OTHERS));
    const without = await shop(
      table(
        ['First name', 'Town'],
        OTHERS.map(([given], at) => [given, towns[at]]),
      ),
    );
    expect(valuesOf(people, without)).toEqual(OTHERS.map(([given]) => ({ given })));
  });

  test('with no headers are followed by their values', async () => {
    const rows = labelled(
      await shop(
        table(
          [],
          TEAS.map(({ name, price, rating }) => [name, price, rating]),
        ),
      ),
      TEAS[0],
    );
    expect(
      valuesOf(
        rows,
        await shop(
          table(
            [],
            POTS.map(({ name, price, rating }) => [price, rating, name]),
          ),
        ),
      ),
    ).toEqual(POTS);
  });

  test('withhold a value that is out of keeping with the rest', async () => {
    const page = await shop(cards(POTS.with(2, { ...POTS[2], price: 'Ask in store' })));
    const { records, list } = extract(wrapper, page);
    expect(records[2].price).toMatchObject({
      status: 'uncertain',
      value: null,
      raw: 'Ask in store',
      cause: expect.stringContaining('prices'),
    });
    expect(records[3].price.value).toBe(POTS[3].price);
    expect(list.slots.price.status).toBe('ok');
  });

  test('do not shift in a row that lacks a cell', async () => {
    const layout = (rows) => shop(table(['Tea', 'Rating', 'Price'], rows));
    const rows = labelled(await layout(TEAS.map(({ name, price, rating }) => [name, rating, price])), TEAS[0]);
    const page = await layout(POTS.map(({ name, price, rating }) => (rating ? [name, rating, price] : [name, price])));
    expect(valuesOf(rows, page)[1]).toEqual(POTS[1]);
  });
});

describe('a page without the list', () => {
  test.each(['<div class="results"></div>', '<p>No results for “samovar”.</p>'])(
    '%s is an empty list, and not the menu',
    async (main) => {
      expect(extract(wrapper, await shop(main))).toMatchObject({
        page: 'expected',
        list: { status: 'ok' },
        records: [],
      });
    },
  );

  test('does not pass off suggestions as results', async () => {
    const page = await shop(
      `<p>No results for “samovar”.</p><h2>You may like</h2><div class="ideas">${each(POTS, (pot) => card(pot))}</div>`,
    );
    expect(extract(wrapper, page).records).toEqual([]);
  });

  test('is broken when other content has taken its place', async () => {
    const page = await shop(`<p>${'We are moving our catalogue to a new home, and will be back soon. '.repeat(5)}</p>`);
    expect(extract(wrapper, page)).toMatchObject({ list: { status: 'missing' }, records: [] });
  });

  test.each([
    () => shop('<h2>Sign in</h2><form><input name="user"><input type="password"></form>'),
    () => parseDocument('<title>502 Bad Gateway</title><h1>502 Bad Gateway</h1>'),
  ])('is of another kind when it is a wall or an error', async (open) => {
    expect(extract(wrapper, await open())).toMatchObject({ page: 'other', list: { status: 'missing' }, records: [] });
  });
});

describe('decisions', async () => {
  const page = await shop(tiles(POTS));

  test('a rejected list is not proposed again', () => {
    const [{ path }] = extract(wrapper, page).list.candidates;
    const { records, list } = extract(reject(wrapper, page, [{ path }]), page);
    expect(records).toEqual([]);
    expect(list.candidates.map((candidate) => candidate.path)).not.toContain(path);
  });

  test('a rejected column is not proposed again, on any page of the layout', async () => {
    const [{ path }] = extract(wrapper, page).list.slots.price.candidates;
    const rejected = reject(wrapper, page, [{ slot: 'price', path }]);
    expect(valuesOf(rejected, await shop(tiles(TEAS)))).toEqual(TEAS.map(({ price, ...rest }) => rest));
  });

  test('an accepted column gets the proposed selector, and brings its records', () => {
    const [{ path, xpath }] = extract(wrapper, page).list.slots.price.candidates;
    const accepted = accept(wrapper, page, [{ slot: 'price', path }]);
    expect(accepted.slots[1].locators[0].xpath).toBe(xpath);
    expect(healthOf(accepted, page)).toMatchObject({ list: 'ok', price: 'ok', name: 'repaired' });
  });

  test('a column may be picked by hand', () => {
    const accepted = accept(wrapper, page, [{ slot: 'rating', path: pathTo(page, 'In stock') }]);
    expect(valuesOf(accepted, page)).toEqual(POTS.map((pot) => ({ ...pot, rating: 'In stock' })));
  });

  test('rejecting a record of a healthy list leaves it out', () => {
    const rejected = reject(wrapper, classic, [{ path: pathTo(classic, TEAS[1].name) }]);
    expect(valuesOf(rejected, classic)).toEqual(TEAS.toSpliced(1, 1));
  });

  test('a wrapper stops growing', async () => {
    const sizes = [];
    let current = wrapper;
    for (const letter of 'abcdefghijklmnop') {
      const renamed = await shop(tiles(POTS).replaceAll('tile', `${letter}oxy`).replace('shelf', `${letter}ack`));
      current = accept(current, renamed, [{ slot: 'name', path: pathTo(renamed, POTS[0].name) }]);
      sizes.push(JSON.stringify(current).length);
    }
    expect(current.list.locators.length).toBeLessThanOrEqual(KEPT.locators);
    expect(sizes.at(-1)).toBeLessThan(1.05 * sizes[8]);
  });
});

test('strict repairs nothing, and flexipy goes by paths and rules', async () => {
  const page = await shop(cards(POTS, 'product-box'));
  expect(extract(wrapper, page, { strategy: 'strict' })).toMatchObject({ list: { status: 'missing' }, records: [] });
  expect(valuesOf(wrapper, page, { strategy: 'flexipy' })).toEqual(POTS);
  expect(healthOf(wrapper, await shop(cards(POTS)), { strategy: 'flexipy' })).toEqual(HEALTHY);
  expect(valuesOf(wrapper, await shop(tiles(POTS)), { strategy: 'flexipy' })).toEqual(POTS);
  expect(valuesOf(wrapper, await shop('<div class="results"></div>'), { strategy: 'flexipy' })).toEqual([]);
});
