import { expect, test } from 'vitest';
import { isOwnPage, ownTextsOf } from './redirects.ts';

test.each([
  ['/item/7', '/en/item/7-blue-mug/', '', true],
  ['/item/7', '/item/7/blue-mug', '', true],
  ['/blue-mug?ref=list&pos=3', '/blue-mug.html', '', true],
  ['/go/81', '/p/mug', 'Blue Mug | Crockery and Sons', true],
  ['/item/7', '/item/70', 'Red Mug', false],
  ['/blue-mug', '/blue-mug-xl', 'Blue Mug XL', false],
  ['/blue-mug?variant=2', '/blue-mug', '', false],
  ['/show.php?n=7', '/show.php?n=8', '', false],
  ['/show.php?n=7', '/show.php', '', false],
  ['/7/view', '/8/view', '', false],
  ['/item/7', '/brands/potters', 'Potters', false],
])('%s that leads to %s, headed “%s”, is the record’s own page: %s', (asked, reached, heading, isOwn) => {
  const records = ['Blue Mug', 'Jug'].map((name) => ({ name: { value: name }, brand: { value: 'Potters' } }));
  const [from, to] = [asked, reached].map((path) => `https://shop.example${path}`);
  expect(isOwnPage(from, to, [heading], ownTextsOf(records[0], records))).toBe(isOwn);
});
