import { expect, test } from 'vitest';
import { captionLikeness, SAME_CAPTION } from './caption.ts';

test.each([
  ['Colour', 'Color:', true],
  ['TOTAL TIME', 'Total time:', true],
  ['Author', 'Authors', true],
  ['Weight', 'Height', false],
  ['Weight', 'Shipping weight', false],
  ['Prep time', 'Cook time', false],
  ['Import duty', 'Export duty', false],
])('whether “%s” and “%s” are the same caption', (one, other, isSame) => {
  expect(captionLikeness(one, other) >= SAME_CAPTION).toBe(isSame);
});
