import { expect, test } from 'vitest';
import { findOne } from '../page/path.ts';
import { readTarget } from '../page/shown-text.ts';
import { parseDocument } from '../sources/parse.ts';
import { cleanValue } from './clean.ts';
import { CASES, HARDER_CASES } from './fixtures/cases.ts';
import { suggestClean } from './suggest-clean.ts';

const SITE = 'https://shop.example';

async function cleaned(source, options, attribute, clean) {
  const page = await parseDocument(source, options);
  const target = findOne(page, '//*[@id="v"]', attribute);
  return cleanValue(page, { clean }, readTarget(page, target), target);
}

test.each([...CASES, ...HARDER_CASES])('$name', async ({ html, attribute, clean, expected }) => {
  const result = await cleaned(html, { type: 'html', url: `${SITE}/shop/page` }, attribute, clean);
  if (expected instanceof RegExp) expect(result.cause).toMatch(expected);
  else expect(result).toEqual({ value: expected.replace?.('{site}', SITE) ?? expected });
});

test('a relative link on a page with no address stays as it is, unless it must be a URL', async () => {
  const link = ['<a id="v" href="/a">x</a>', { type: 'html' }, 'href'];
  expect(await cleaned(...link)).toEqual({ value: '/a' });
  expect((await cleaned(...link, { type: 'url' })).cause).toMatch(/address of its page/);
});

test('XML resolves against xml:base', async () => {
  const feed = `<feed xml:base="${SITE}/a/"><entry xml:base="b/"><link id="v" href="c"/></entry></feed>`;
  expect(await cleaned(feed, { type: 'xml' }, 'href')).toEqual({ value: `${SITE}/a/b/c` });
});

test.each([
  ['€ 12,50', { type: 'number' }],
  ['Price: $12.50', { caption: 'Price:', type: 'number' }],
  ['3 March 2026', { type: 'date' }],
  ['https://example.org/a', { type: 'url' }],
  ['<b>Author:</b> Mary Shelley', { caption: 'Author:' }],
  ['Dune: Part Two', undefined],
  ['03/04/2026', undefined],
  ['9780141439471', undefined],
  ['007', undefined],
  ['Save $5 on your first order', undefined],
])('suggests for %s', async (content, expected) => {
  const page = await parseDocument(`<p>${content}</p>`, { type: 'html' });
  expect(suggestClean(page, findOne(page, '//p'))).toEqual(expected);
});
