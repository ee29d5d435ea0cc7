import { expect, test } from 'vitest';
import { locatorOf } from '../wrapper/index.ts';
import { isPositional } from './position.ts';

const child = (tag, more = {}) => ({ axis: 'child', tag, ...more });
const next = (tag, position) => ({ axis: 'following-sibling', tag, position });
const caption = { tests: [{ kind: 'text', value: 'ISBN' }] };

test.each([
  ['a class', [child('span', { tests: [{ kind: 'class', value: 'price' }] })], false],
  ['a caption', [child('dt', caption), next('dd', 1)], false],
  [
    'a cell of a named row',
    [child('tr', { tests: [{ kind: 'has', steps: [child('th', caption)] }] }), child('td', { position: 2 })],
    false,
  ],
  ['a cell', [child('td', { position: 2 })], true],
  ['a later paragraph of a record', [next('p', 2)], true],
  ['the last of its kind', [child('span', { tests: [{ kind: 'lacks', steps: [next('span')] }] })], true],
])('whether %s slides with its siblings', (_, steps, expected) => {
  expect(isPositional(locatorOf(steps, 'record'))).toBe(expected);
});

test("a user's own XPath is judged by its text", () => {
  expect(['td[2]', "td[@class='price']"].map((xpath) => isPositional({ xpath }))).toEqual([true, false]);
});
