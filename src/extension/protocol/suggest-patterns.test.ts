import { expect, test } from 'vitest';
import { matchesUrl, readPatterns } from './patterns.ts';
import { suggestPatterns } from './suggest-patterns.ts';

const SITE = 'https://example.com';

test.each([
  ['/books/dune.html', '/books/emma.html /books/dune.html?page=2', '/books/ /films/dune.html'],
  ['/books/dune', '/books/emma', '/books /films/dune'],
  ['/blog/', '/blog/page/3/ /blog/?page=3', '/blog/my-first-post/ /about/'],
  ['/blog/page/3/', '/blog/ /blog/page/4/', '/blog/my-first-post/'],
  ['/blog/index.html', '/blog/ /blog/index2.html', '/blog/post.html'],
  ['/catalogue/page-2.html', '/catalogue/page-30.html', '/catalogue/dune_12/index.html'],
  ['/tw2', '/tw2?page=2 /tw2/page/2', '/ /about /tw2/item'],
  ['/', '/page/2/ /?p=2', '/about /pages/about'],
  ['/search?q=lamp#top', '/search?q=pan&page=2', '/searches'],
  ['/shop/item.php?id=4', '/shop/item.php?id=5', '/shop/cart.php'],
  ['/en/products', '/en/products?page=2', '/en/about'],
  ['/api/v2/books/17', '/api/v2/books/18', '/api/v2/films/17'],
  ['/books/1234/reviews', '/books/77/reviews', '/books/1234'],
  ['/category/lamps/', '/category/pans/ /category/lamps/page/2/', '/about/'],
  ['/category/lamps/page/2/', '/category/pans/ /category/lamps/', '/about/'],
  ['/how-to-boil-eggs/', '/poached-eggs/', '/ /about/'],
  ['/2017/03/09/fallout.php', '/2018/01/02/snow.php', '/about.php'],
  ['/brass-lamp-large/pd/DWFW/', '/copper-pan/pd/XKCD/', '/lamps/'],
])('%s takes %s, and not %s', (path, taken, left) => {
  const patterns = suggestPatterns(SITE + path);
  const takes = (other) => matchesUrl(patterns, SITE + other);
  expect(readPatterns(patterns.join(' '))).toEqual(patterns);
  expect(matchesUrl([patterns[0]], SITE + path)).toBe(true);
  expect(taken.split(' ').filter((other) => !takes(other))).toEqual([]);
  expect(left.split(' ').filter(takes)).toEqual([]);
});

test('a pattern holds no login, and a file has no siblings', () => {
  expect(suggestPatterns('http://user:secret@localhost:8080/a/7')).toEqual(['http://localhost:8080/a/*']);
  expect(suggestPatterns('file:///saved/page.html')).toEqual(['file:///saved/page.html']);
});
