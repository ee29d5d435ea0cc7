import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seeded } from '../common/fixtures/fuzz.ts';
import { accept, reject } from '../learn/decide.ts';
import { NEXT_SLOT } from '../wrapper/index.ts';
import { extract } from './extract.ts';
import { CHAIR, classic, frame, LAMP, label, modern, open, read, SLOTS, valuesOf } from './fixtures/shop.ts';

const PRICE = /<span class="price">.*?<\/span>/;

/** Withholding is no error, as long as the user is offered the right value. */
function expectGivenOrOffered({ value, candidates }, right) {
  if (value === null) expect(candidates.map(({ raw }) => raw)).toContain(right);
  else expect(value).toBe(right);
}

describe.each([
  ['among other slots', (_) => SLOTS],
  ['by itself', (slot) => ({ [slot]: SLOTS[slot] })],
])('a slot labelled %s', (_, slotsWith) => {
  async function fieldIn(slot, html) {
    const wrapper = await label(classic(LAMP), slotsWith(slot));
    // A wrapper that gives nothing anywhere would withhold every wrong value too.
    expect((await read(wrapper, classic(CHAIR)))[slot].value).toBe(CHAIR[slot]);
    return (await read(wrapper, html))[slot];
  }

  describe.each([LAMP, CHAIR])('on the page of $name', (item) => {
    const page = classic(item);

    it('is missing, and never its neighbour, when its pair is removed', async () => {
      expect(await fieldIn('weight', page.replace(/<dt>Weight.*?<\/dd>/, ''))).toMatchObject({
        status: 'missing',
        value: null,
      });
    });

    it('gives no value when its caption stays and its cell goes', async () => {
      expect((await fieldIn('weight', page.replace(/<dd>.*?<\/dd>/, ''))).value).toBeNull();
    });

    it('stays beside its caption when a row is inserted above', async () => {
      const longer = page.replace('<tr><td>Colour', '<tr><td>Finish</td><td>Matt black</td></tr>$&');
      expect(await fieldIn('colour', longer)).toMatchObject({ status: 'ok', value: item.colour });
    });

    it('gives no value when another fact takes its row', async () => {
      expect((await fieldIn('colour', page.replace('<td>Colour', '<td>Finish'))).value).toBeNull();
    });

    it.each([
      '<del class="price">€599</del> <span>from €21 a month</span> <span class="price">€449</span>',
      '<del class="price">€599</del> <span class="price">from €21 a month</span> <b>€449</b>',
      '<span class="price old">€499</span> <span class="price sale">€449</span>',
      '<s><span class="price">€499</span></s> <span class="deal">€449</span>',
      'Was <span class="price">€499</span> Now <span class="deal">€449</span>',
    ])('puts the price being charged first in %s', async (offer) => {
      const field = await fieldIn('price', page.replace(PRICE, offer));
      expect(field.value ?? field.candidates[0].raw).toBe('€449');
    });

    it('withholds two prices that only a style sheet tells apart', async () => {
      const field = await fieldIn('price', page.replace(PRICE, '$& <span class="price">€99</span>'));
      expect(field).toMatchObject({ status: 'uncertain', value: null });
    });

    it("does not take a related product's price when its own is gone", async () => {
      expect((await fieldIn('price', page.replace(PRICE, ''))).value).toBeNull();
      expect((await fieldIn('price', modern(item).replace(/<strong.*?<\/strong>/, ''))).value).toBeNull();
    });

    it('is still ok when generated classes rotate', async () => {
      expect(await fieldIn('name', page.replace('css-1x9k2', 'css-77ab0'))).toMatchObject({
        status: 'ok',
        value: item.name,
      });
    });
  });

  it.each([
    ['a 404', frame('Not found', '<h1>Page not found</h1><p>It may have moved.</p>')],
    ['a 404 in a language that it does not know', frame('Virhe', '<h1>Sivua ei löytynyt</h1>')],
    ['a login wall', frame('Account', '<h1>Welcome back</h1><form><input><input type="password"></form>')],
    ['a consent page', '<h1>We value your privacy</h1><p>Accept cookies, or pay <span class="price">€3</span>.</p>'],
  ])('reports %s as another kind of page', async (_, html) => {
    for (const slot of ['name', 'price']) {
      const { page, records } = extract(await label(classic(LAMP), slotsWith(slot)), await open(html));
      expect(page).toBe('other');
      expect(new Set(Object.values(records[0]).map(({ status }) => status))).toEqual(new Set(['missing']));
    }
  });
});

describe('a value in one of several like rows', () => {
  const rates = (...rows) =>
    `<h1>Rates</h1><table><tr><th>Currency<th>Buy<th>Sell${rows.map((row) => `<tr><td>${row.replaceAll(' ', '<td>')}`).join('')}</table>`;
  const old = rates('USD 1.081 1.102', 'GBP 0.842 0.861', 'CHF 0.951 0.972');
  const longer = rates('AUD 1.611 1.652', 'USD 1.071 1.092', 'GBP 0.832 0.851', 'CHF 0.941 0.962');

  it('follows its row, and goes with it', async () => {
    const wrapper = await label(old, { pound: '//tr[3]/td[3]' });
    expect(wrapper.slots[0].locators[0].xpath).toBe("//tr[td[normalize-space()='GBP']]/td[3]");
    expect((await read(wrapper, longer)).pound).toMatchObject({ status: 'ok', value: '0.851' });
    expect((await read(wrapper, rates('USD 1.071 1.092', 'CHF 0.941 0.962'))).pound.value).toBeNull();
  });

  it('is asked about when it was in the first row and that row has moved', async () => {
    expect((await read(await label(old, { first: '//tr[2]/td[3]' }), longer)).first.status).toBe('uncertain');
  });
});

it.each([
  ['a hidden stand-in', 'price', PRICE, '<span class="price" hidden>€0</span> <span>€479</span>', '€479'],
  ['an instalment', 'price', PRICE, '<span class="price">€21</span> a month or <b>€479</b>', '€479'],
  ['both prices of a sale', 'price', LAMP.price, '<del>€499</del> <ins>€479</ins>', '€479'],
  ['an unfilled template', 'maker', LAMP.maker, '{{ maker }}', null],
  ['the fact under a longer caption', 'weight', '<dt>Weight</dt><dd>2', '<dt>Weight per box</dt><dd>12', null],
])('does not give %s', async (_, slot, from, to, right) => {
  const { [slot]: field, ...others } = await read(await label(classic(LAMP), SLOTS), classic(LAMP).replace(from, to));
  if (right) expectGivenOrOffered(field, right);
  else expect(field.value).toBeNull();
  expect({ ...valuesOf(others), [slot]: LAMP[slot] }).toEqual(LAMP);
});

it('withholds a bare fact when its neighbour shows that the list has shifted', async () => {
  const job = (...facts) => `<h1>Nurse</h1><ul class="facts"><li>${facts.join('<li>')}</ul>`;
  const wrapper = await label(job('Leeds', '£34,000 a year', 'Full time'), { place: '//li[1]', pay: '//li[2]' });
  const { place, pay } = await read(wrapper, job('Hybrid', 'York', '£41,000 a year', 'Full time'));
  expectGivenOrOffered(place, 'York');
  expect(pay.value).toBe('£41,000 a year');
});

it('withholds the first of two bare texts when only one is left', async () => {
  const wrapper = await label('<h1>Tides</h1><p class="meta"><span>Ann Lee</span> <span>Science</span></p>', {
    author: '//span[1]',
  });
  const authorIn = async (meta) => (await read(wrapper, `<h1>Goals</h1><p class="meta">${meta}</p>`)).author.value;
  expect(await authorIn('<span>Bo Chen</span> <span>Sport</span>')).toBe('Bo Chen');
  expect(await authorIn('<span>Sport</span>')).toBeNull();
});

it('drops a caption that a redesign has joined to its value', async () => {
  const wrapper = await label(classic(LAMP), SLOTS);
  const joined = (item) =>
    classic(item).replace(/<dl.*<\/dl>/, `<p>Weight: ${item.weight}</p><p>Depth: ${item.depth}</p>`);
  expect((await read(wrapper, joined(LAMP))).weight).toMatchObject({ status: 'repaired', value: LAMP.weight });
  const repaired = accept(wrapper, await open(joined(LAMP)));
  for (const html of [joined(CHAIR), classic(CHAIR)]) expect(valuesOf(await read(repaired, html))).toEqual(CHAIR);
});

it('reports a listing of such products as another kind of page', async () => {
  const card = ({ name, price, maker }) =>
    `<li><h2>${name}</h2><a class="maker">${maker}</a> <span class="price">${price}</span></li>`;
  const listing = await open(
    frame('Lighting', `<h1>Lighting</h1><ul>${[LAMP, CHAIR, { ...CHAIR, price: '€5' }].map(card).join('')}</ul>`),
  );
  expect(extract(await label(classic(LAMP), SLOTS), listing).page).toBe('other');
  expect(extract(await label(classic(LAMP), { price: SLOTS.price }), listing).records[0].price.value).toBeNull();
});

it('follows a reworded Next link, and never Previous', async () => {
  const pager = (links) => `${classic(LAMP)}<div class="pager">${links}</div>`;
  const wrapper = await label(pager('<a class="forward" href="?p=2">Next</a>'), {
    name: SLOTS.name,
    [NEXT_SLOT]: "//a[@class='forward']",
  });
  const nextIn = async (links) => extract(wrapper, await open(`${modern(LAMP)}<p>${links}</p>`)).next;
  expect(await nextIn('<a href="?p=1">Previous page</a> <a href="?p=3">Next page</a>')).toMatchObject({
    status: 'repaired',
    raw: 'Next page',
  });
  expect((await nextIn('<a href="?p=2">Previous page</a>')).status).toBe('missing');
  expect((await nextIn('<a href="/offers">Next</a></p><p><a href="?p=3">Next</a>')).status).toBe('uncertain');
});

it('does not take a product named like a login page for one', async () => {
  const item = { ...CHAIR, name: 'Sign in book' };
  expect(valuesOf(await read(await label(classic(LAMP), SLOTS), classic(item)))).toEqual(item);
});

it('does not propose a rejected candidate again, on this page or another like it', async () => {
  const wrapper = await label(classic(LAMP), SLOTS);
  const [{ path }] = (await read(wrapper, modern(LAMP))).price.candidates;
  const wiser = reject(wrapper, await open(modern(LAMP)), [{ slot: 'price', path }]);
  for (const item of [LAMP, CHAIR]) {
    const { price } = await read(wiser, modern(item));
    expect([price.value, ...price.candidates.map(({ raw }) => raw)]).not.toContain(item.price);
  }
  const relented = accept(wiser, await open(modern(LAMP)), [{ slot: 'price', path }]);
  expect((await read(relented, modern(LAMP))).price).toMatchObject({ status: 'ok', value: LAMP.price });
});

it('reads both layouts when a banner comes and goes', async () => {
  const layout = (banner, price) =>
    `<h1>Lamp</h1><div id="offer">${banner}<div>${price}</div><div>Sold by Tidewater</div></div>`;
  const banner = '<div>Only 3 left</div>';
  const wrapper = await label(layout('', '€499'), { price: '//div/div[1]' });
  expect((await read(wrapper, layout(banner, '€499'))).price).toMatchObject({ status: 'repaired', value: '€499' });
  const repaired = accept(wrapper, await open(layout(banner, '€499')));
  for (const shown of ['', banner]) {
    expect((await read(repaired, layout(shown, '€479'))).price).toMatchObject({ status: 'ok', value: '€479' });
  }
});

// Without classes the selectors count siblings, so only verification keeps their values right.
const bare = (item) => classic(item).replace(/ class="[^"]*"/g, ' class=""');
const BARE_SLOTS = { ...SLOTS, price: '//main/div/div/span', maker: '//p/a', blurb: '//main/div/p[2]' };

it.each([
  [
    'in its place',
    bare,
    BARE_SLOTS,
    '<p>New this spring</p><div><p>New this spring</p><div><p>$1</p></div></div>$2<dt>Cable<dd>2 m',
  ],
  ['in one wrapper with it', classic, SLOTS, '<div><p>New this spring</p><div><p>$1</p></div></div>$2'],
])('does not give a text that is put in beside a value, %s', async (_, markup, slots, edit) => {
  const page = markup(CHAIR).replace(/<p [^>]*>(Steam.*?)<\/p>(\s<dl.*?>)/, edit);
  expect(page).toContain('New this spring');
  const { blurb, ...others } = await read(await label(markup(LAMP), slots), page);
  expect([CHAIR.blurb, null]).toContain(blurb.value);
  // The candidate may be the wrapper around both texts.
  expect(blurb.value ?? blurb.candidates.map(({ raw }) => raw).join()).toContain(CHAIR.blurb);
  expect(valuesOf(others)).toMatchObject({ name: CHAIR.name, price: CHAIR.price, weight: CHAIR.weight });
});

it.each([
  ['with classes', classic, SLOTS],
  ['without classes', bare, BARE_SLOTS],
])('never turns a right value into a wrong one under neutral edits, %s', async (_, markup, slots) => {
  const wrapper = await label(markup(LAMP), slots);
  const nth = (pattern, replace) => (html, at) => {
    const matches = [...html.matchAll(pattern)];
    const match = matches[at % matches.length];
    return html.slice(0, match.index) + replace(match[0], at) + html.slice(match.index + match[0].length);
  };
  const edits = [
    nth(/<(p|dl|table|h1|span)\b.*?<\/\1>/g, (element) => `<div>${element}</div>`),
    nth(/class="[^"]*"/g, (_, at) => `class="css-${at}x7q"`),
    nth(/<(p|dl|table|h1|div)\b/g, (start) => `<p>New this spring</p>${start}`),
    nth(/<dt>/g, (start) => `<dt>Cable</dt><dd>2 m</dd>${start}`),
    nth(/<tr>/g, (start) => `<tr><td>Origin</td><td>Portugal</td></tr>${start}`),
  ];
  const steps = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(50)), { minLength: 1, maxLength: 8 });
  let delivered = 0;
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(LAMP, CHAIR), steps, async (item, chosen) => {
      const html = chosen.reduce((page, [edit, at]) => edit(page, at), markup(item));
      for (const [slot, value] of Object.entries(valuesOf(await read(wrapper, html)))) {
        expect([item[slot], null], html).toContain(value);
        delivered += Number(value !== null);
      }
    }),
    seeded(120),
  );
  expect(delivered).toBeGreaterThan(0.9 * seeded(120).numRuns * Object.keys(SLOTS).length);
});
