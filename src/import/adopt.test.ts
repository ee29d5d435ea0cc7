import { describe, expect, test } from 'vitest';
import { open, wholeJob } from '../export/fixtures/site.ts';
import {
  adoptScraper,
  adoptSelectors,
  matchCss as css,
  exportWrapper,
  extract,
  parseDocument,
  rowsOf,
} from '../index.ts';

const ORIGIN = 'https://shore.example';
const [shelf, book, notices] = await Promise.all(['/shelf1', '/book/0', '/notices'].map((path) => open(ORIGIN, path)));
const rows = (wrapper, page) =>
  rowsOf(wrapper, { source: '', extraction: extract(wrapper, page) }, { provenance: false });
const scraper = (selectors, record) => ({
  name: 'old',
  record,
  slots: Object.entries(selectors).map(([name, selector]) => ({ name, selector })),
});
const adopt = (page, selectors, record, existing) =>
  adoptSelectors(page, scraper(selectors, record), { css, existing });

describe('selectors', () => {
  test.each([
    ['//h1', 'Tide Tables'],
    ['//h1/text()', 'Tide Tables'],
    ['normalize-space(//h1)', 'Tide Tables'],
    ['(//td)[2]', '8 and up'],
    ['body > h1::text', 'Tide Tables'],
    ['th:contains("Weight") + td', '100 g'],
    ['.specs td:eq(1)', '8 and up'],
    ['html::attr(lang)', 'de'],
    ['//html/@lang', 'de'],
  ])('%s becomes a slot with rules', (selector, value) => {
    const { wrapper, notes } = adopt(book, { value: selector });
    expect([rows(wrapper, book), notes]).toEqual([[{ value }], []]);
    expect(wrapper.slots[0].rules).not.toEqual([]);
  });

  test('one that finds nothing is named, and a bad one is refused', () => {
    expect(adopt(book, { title: 'h1', price: '.price' }).notes).toEqual([expect.stringMatching(/“price” is left out/)]);
    expect(() => adopt(book, { price: '.price' })).toThrow(/No selector works/);
    expect(() => adopt(book, { price: 'a[' })).toThrow(/CSS selector “a\[” cannot be used/);
    expect(() => adoptSelectors(book, scraper({ title: 'h1' }))).toThrow(/only XPath/);
  });

  test('several matches beside a single value are one slot’s many values', () => {
    expect(rows(adopt(book, { title: 'h1', facts: 'th' }).wrapper, book)[0].facts).toHaveLength(3);
  });

  test.each([
    [{ title: 'h2', rating: '.rating', tags: 'li', link: 'a::attr(href)' }, 'article.md\\:flex'],
    [{ title: './h2', rating: 'span[2]/text()', tags: './/li', link: 'h2/a/@href' }, '//article'],
    [{ tags: '.tags li', rating: '.rating', title: '//h2', link: 'h2 a::attr(href)' }, undefined],
  ])('%o make a list whose rows stay aligned', (selectors, record) => {
    const { wrapper, notes } = adopt(shelf, selectors, record);
    expect(rows(wrapper, shelf)[2]).toEqual({
      title: 'The Long Reef',
      rating: null,
      tags: ['coast', 'maps', 'birds'],
      link: `${ORIGIN}/book/2`,
    });
    expect(notes).toEqual([]);
  });

  test('records may run over siblings', () => {
    const { wrapper } = adopt(notices, { deadline: '.deadline', title: 'h3' });
    expect(rows(wrapper, notices).slice(2, 4)).toEqual([
      { title: 'Gull watch', deadline: null },
      { title: 'Seal day', deadline: '1 July 2026' },
    ]);
  });

  test('join an existing list', () => {
    const { wrapper } = adopt(
      shelf,
      { rating: '.rating', shelf: 'h1' },
      undefined,
      adopt(shelf, { title: 'h2' }, 'article').wrapper,
    );
    expect(rows(wrapper, shelf)[1]).toEqual({ title: 'Crème & "Kelp"', rating: '1/5', shelf: 'Sea books' });
  });
});

describe('files', () => {
  const selector = (id, type, parent, selector, more) => ({
    id,
    type: `Selector${type}`,
    parentSelectors: [parent].flat(),
    selector,
    ...more,
  });
  const sitemap = JSON.stringify({
    _id: 'books',
    selectors: [
      selector('pages', 'Link', ['_root', 'pages'], 'a[rel=next]', { multiple: true }),
      selector('card', 'Element', ['_root', 'pages'], 'article', { multiple: true }),
      selector('book', 'Link', 'card', '> h2 a'),
      selector('pages_count', 'Text', 'card', 'p:contains("Pages")', { regex: '(\\d)\\d\\d$' }),
      selector('popup', 'PopupLink', 'card', 'a'),
      selector('weight', 'Text', 'book', 'th:contains("Weight") + td'),
    ],
  });

  test('a sitemap brings its list and paging, and names the rest', () => {
    const { wrapper, notes } = adoptScraper(shelf, sitemap, { css });
    expect(rows(wrapper, shelf)[0]).toEqual({
      book: 'Tide Tables',
      'book-href': `${ORIGIN}/book/0`,
      pages_count: '200',
    });
    expect(wrapper.paging.kind).toBe('next');
    expect(notes).toEqual([expect.stringMatching(/“popup”.*SelectorPopupLink/), expect.stringContaining('“weight”')]);
  });

  test('on a detail page, a sitemap brings that page’s selectors', () => {
    expect(rows(adoptScraper(book, sitemap, { css }).wrapper, book)).toEqual([{ weight: '100 g' }]);
  });

  test('a crawl4ai schema brings nested fields, lists and patterns', () => {
    const fields = [
      { name: 'title', selector: 'h2', type: 'text', transform: 'uppercase' },
      {
        name: 'facts',
        selector: 'p',
        type: 'nested',
        fields: [{ name: 'pages', type: 'regex', pattern: 'Pages: (?P<n>\\d+)' }],
      },
      { name: 'tags', selector: 'li', type: 'list', fields: [{ name: 'tag', type: 'text' }] },
      { name: 'sum', type: 'computed' },
    ];
    const { wrapper, notes } = adoptScraper(shelf, JSON.stringify({ baseSelector: 'article', fields }), { css });
    expect(rows(wrapper, shelf)[0]).toEqual({
      title: 'Tide Tables',
      'facts.pages': '200',
      tags: ['coast', 'maps', 'birds'],
    });
    expect(notes).toEqual([expect.stringContaining('uppercase'), expect.stringContaining('computed')]);
  });

  test.each(['crawl4ai', 'webscraper'])('a wrapper exported to %s comes back', async (target) => {
    const { wrapper } = adoptScraper(shelf, exportWrapper(await wholeJob(ORIGIN), target).text, { css });
    expect(rows(wrapper, shelf)[2]).toMatchObject({
      title: 'The Long Reef',
      rating: null,
      isbn: '978-1-200',
      shelf: 'Sea books',
    });
  });

  test.each([
    ['{', /not valid JSON/],
    ['null', /neither/],
    ['{"_id":"a","selectors":[{"id":3}]}', /cannot be read at selectors.0.id/],
  ])('%s is refused with its cause', (text, cause) => {
    expect(() => adoptScraper(shelf, text, { css })).toThrow(cause);
  });
});

describe('an imported scraper', () => {
  const text = (id, selector) => ({ id, selector, type: 'SelectorText', parentSelectors: ['_root'] });
  const sitemap = (...selectors) => JSON.stringify({ _id: 'old', selectors });
  const many = (length) => sitemap(...Array.from({ length }, (_, at) => text(`s${at}`, 'li')));
  const imported = async (file) =>
    adoptScraper(await parseDocument(`<ul>${'<li>Item'.repeat(300)}</ul>`), file, { css });

  test.each([
    ['5 MB', ' '.repeat(5_000_001)],
    ['500 selectors', many(501)],
    ['200 slots', many(201)],
    ['5000 characters', sitemap(text('a', `${'p,'.repeat(2500)}li`))],
    ['10 levels', `{"baseSelector":"li","fields":[${'{"name":"a","fields":['.repeat(5000)}${']}'.repeat(5000)}]}`],
    ['too many nodes', sitemap(text('a', 'p ~ * ~ * ~ * ~ * ~ * ~ *'))],
  ])('is refused past a limit: %s', async (limit, file) => {
    await expect(imported(file)).rejects.toThrow(limit);
  });

  test('may start a selector with a pseudo-class', async () => {
    expect((await imported(sitemap(text('a', ':nth-child(7)')))).notes).toEqual([]);
  });
});

test('an XPath that misses a default namespace is given in the form that works', async () => {
  const feed = await parseDocument(
    '<feed xmlns="urn:feed"><entry><title>One</title></entry><entry><title>Two</title></entry></feed>',
  );
  const adopted = (selector) => adoptSelectors(feed, { name: 'feed', slots: [{ name: 'title', selector }] });
  const written = "//*[name()='entry']/*[name()='title'][.!='title']";
  expect(() => adopted("//entry/title[.!='title']")).toThrow(`in a namespace. Write ${written}`);
  expect(extract(adopted(written).wrapper, feed).records).toHaveLength(2);
});
