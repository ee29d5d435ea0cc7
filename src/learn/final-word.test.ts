import { describe, expect, test } from 'vitest';
import { accept, extract, learn, parseDocument, reject, reviewOf } from '../index.ts';
import { frame } from '../match/fixtures/shop.ts';
import { cards, clicks, each, labelled, POTS, pathTo, shop, TEAS, valuesOf } from '../match/records/fixtures/lists.ts';

const product = (name, offer, below = '') =>
  parseDocument(
    frame(
      name,
      `<div class="product"><h1>${name}</h1><div class="offer">${offer}</div><p class="blurb">A pan for every day, made to last.</p>${below}</div>`,
    ),
  );
const priceOf = (wrapper, page) => extract(wrapper, page).records[0].price;
const choice = (page, text, slot = 'price') => [{ slot, path: pathTo(page, text) }];
const price = (amount) => `<span class="price">${amount}</span>`;

describe('one record', async () => {
  const first = await product('Skillet', price('$48.00'));
  const wrapper = learn(first, { name: 'shop', labels: clicks(first, { name: 'Skillet', price: '$48.00' }) });
  const withMember = (name, member, real) =>
    product(
      name,
      `<div class="club"><b class="amount">${member}</b></div><div class="all"><i class="cost">${real}</i></div>`,
    );

  test('a pick wins over the member price that was accepted before it, on every product', async () => {
    const page = await withMember('Stock pot', '$99.00', '$120.00');
    const mistaken = accept(wrapper, page, choice(page, '$99.00'));
    expect(priceOf(mistaken, page).value).toBe('$99.00');
    const mended = accept(mistaken, page, choice(page, '$120.00'));
    expect(priceOf(mended, page)).toMatchObject({ status: 'ok', value: '$120.00' });
    expect(priceOf(mended, await withMember('Wok', '$25.00', '$29.00'))).toMatchObject({
      status: 'ok',
      value: '$29.00',
    });
    expect(priceOf(mended, first)).toMatchObject({ status: 'ok', value: '$48.00' });
  });

  test('a pick still wins when the value that it passed over is later labelled on a page of its own', async () => {
    const both = await withMember('Stock pot', '$99.00', '$120.00');
    const clubOnly = await product('Ladle', '<div class="club"><b class="amount">$14.00</b></div>');
    const taught = accept(accept(wrapper, both, choice(both, '$120.00')), clubOnly, choice(clubOnly, '$14.00'));
    expect(priceOf(taught, clubOnly).value).toBe('$14.00');
    expect(priceOf(taught, await withMember('Wok', '$25.00', '$29.00')).value).toBe('$29.00');
  });

  test('a value that is ok can be marked wrong', async () => {
    const page = await withMember('Stock pot', '$99.00', '$120.00');
    const marked = reject(accept(wrapper, page, choice(page, '$99.00')), page, choice(page, '$99.00'));
    expect(priceOf(marked, page).value).not.toBe('$99.00');
    expect(priceOf(marked, await withMember('Wok', '$25.00', '$29.00')).value).not.toBe('$25.00');
  });

  test('rejecting an add-on’s price on a sold-out page leaves the price of a product in stock', async () => {
    const addOn = `<div class="extras">Add a lid ${price('$9.00')}</div>`;
    const soldOut = await product('Stock pot', '<em>Sold out</em>', addOn);
    expect(priceOf(wrapper, soldOut).value).toBeNull();
    const decided = reject(wrapper, soldOut, choice(soldOut, '$9.00'));
    expect(priceOf(decided, soldOut).candidates.map(({ raw }) => raw)).not.toContain('$9.00');
    for (const below of ['', addOn])
      expect(priceOf(decided, await product('Wok', price('$29.00'), below))).toMatchObject({
        status: 'ok',
        value: '$29.00',
      });
  });

  test('rejecting a member price does not reject its amount', async () => {
    const page = await withMember('Stock pot', '$99.00', '$120.00');
    const decided = accept(reject(wrapper, page, choice(page, '$99.00')), page, choice(page, '$120.00'));
    expect(priceOf(decided, await withMember('Stock pot', '$85.00', '$99.00'))).toMatchObject({
      status: 'ok',
      value: '$99.00',
    });
  });

  test.each([price('Price on request'), '<em>Price on request</em>'])(
    'the known non-value %s is not drift',
    async (offer) => {
      const extraction = extract(withNonValue(wrapper), await product('Range', offer));
      expect(extraction.records[0].price).toMatchObject({ status: 'missing', value: null, isNonValue: true });
      expect(reviewOf(wrapper, { source: 'page', extraction })).toEqual([]);
    },
  );
});

const withNonValue = (wrapper) => ({
  ...wrapper,
  slots: wrapper.slots.map((slot) => (slot.name === 'price' ? { ...slot, nonValues: ['Price on request'] } : slot)),
});

describe('a list', () => {
  const FARES = [
    ['Harbour loop', '$4.00', '$2.00'],
    ['Castle hill', '$6.50', '$3.25'],
    ['Airport line', '$12.00', '$6.00'],
    ['Night ferry', '$9.00', '$4.50'],
    ['Zoo shuttle', '$5.00', '$2.50'],
  ];
  const cells = (texts) => each(texts, (text) => (text.startsWith('<') ? text : `<td>${text}</td>`));
  const table = (rows) =>
    shop(
      `<table class="fares"><tr><th>Route<th>Adult<th>Child</tr>${each(rows, (row) => `<tr>${cells(row)}</tr>`)}</table>`,
    );
  const named = ([route, price, child]) => ({ route, ...(price && { price }), ...(child && { child }) });
  const leavingOut = (wrapper, page, text) => reject(wrapper, page, [{ path: pathTo(page, text) }]);

  test('leaving out one record keeps the others that lack the same value', async () => {
    const rows = [...FARES, ['Test route', '$1.00', ''], ['Park and ride', '$3.00', '']];
    const page = await table(rows);
    const wanted = rows.filter(([route]) => route !== 'Test route').map(named);
    const labels = clicks(page, named(FARES[0]));
    const learnt = learn(page, { name: 'fares', repeats: true, labels, exclude: [pathTo(page, 'Test route')] });
    expect(valuesOf(learnt, page)).toEqual(wanted);
    expect(valuesOf(leavingOut(labelled(page, named(FARES[0])), page, 'Test route'), page)).toEqual(wanted);
  });

  test('a total that was left out stays out when its sums change', async () => {
    const page = await table([...FARES, ['All routes', '$36.50', '$18.25']]);
    const wrapper = leavingOut(labelled(page, named(FARES[0])), page, 'All routes');
    const next = await table([...FARES.slice(0, 2), ['All routes', '$1,010.50', '$5.25']]);
    expect(valuesOf(wrapper, next)).toEqual(FARES.slice(0, 2).map(named));
    expect(extract(wrapper, next).list.skipped).toBeUndefined();
  });

  test('a pick wins over a column that was labelled on another page', async () => {
    const [wrapper, page] = [labelled(await shop(cards(TEAS)), TEAS[0]), await shop(cards(POTS))];
    const picked = accept(wrapper, page, choice(page, POTS[0].price, 'name'));
    expect(valuesOf(picked, page).map(({ name }) => name)).toEqual(POTS.map((pot) => pot.price));
  });

  test('labelling a withheld word in a column of prices teaches it', async () => {
    const rows = [...FARES, ['Town circle', 'Free', '$0.50']];
    const page = await table(rows);
    const wrapper = labelled(page, named(FARES[0]));
    expect(extract(wrapper, page).records[5].price.status).toBe('uncertain');
    const taught = learn(page, { name: 'fares', repeats: true, labels: clicks(page, { price: 'Free' }) }, wrapper);
    expect(valuesOf(taught, page)).toEqual(rows.map(named));
    expect(extract(taught, await table([...FARES, ['Old tram', 'Closed', '$1.00']])).records[5].price.status).toBe(
      'uncertain',
    );
  });

  test('a cell that spans two columns fills each', async () => {
    const page = await table([
      ...FARES,
      ['Cable car', '<td colspan="2">$7.00</td>'],
      ['Funicular', '<td colspan="2">No fare</td>'],
    ]);
    const wrapper = labelled(page, named(FARES[0]));
    expect(valuesOf(wrapper, page)[5]).toEqual(named(['Cable car', '$7.00', '$7.00']));
    const labels = clicks(page, { price: 'No fare', child: 'No fare' });
    const taught = learn(page, { name: 'fares', repeats: true, labels }, wrapper);
    expect(valuesOf(taught, page)).toEqual(
      [...FARES, ['Cable car', '$7.00', '$7.00'], ['Funicular', 'No fare', 'No fare']].map(named),
    );
  });

  test('a known non-value keeps its record, and is not drift', async () => {
    const wrapper = withNonValue(labelled(await table(FARES), named(FARES[0])));
    const extraction = extract(wrapper, await table([...FARES, ['Charter', 'Price on request', '$8.00']]));
    expect(extraction.records[5].price).toMatchObject({ status: 'missing', isNonValue: true });
    expect(reviewOf(wrapper, { source: 'page', extraction })).toEqual([]);
  });

  test('a skipped row that the user calls a record is read from then on', async () => {
    const note = ['<td colspan="3">Winter line</td>'];
    const [wrapper, page] = [labelled(await table(FARES), named(FARES[0])), await table([...FARES, note])];
    const [{ path }] = extract(wrapper, page).list.skipped;
    expect(valuesOf(accept(wrapper, page, [{ path }]), page).at(-1)).toEqual({ route: 'Winter line' });
    expect(extract(reject(wrapper, page, [{ path }]), page).list.skipped).toBeUndefined();
  });
});
