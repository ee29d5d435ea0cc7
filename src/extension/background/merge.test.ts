import { expect, test } from 'vitest';
import { merge } from './merge.ts';

const slot = (name, xpath = `//${name}`) => ({ name, locators: [{ xpath }] });
const base = { name: 'Shop', slots: [slot('title'), slot('price')] };

test('edits of different slots and settings are joined, removals too', () => {
  const theirs = { ...base, name: 'Store', slots: [slot('title', '//h2'), slot('price')] };
  const mine = { ...base, alpha: 0.5, slots: [slot('title'), slot('stock')] };
  expect(merge(base, theirs, mine)).toEqual({
    name: 'Store',
    alpha: 0.5,
    slots: [slot('title', '//h2'), slot('stock')],
  });
});

test('the same edit on both sides is no collision, whatever the order of its keys', () => {
  const theirs = { ...base, slots: [slot('title', '//h2')] };
  expect(merge(base, theirs, { ...base, slots: [{ locators: [{ xpath: '//h2' }], name: 'title' }] })).toEqual(theirs);
});

test('a slot that one side changed and the other changed or removed collides', () => {
  const theirs = { ...base, slots: [slot('title'), slot('price', '//b')] };
  expect(merge(base, theirs, { ...base, slots: [slot('title'), slot('price', '//i')] })).toBeUndefined();
  expect(merge(base, theirs, { ...base, slots: [slot('title')] })).toBeUndefined();
});

test('a slot made for the old record selector is not joined with a new one', () => {
  const list = { ...base, list: { locators: [{ xpath: '//li' }] } };
  const moved = { ...list, list: { locators: [{ xpath: '//tr' }] } };
  const widened = { ...list, slots: [...list.slots, slot('stock')] };
  expect(merge(list, moved, widened)).toBeUndefined();
  expect(merge(list, widened, moved)).toBeUndefined();
  expect(merge(list, moved, { ...list, name: 'Store' })).toEqual({ ...moved, name: 'Store' });
});
