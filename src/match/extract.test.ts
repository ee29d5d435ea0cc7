import { describe, expect, it } from 'vitest';
import { accept } from '../learn/decide.ts';
import { learn } from '../learn/learn.ts';
import { findOne } from '../page/path.ts';
import { readTarget } from '../page/shown-text.ts';
import { parseDocument } from '../sources/parse.ts';
import { extract, extractInSteps } from './extract.ts';
import { CHAIR, classic, LAMP, label, modern, open, read, SLOTS, valuesOf } from './fixtures/shop.ts';

const statusesOf = (record) => [...new Set(Object.values(record).map(({ status }) => status))];

describe.each(['strict', 'flexipy', 'adaptive'])('the %s strategy', (strategy) => {
  it('reads another page of the template', async () => {
    const record = await read(await label(classic(LAMP), SLOTS), classic(CHAIR), { strategy });
    expect(valuesOf(record)).toEqual(CHAIR);
    expect(statusesOf(record)).toEqual(['ok']);
  });

  it('never delivers what a pinned rule forbids', async () => {
    const wrapper = await label(classic(LAMP), { price: SLOTS.price });
    wrapper.slots[0].rules.push({ kind: 'pattern', pattern: '^€4\\d\\d$', pinned: true });
    expect((await read(wrapper, classic(LAMP), { strategy })).price.value).toBe('€499');
    expect((await read(wrapper, classic(CHAIR), { strategy })).price.value).toBeNull();
  });
});

it('does not search under the strict strategy', async () => {
  const { price } = await read(await label(classic(LAMP), SLOTS), modern(LAMP), { strategy: 'strict' });
  expect(price).toEqual({ status: 'missing', value: null, raw: null, path: null, candidates: [] });
});

describe('FleXipy', () => {
  const mail = (rows) => `<div id="news">${rows.map((row) => `<p>${row}</p>`).join('')}</div>`;
  const wrapper = label(mail(['Hello', '<b>Tides of the southern ocean</b>', '12']), { title: '//b' });

  it('finds a value that moved to a sibling', async () => {
    const moved = mail(['Hello', '12', '<strong>Tides of the northern ocean</strong>']);
    const { title } = await read(await wrapper, moved, { strategy: 'flexipy' });
    expect(title).toMatchObject({ status: 'repaired', value: 'Tides of the northern ocean' });
    expect(title.candidates[0]).toMatchObject({ p: 1, t: 1, score: 1, failed: [] });
  });

  it('puts the old place, with a text that keeps one rule in three, higher under a lower alpha', async () => {
    const page = mail(['Hello', '<b>12</b>', '<strong>Tides of the northern ocean</strong>']);
    async function standingAt(alpha) {
      const { candidates } = (await read(await wrapper, page, { strategy: 'flexipy', alpha })).title;
      const rank = candidates.findIndex(({ raw }) => raw === '12');
      return { rank, score: candidates[rank].score };
    }
    expect(await standingAt(0.1)).toEqual({ rank: 1, score: 0.9333 });
    expect(await standingAt(0.7)).toEqual({ rank: 2, score: 0.5333 });
  });

  it('verifies a strict match by its rules, and lists those that fail', async () => {
    const { title } = await read(await wrapper, mail(['Hello', '<b>12</b>']), { strategy: 'flexipy' });
    expect(title.value).toBeNull();
    expect(title.candidates[0]).toMatchObject({ raw: '12', p: 1, t: 0.3333 });
    expect(title.candidates[0].failed).toEqual(['is 9 to 86 characters', 'is 60% like “Tides of the southern ocean”']);
  });
});

describe('after a redesign', () => {
  it('repairs every slot, with selectors that give the values', async () => {
    const page = await open(modern(LAMP));
    const [record] = extract(await label(classic(LAMP), SLOTS), page).records;
    expect(valuesOf(record)).toEqual(LAMP);
    const repaired = Object.keys(record).filter((slot) => record[slot].status === 'repaired');
    expect(repaired).toEqual(expect.arrayContaining(['price', 'maker', 'weight']));
    for (const slot of repaired)
      expect(readTarget(page, findOne(page, record[slot].candidates[0].xpath))).toBe(LAMP[slot]);
  });

  it('follows a caption that is spelt anew, and says so', async () => {
    const { colour } = await read(await label(classic(LAMP), SLOTS), modern(CHAIR));
    expect(colour.candidates[0].raw).toBe(CHAIR.colour);
    expect(colour.candidates[0].reasons).toContain('follows “Color”, which is like the old caption “Colour”');
  });

  it('lets JSON-LD choose between like values', async () => {
    const data = (price) => `<script type="application/ld+json">{"offers":{"price":"${price}.00"}}</script>`;
    const wrapper = await label(`${data(499)}<h1>Lamp</h1><span class="price">€499</span>`, { price: '//span' });
    for (const price of [120, 340]) {
      const { candidates } = (
        await read(wrapper, `${data(price)}<h2>Desk</h2><p><i>€120</i></p><hr><div><i>€340</i></div>`)
      ).price;
      expect(candidates[0].raw).toBe(`€${price}`);
    }
  });

  it('reads both layouts once the repairs are accepted, and leaves the old wrapper alone', async () => {
    const wrapper = await label(classic(LAMP), SLOTS);
    const before = structuredClone(wrapper);
    const repaired = accept(wrapper, await open(modern(LAMP)));
    expect(wrapper).toEqual(before);
    for (const html of [modern(CHAIR), classic(CHAIR)]) {
      const record = await read(repaired, html);
      expect(valuesOf(record)).toEqual(CHAIR);
      expect(statusesOf(record)).toEqual(['ok']);
    }
  });
});

it.each(['Sold out until 3 March', 'Yes'])('stays ok when a named value changes to "%s"', async (stock) => {
  const page = (text) => `<h1>Lamp</h1><p class="stock">${text}</p>`;
  expect((await read(await label(page('In stock'), { stock: '//p' }), page(stock))).stock).toMatchObject({
    status: 'ok',
    value: stock,
  });
});

it.each([0, 0.3, 1])('still sees that a value is gone with an alpha of %s', async (alpha) => {
  const page = classic(CHAIR).replace(/<span class="price">.*?<\/span>/, '');
  const record = await read(await label(classic(LAMP), SLOTS), page, { alpha });
  expect(valuesOf(record)).toEqual({ ...CHAIR, price: null });
});

it('repairs a price whose class and amount have both changed', async () => {
  const wrapper = await label('<h1>Mug</h1><span class="price">$12.00</span>', { price: '//span' });
  expect((await read(wrapper, '<h1>Mug</h1><span class="cost">$13.00</span>')).price).toMatchObject({
    status: 'repaired',
    value: '$13.00',
  });
});

it("takes an XML value's name for its caption", async () => {
  const xml = (source) => parseDocument(source, { type: 'xml' });
  const labels = ['title', 'price'].map((slot) => ({ slot, xpath: `//${slot}` }));
  const wrapper = learn(await xml('<book><title>Dune</title><price>9.99</price><year>1965</year></book>'), {
    name: 'book',
    labels,
  });
  const priceIn = async (source) => extract(wrapper, await xml(source)).records[0].price.value;
  expect(await priceIn('<book><title>Emma</title><weight>5.50</weight><year>1815</year></book>')).toBeNull();
  expect(await priceIn('<item year="1815" price="5.50"><name>Emma</name></item>')).toBe('5.50');
});

it('gives the same answer in steps', async () => {
  const [wrapper, page] = [await label(classic(LAMP), SLOTS), await open(modern(CHAIR))];
  const task = extractInSteps(wrapper, page);
  let [step, pauses] = [task.next(), 0];
  for (; !step.done; pauses++) step = task.next();
  expect(pauses).toBeGreaterThan(Object.keys(SLOTS).length);
  expect(step.value).toEqual(extract(wrapper, await open(modern(CHAIR))));
});

it.each([
  [{ strategy: 'psychic' }, /no strategy "psychic"/],
  [{ alpha: 2 }, /from 0 to 1/],
])('refuses the options %o', async (options, cause) => {
  await expect(read(await label(classic(LAMP), SLOTS), classic(LAMP), options)).rejects.toThrow(cause);
});
