import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readWrapper, recheckWrapper } from './index.ts';

const open = () => readWrapper(readFileSync(new URL('fixtures/released/product.json', import.meta.url), 'utf8'));

test('an unchanged wrapper is checked into one copy', () => {
  const wrapper = open();
  const copy = recheckWrapper(wrapper);
  expect(copy).toEqual(wrapper);
  expect(copy).not.toBe(wrapper);
  expect(recheckWrapper(wrapper)).toBe(copy);
});

test.each([
  ['a value', (wrapper) => Object.assign(wrapper.slots[0].locators[0], { xpath: '//h2' })],
  ['a new key', (wrapper) => Object.assign(wrapper, { alpha: 0.1 })],
  ['a list', (wrapper) => wrapper.slots.pop()],
])('an edit to %s is seen', (_, edit) => {
  const wrapper = open();
  const before = recheckWrapper(wrapper);
  edit(wrapper);
  expect(recheckWrapper(wrapper)).toEqual(wrapper);
  expect(before).not.toEqual(wrapper);
});

test('an edit that damages it is refused', () => {
  const wrapper = open();
  recheckWrapper(wrapper);
  wrapper.slots[0].locators = 'h1';
  expect(() => recheckWrapper(wrapper)).toThrow(/damaged at slots\.0\.locators/);
});
