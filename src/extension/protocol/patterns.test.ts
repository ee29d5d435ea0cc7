import { expect, test } from 'vitest';
import { matchesSite, matchesUrl, readPatterns, siteOf } from './patterns.ts';

test.each([
  ['https://shop.test/books/*', 'https://shop.test/books/1?ref=a#top', true],
  ['https://shop.test/books/*', 'https://shop.test/films/1', false],
  ['https://shop.test/', 'https://shop.test/?page=2', true],
  ['https://shop.test/list?kind=a*', 'https://shop.test/list?kind=b', false],
  ['https://shop.test/c++(1)/*', 'https://shop.test/c++(1)/a', true],
  ['*://*.shop.test/*', 'http://shop.test/', true],
  ['*://*.shop.test/*', 'https://www.shop.test/', true],
  ['*://*.shop.test/*', 'https://workshop.test/', false],
  ['https://shop.test/*', 'https://shop.test.example.org/', false],
  ['https://shop.test/*', 'https://example.org/https://shop.test/', false],
  ['https://shop.test/*', 'http://shop.test/', false],
  ['http://localhost/*', 'http://localhost:8080/', true],
  ['http://localhost:3000/*', 'http://localhost:8080/', false],
  ['file:///pages/*', 'file:///pages/a.html', true],
  ['not a pattern', 'https://shop.test/', false],
])('%s against %s is %s', (pattern, url, expected) => {
  expect(matchesUrl([pattern], url)).toBe(expected);
});

test('a site is matched whatever the path, and its permission has no port', () => {
  expect(matchesSite(['https://shop.test/books/*'], 'https://shop.test/films/1')).toBe(true);
  expect(siteOf('http://localhost:8080/a')).toBe('http://localhost/*');
  expect(siteOf('file:///a.html')).toBeUndefined();
});

test('a pattern with enough stars to stall a match is refused', () => {
  expect(readPatterns('https://shop.test/*/a/*/b/*\n file:///a')).toHaveLength(2);
  expect(() => readPatterns('https://shop.test/*a*a*a*a*b')).toThrow('up to three stars');
});
