import { expect, test } from 'vitest';
import { matchPattern } from '../text/regex.ts';
import { wholeMatch } from './whole-match.ts';

test.each([
  ['(\\d)\\1', 'Code 12 then 77', '77'],
  ['\\\\1', 'a\\1', '\\1'],
  ['(\\d+) kg', 'About 12 kg', '12 kg'],
])('%s keeps its whole match', (pattern, text, match) => {
  expect(matchPattern(wholeMatch(pattern), text)[1]).toBe(match);
});
