import { expect, test } from 'vitest';
import { briefReasons, leadingCandidates } from './briefly.ts';

test.each([
  ['repaired', [0.9, 0.08], 1],
  ['uncertain', [0.5, 0.3, 0.2], 2],
  ['uncertain', [0.6, 0.01], 1],
  ['missing', [0.1], 0],
])('a slot that is %s with %j leads with %i', (status, confidences, shown) => {
  const candidates = confidences.map((confidence) => ({ confidence }));
  expect(leadingCandidates(status, candidates)).toEqual(candidates.slice(0, shown));
});

test('the strongest reason against a candidate is never cut', () => {
  expect(briefReasons(['a', 'b', 'c', 'but d', 'but e'])).toEqual(['a', 'b', 'but d']);
  expect(briefReasons(['a', 'b', 'c', 'd'])).toEqual(['a', 'b', 'c']);
});
