import { expect, it } from 'vitest';
import { ratcliffObershelp } from './ratcliff.ts';

it.each([
  ['abcd', 'bcde', 6 / 8],
  ['lantern', 'pattern', 10 / 14],
  ['ab-cd', 'cd-ab', 4 / 10],
  ['', '', 1],
  ['abc', 'xyz', 0],
])('rates "%s" against "%s"', (a, b, expected) => expect(ratcliffObershelp(a, b)).toBeCloseTo(expected));
