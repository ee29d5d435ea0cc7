import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../common/fixtures/fuzz.ts';
import { matchCss, parseDocument } from '../index.ts';
import { locate } from '../selectors/locate.ts';
import { cssAsXPath } from './css-xpath.ts';
import { SIBLING_OF_POSITION } from './select.ts';
import { locatorFrom } from './written.ts';

const item = (at) =>
  `<li class="a ${at % 2 ? 'md:b' : 'ab'}" lang="en-${at}"><b>it's ${at}</b><p id=p${at}><b title="x y">z</b></p></li>`;
const page = await parseDocument(
  `<ul>${[0, 1, 2, 3, 4].map(item).join('')}</ul><p lang=en><svg><title>t</title></svg></p>`,
);

const TESTS = `.a .md\\:b #p1 [lang] [lang|=en] [lang^=en-] [lang$="-2"] [class*=b] [title~=y] [lang=en] [lang!=en]
  :first-child :last-child :only-child :nth-child(2) :nth-child(odd) :nth-child(-n+2) :nth-child(3n-1) :nth-last-child(2)
  :not(.ab) :not(b,p) :is(b,.ab) :has(p) :has(>b) :contains("it's")`.split(/\s+/);
const OF_TYPE = [':first-of-type', ':last-of-type', ':nth-of-type(2)', ':only-of-type'];
const POSITIONS = [':first', ':last', ':eq(1)', ':lt(2)', ':gt(1)'];

test('a CSS selector and its XPath find the same elements, with or without steps', () => {
  const compound = fc.oneof(
    fc.tuple(fc.constantFrom('*', 'li', 'b', 'p', 'svg'), fc.constantFrom('', '', '', ...TESTS)),
    fc.tuple(fc.constantFrom('li', 'b', 'p'), fc.constantFrom('', ...OF_TYPE, ...POSITIONS)),
  );
  const path = fc
    .tuple(compound, fc.array(fc.tuple(fc.constantFrom(' ', ' > ', ' + ', ' ~ '), compound), { maxLength: 2 }))
    .map((parts) => parts.flat(3).join(''));
  let finding = 0;
  const property = fc.property(fc.array(path, { minLength: 1, maxLength: 2 }), (paths) => {
    const selector = paths.join(', ');
    fc.pre(!SIBLING_OF_POSITION.test(selector));
    const expected = [...new Set(matchCss(page, selector).map(({ id }) => id))].sort((a, b) => a - b);
    finding += Number(expected.length > 0);
    expect(
      locate(page, locatorFrom(cssAsXPath(page, selector))).map(({ node }) => node.id),
      selector,
    ).toEqual(expected);
  });
  fc.assert(property, seeded(1000));
  expect(finding).toBeGreaterThan(300);
});

test.each(['li:hover', '[lang=EN i]', ':not(ul li)', '*:first-of-type'])('%s has no XPath', (selector) => {
  expect(cssAsXPath(page, selector)).toBeUndefined();
});
