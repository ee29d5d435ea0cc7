import { expect, test } from 'vitest';
import { replaceRules, ruleEdit, ruleFrom } from './rule-edits.ts';

test('a form’s texts make a pinned rule', () => {
  expect(ruleFrom('length', { min: '0', max: '12' })).toEqual({ kind: 'length', min: 0, max: 12, pinned: true });
});

test.each([
  ['prefix', { text: '' }, 'Fill in “Text”, or cancel the rule.'],
  ['prefix', { text: 'a'.repeat(1001) }, '“Text” must be a shorter text.'],
  ['length', { min: '1.5', max: '3' }, '“From” must be a whole number of 0 or more.'],
  ['length', { min: '5', max: '3' }, 'The shortest length is above the longest.'],
  ['similarity', { text: 'Saw', least: '60' }, '“Least” must be a number from 0 to 1.'],
  ['pattern', { pattern: '(' }, 'The pattern ( is not valid'],
])('a bad %s rule is refused in the form’s own words (%#)', (kind, texts, message) => {
  expect(() => ruleFrom(kind, texts)).toThrow(message);
});

test('an edit touches only the kinds concerned, and adds no rule twice', () => {
  const [euro, each, short] = [
    { kind: 'prefix', text: '€' },
    { kind: 'suffix', text: 'each' },
    { kind: 'length', min: 1, max: 9 },
  ];
  const edited = (old, rule) => replaceRules([euro, short], ruleEdit([euro, short], old, rule));
  expect(edited(euro, each)).toEqual([short, each]);
  expect(edited(undefined, euro)).toEqual([short, euro]);
  expect(edited(short, undefined)).toEqual([euro]);
});
