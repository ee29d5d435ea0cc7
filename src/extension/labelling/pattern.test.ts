import { expect, test } from 'vitest';
import { matchesUrl } from '../protocol/patterns.ts';
import { suggestPattern } from './pattern.ts';

test.each([
  ['https://example.com/', 'https://example.com/'],
  ['https://example.com/search?q=lamp#top', 'https://example.com/search'],
  ['https://example.com/books/dune', 'https://example.com/books/*'],
  ['https://example.com/books/1234/reviews', 'https://example.com/books/*'],
  ['https://example.com/shop/item.php?id=4', 'https://example.com/shop/item.php'],
  ['https://example.com/how-to-boil-eggs/', 'https://example.com/*'],
  ['http://user:secret@localhost:8080/a/7', 'http://localhost:8080/a/*'],
  ['file:///saved/page.html', 'file:///saved/page.html'],
])('%s suggests %s, which takes it', (address, pattern) => {
  expect(suggestPattern(address)).toBe(pattern);
  expect(matchesUrl([pattern], address)).toBe(true);
});
