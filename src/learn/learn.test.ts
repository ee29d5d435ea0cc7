import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { awkwardText, seeded } from '../common/fixtures/fuzz.ts';
import { CHAIR, classic, LAMP, label, modern, open, read, SLOTS, valuesOf } from '../match/fixtures/shop.ts';
import { findOne } from '../page/path.ts';
import { parseDocument } from '../sources/parse.ts';
import { KEPT, readWrapper, writeWrapper } from '../wrapper/index.ts';
import { accept } from './decide.ts';
import { learn } from './learn.ts';
import { suggestName } from './suggest-name.ts';

const rulesFor = async (html, xpath = '//p') => (await label(html, { value: xpath })).slots[0].rules;

describe('suggested rules', () => {
  it.each([
    ['€499', { kind: 'format', format: 'price' }],
    ['€499', { kind: 'prefix', text: '€' }],
    ['2 kg', { kind: 'suffix', text: 'kg' }],
    ['3 March 2024', { kind: 'format', format: 'date' }],
    ['HL-2041', { kind: 'pattern', pattern: '^[A-Za-z]+-\\d+$' }],
    ['<b>Lamp</b>', { kind: 'formatting', style: 'bold' }],
    ['In stock', { kind: 'similarity', text: 'In stock', least: 0.6 }],
  ])('for %s include %o', async (text, rule) => expect(await rulesFor(`<p>${text}</p>`)).toContainEqual(rule));

  it('widen with a second example, which adds no locator', async () => {
    const [slot] = (
      await label(
        '<p class="note">A far longer note than before</p>',
        { note: '//p' },
        await label('<p class="note">2 kg</p>', { note: '//p' }),
      )
    ).slots;
    expect(slot.rules).toEqual([{ kind: 'length', min: 1, max: 92 }]);
    expect([slot.locators.length, slot.examples.length]).toEqual([1, 2]);
  });

  it('pin a prefix that tells two slots apart, and not the start of a title', async () => {
    const wrapper = await label('<h1>Dune: Part Two</h1><p>Print ISBN: 978-1</p><p>Ebook ISBN: 978-2</p>', {
      title: '//h1',
      print: '//p[1]',
      ebook: '//p[2]',
    });
    expect(wrapper.slots.flatMap(({ rules }) => rules.filter(({ pinned }) => pinned).map(({ text }) => text))).toEqual([
      'Print ISBN:',
      'Ebook ISBN:',
    ]);
    expect(valuesOf(await read(wrapper, '<h1>Emma</h1><p>Ebook ISBN: 978-3</p>'))).toEqual({
      title: 'Emma',
      print: null,
      ebook: 'Ebook ISBN: 978-3',
    });
  });
});

describe('a slot takes', () => {
  it('one text node, or an attribute', async () => {
    const page = (name, id) => `<h1>${name} <small>new</small></h1><a class="more" href="/p/${id}">More</a>`;
    const wrapper = await label(page('Lamp', 1), { name: '//h1/text()', link: { xpath: '//a', attribute: 'href' } });
    const { name, link } = await read(wrapper, page('Desk', 2));
    expect(name).toMatchObject({ value: 'Desk', raw: 'Desk ', path: '/html[1]/body[1]/h1[1]/text()[1]' });
    expect(link).toMatchObject({ value: 'https://shop.example/p/2', raw: '/p/2', attribute: 'href' });
  });

  it('many values', async () => {
    const page = (tags) => `<h1>Lamp</h1><ul class="tags">${tags.map((tag) => `<li><a>${tag}</a></li>`).join('')}</ul>`;
    const wrapper = await label(page(['brass', 'desk']), { tags: { xpath: '//li[2]/a', many: true } });
    expect((await read(wrapper, page(['oak', 'floor', 'tall']))).tags).toMatchObject({
      status: 'ok',
      value: ['oak', 'floor', 'tall'],
      raw: 'oak',
    });
  });

  describe('part of a paragraph', () => {
    const page = (text) => `<h1>Book</h1><p class="facts">${text}</p>`;
    const wrapper = label(page('ISBN:  978-1 Price: €12'), {
      isbn: { xpath: '//p', range: [7, 12] },
      price: { xpath: '//p', range: [20, 23] },
    });

    it.each([
      ['ISBN: 979-22 Price: €8.50', { isbn: '979-22', price: '€8.50' }],
      ['ISBN: 979-22', { isbn: '979-22', price: null }],
      ['ISBN: 979-22 List Price: €9 Price: €8.50', { isbn: '979-22', price: '€8.50' }],
      ['Ebook ISBN: 979-22 Price: €8.50', { isbn: null, price: '€8.50' }],
      ['Price: €8.50', { isbn: null, price: '€8.50' }],
      ['ISBN: 979-22 Pages: 300 Price: €8.50 Stock: 4', { isbn: '979-22', price: '€8.50' }],
    ])('in "%s"', async (text, values) => expect(valuesOf(await read(await wrapper, page(text)))).toEqual(values));

    it('unless its separators have shifted', async () => {
      const hours = await label(page('Leeds · Full time · £34,000'), { hours: { xpath: '//p', range: [8, 17] } });
      expect((await read(hours, page('York · Part time · £9,000'))).hours.value).toBe('Part time');
      expect((await read(hours, page('Part time · £18,000'))).hours.value).toBeNull();
    });

    it('and then a node of its own', async () => {
      const table = (isbn) => `<h1>Book</h1><dl><dt>ISBN</dt><dd>${isbn}</dd><dt>Price</dt><dd>€12</dd></dl>`;
      const repaired = accept(await wrapper, await open(table('978-1')));
      expect((await read(repaired, table('979-5'))).isbn).toMatchObject({ status: 'ok', value: '979-5' });
    });
  });
});

describe('a wrapper', () => {
  it('holds no page text but its values and captions, and no secrets', async () => {
    const html = classic(LAMP).replace(
      '<button>',
      '<input name="card" value="4111-1111"><textarea>dear diary</textarea>$&',
    );
    const page = await parseDocument(html, { url: 'https://ann:hunter2@shop.example/p?id=7&access_token=s3cret#part' });
    const labels = [
      { slot: 'weight', xpath: SLOTS.weight },
      { slot: 'card', xpath: '//input', attribute: 'value' },
    ];
    const wrapper = learn(page, { name: 'shop', labels });
    expect(wrapper).toMatchObject({ url: 'https://shop.example/p?id=7', patterns: ['*://shop.example/*'] });
    expect(writeWrapper(wrapper)).not.toMatch(/hunter2|s3cret|4111|diary|Harbour|Northlight|jointed|Cork|Slate/i);
  });

  it('stays bounded, and keeps an example of each layout', async () => {
    let wrapper = accept(await label(modern(LAMP), { price: '//strong' }), await open(classic(LAMP)), [
      { slot: 'price', path: SLOTS.price },
    ]);
    for (let round = 0; round < 20; round++)
      wrapper = await label(classic({ ...CHAIR, price: `€${round}` }), { price: SLOTS.price }, wrapper);
    expect([wrapper.slots[0].examples.length, wrapper.sketches.length]).toEqual([KEPT.examples, KEPT.examples]);
    expect((await read(wrapper, modern(CHAIR))).price).toMatchObject({ status: 'ok', value: CHAIR.price });
  });

  it('survives its file, whatever its names and texts', async () => {
    const text = fc
      .oneof(fc.constantFrom('__proto__', 'constructor'), fc.string({ unit: 'grapheme', minLength: 1 }))
      .filter((each) => /\S/.test(each));
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(
          text,
          awkwardText.map((each) => `n${each}`),
        ),
        text,
        async (name, value) => {
          const html = `<p class="${name.replaceAll('"', '')}">x${value.replace(/[<&]/g, '')}</p>`;
          const wrapper = await label(html, Object.fromEntries([[name, '//p']]));
          expect(readWrapper(`\ufeff${writeWrapper(wrapper)}`)).toEqual(wrapper);
          expect(Object.entries(await read(wrapper, html)).map(([slot, { status }]) => [slot, status])).toEqual([
            [name, 'ok'],
          ]);
        },
      ),
      seeded(60),
    );
  });
});

it.each([
  [{ xpath: '//blink' }, /selects no element/],
  [{ xpath: '//dd' }, /selects 2 nodes/],
  [{ xpath: '//dd[' }, /not valid XPath 1.0/],
  [{ xpath: 'count(//dd)' }, /computes a value/],
  [{ xpath: '//dd[ends-with(., "g")]' }, /function names/],
  [{ xpath: '//h1', attribute: 'href' }, /no attribute "href"/],
  [{ xpath: '//h1', range: [5, 500] }, /range 5 to 500/],
])('refuses the label %o with its cause', async (place, cause) => {
  await expect(label(classic(LAMP), { value: place })).rejects.toThrow(cause);
});

it('reads the address of an image that is labelled with no attribute', async () => {
  const photo = (attributes) => `<h1>Lamp</h1><img class="photo" ${attributes}>`;
  for (const attribute of ['src', 'data-src']) {
    const wrapper = await label(photo(`${attribute}="https://example.com/a.jpg"`), { photo: '//img' });
    const found = await read(wrapper, photo(`${attribute}="https://example.com/b.jpg"`));
    expect(valuesOf(found)).toEqual({ photo: 'https://example.com/b.jpg' });
  }
  await expect(label(photo(''), { photo: '//img' })).rejects.toThrow('has no address');
});

it('suggests names from captions, markup and formats', async () => {
  const page = await open(classic(LAMP));
  const names = Object.values(SLOTS).map((xpath) => suggestName(page, findOne(page, xpath), ['depth']));
  expect(names).toEqual(['title', 'price', 'maker', 'description', 'weight', 'depth_2', 'code', 'colour']);
});
