import { expect, test } from 'vitest';
import { extract, learn, parseDocument } from '../index.ts';

/** A `~` stands for a byte that is not UTF-8. */
const bytesOf = (html) => Buffer.from(html).map((byte) => (byte === 0x7e ? 0x80 : byte));

const listOf = (cells, lang) =>
  parseDocument(
    bytesOf(
      `<html lang="${lang}"><ul>${cells.map((cell, at) => `<li><h3>Item ${'ABCDE'[at]}</h3>${cell}</li>`).join('')}</ul></html>`,
    ),
    { url: 'https://shop.example/' },
  );

async function read(cells, { clean, lang = '', labelled = cells }) {
  const labels = [
    { slot: 'name', xpath: '//li[1]/h3' },
    { slot: 'value', xpath: '//li[1]/*[2]' },
  ];
  const wrapper = learn(await listOf(labelled, lang), { name: 'list', repeats: true, labels });
  wrapper.slots[1].clean = clean;
  return extract(wrapper, await listOf(cells, lang)).records.map(({ value }) => value.value);
}

const paragraphs = (texts) => texts.split('|').map((text) => `<p>${text}</p>`);

test.each([
  ['1.250 €|980,50 €|2.400 €', '', [1250, 980.5, 2400]],
  ['1.250 €|980,50 €|2.400 €', 'en', [1250, 980.5, 2400]],
  ['1.250 €|980 €|2.400 €', '', [1250, 980, 2400]],
  ['1.250|3.5|2.400', 'de', [1.25, 3.5, 2.4]],
  ['1,250|1,200,000|14', '', [1250, 1200000, 14]],
  ['1.250|3.5|4,5', 'en', [null, 3.5, 4.5]],
  ['1.250 €|9.99 €|2.400 €', 'en', [null, 9.99, null]],
  ['1,799 €|0,989 €|1,659 €', '', [1.799, 0.989, 1.659]],
  ['$1.29|99¢|$12.00', '', [1.29, 0.99, 12]],
  ['£1.20|85p|£3', '', [1.2, 0.85, 3]],
])('the numbers %s settle each other, under the language "%s"', async (texts, lang, expected) => {
  expect(await read(paragraphs(texts), { clean: { type: 'number' }, lang })).toEqual(expected);
});

test.each([
  ['03/04/2026|25/12/2026|01/01/2026', 'en-US', ['2026-04-03', '2026-12-25', '2026-01-01']],
  ['03/04/2026|12/25/2026|01/01/2026', '', ['2026-03-04', '2026-12-25', '2026-01-01']],
  ['03/04/2026|12/25/2026|25/12/2026', 'en-US', [null, '2026-12-25', '2026-12-25']],
])('the dates %s settle each other, under the language "%s"', async (texts, lang, expected) => {
  expect(await read(paragraphs(texts), { clean: { type: 'date' }, lang })).toEqual(expected);
});

test('a column is studied after its pattern', async () => {
  const clean = { type: 'number', pattern: 'for (.+)' };
  expect(await read(paragraphs('2 for 1.250|3 for 9,5|4 for 80'), { clean })).toEqual([1250, 9.5, 80]);
});

test('the labelled example settles a later page, unless that page’s language disagrees', async () => {
  const options = { clean: { type: 'date' }, labelled: paragraphs('25/12/2026|26/12/2026|27/12/2026') };
  const later = paragraphs('03/04/2026|04/04/2026|05/04/2026');
  expect(await read(later, options)).toEqual(['2026-04-03', '2026-04-04', '2026-04-05']);
  expect(await read(later, { ...options, lang: 'en-US' })).toEqual([null, '2026-04-04', null]);
});

test('bytes that do not fit withhold only their value, and a site’s own replacement character none', async () => {
  const labelled = paragraphs('Green|Black|White');
  expect(await read(paragraphs('Mint|Caf~|Rose'), { labelled })).toEqual(['Mint', null, 'Rose']);
  expect(await read(paragraphs('Mint|Caf\ufffd|Rose'), { labelled })).toEqual(['Mint', 'Caf\ufffd', 'Rose']);
});

test('a number that has lost only its sign to a wrong encoding is given', async () => {
  const options = { clean: { type: 'number' }, labelled: paragraphs('€21.00|€8.50|€3.00') };
  expect(await read(paragraphs('~12.25|~~4.00|~1,234.00'), options)).toEqual([12.25, null, 1234]);
});

test('a label on a box gives its background image, and no other style', async () => {
  const styles = ['background-image: url(a.jpg)', 'background-image: url(b.jpg)', 'background: grey'];
  const boxes = styles.map((style) => `<div class="photo" style="${style}"></div>`);
  expect(await read(boxes, {})).toEqual(['https://shop.example/a.jpg', 'https://shop.example/b.jpg', null]);
});

test('a label on a picture gives its address', async () => {
  const pictures = [...'abc'].map((name) => `<picture><source srcset="${name}.jpg"><img src="dot.gif"></picture>`);
  expect(await read(pictures, {})).toEqual([...'abc'].map((name) => `https://shop.example/${name}.jpg`));
});
