import { expect, test } from 'vitest';
import { letteringOf } from './lettering.ts';

test.each([
  ['Oak desk Lamp', { words: 3, capitals: 2, signs: 0, isCaseless: false }],
  ['iPhone 15, Éco', { words: 2, capitals: 1, signs: 1, isCaseless: false }],
  ['€1.299,00', { words: 0, capitals: 0, signs: 3, isCaseless: false }],
  ['東京 🌧', { words: 0, capitals: 0, signs: 1, isCaseless: true }],
])('counts the words and signs of %s', (text, counts) => {
  expect(letteringOf(text)).toEqual(counts);
});
