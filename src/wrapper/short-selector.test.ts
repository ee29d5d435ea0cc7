import { expect, test } from 'vitest';
import { printXPath } from './index.ts';
import { shortSelector } from './short-selector.ts';

const step = (axis, tag, tests?, position?) => ({ axis, tag, tests, position });
const named = (value) => ({ kind: 'class', value });
const caption = (value, kind = 'text') => ({ kind, value });

test.each([
  [[step('descendant', 'span', [named('price')])], 'span.price'],
  [[step('descendant', 'ul', [named('products')]), step('child', 'li', [named('w-1/2')])], 'ul.products > li.w-1/2'],
  [[step('descendant', '*', [{ kind: 'attribute', name: 'id', value: 'main' }]), step('descendant', 'h1')], '#main h1'],
  [[step('descendant', 'b', [{ kind: 'attribute', name: 'itemprop', value: 'price' }])], 'b[itemprop=price]'],
  [[step('descendant', 'dt', [caption('Weight')]), step('following-sibling', 'dd', undefined, 1)], 'dt “Weight” + dd'],
  [[step('descendant', 'th', [caption('Tom\'s\u00a0"fee" [net]')])], 'th “Tom\'s "fee" [net]”'],
  [
    [step('descendant', 'li', [caption('ISBN:', 'starts')]), step('child', '#text', undefined, 2)],
    'li “ISBN:…” > text[2]',
  ],
  [[step('descendant', 'tr', [{ kind: 'has', steps: [step('child', 'td', [named('due')])] }])], 'tr:with(td.due)'],
  [[step('descendant', 'li', [{ kind: 'lacks', steps: [step('descendant', 'del')] }])], 'li:without(del)'],
  [[step('descendant', 'h2'), step('parent', '*')], 'h2 < parent'],
  [[step('descendant', '*', [{ kind: 'name', value: 'dc:creator' }])], 'dc:creator'],
  [[step('descendant', 'x-card'), step('child', '#shadow-root'), step('descendant', 'b')], 'x-card » b'],
])('a generated selector is shortened (%#)', (steps, short) => {
  expect(shortSelector({ xpath: printXPath(steps) })).toBe(short);
});

test.each([
  ['./td[3]/a', 'href', 'td[3] > a @href'],
  ['//a/@href', 'href', 'a @href'],
  ['.', undefined, 'the record itself'],
  ["//p[@class='offer big']", undefined, 'p.offer.big'],
  ['//p/a[position() < 2]', undefined, 'p > a[position() < 2]'],
  ['(//dd)[last()]', undefined, '(//dd)[last()]'],
  ['//h1 | //h2', undefined, '//h1 | //h2'],
  ['//a[1] | //b[2]', undefined, '//a[1] | //b[2]'],
])('%s is shortened only as far as it stays true', (xpath, attribute, short) => {
  expect(shortSelector({ xpath, attribute })).toBe(short);
});
