import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { exportWrapper, learn, matchCss, parseDocument, selectorAs } from '../../index.ts';
import { find } from '../../page/path.ts';
import { readTarget } from '../../page/shown-text.ts';
import { generateLocator } from '../../selectors/generate.ts';
import { locatorOf } from '../../wrapper/index.ts';
import { NESTED, nestedWrapper } from '../fixtures/nested.ts';
import { findPython, runIn } from '../fixtures/run.ts';
import { bookWrapper, noticesWrapper, open, PAGES, wholeJob } from '../fixtures/site.ts';
import { EXPORT_TARGETS } from '../index.ts';

const python = findPython();
const LXML_TOOLS = fileURLToPath(new URL('../fixtures/lxml_tools.py', import.meta.url));
const COLUMN = /^=BYROW\(IMPORTXML\(\$B\$1,"([^"]*)"\),LAMBDA/;
const ORIGIN = 'https://shore.example';
const exported = (wrapper, target) => JSON.parse(exportWrapper(wrapper, target).text);
const notesOf = (wrapper, target) => exportWrapper(wrapper, target).notes.join('\n');
const texts = (page, xpath, from) => find(page, xpath, from).map((target) => readTarget(page, target));
const withSlot = (wrapper, changes) => ({
  ...wrapper,
  slots: wrapper.slots.with(0, { ...wrapper.slots[0], ...changes }),
});
const DEADLINES = ['3 May 2026', '9 June 2026', undefined, '1 July 2026', '4 August 2026'];

describe('crawl4ai', () => {
  async function read(wrapper, path) {
    const [page, { baseSelector, fields }] = [await open(ORIGIN, path), exported(wrapper, 'crawl4ai')];
    for (const { selector } of fields) expect(selector).toMatch(/^\.\//);
    const recordOf = ({ node }) =>
      Object.fromEntries(fields.map(({ name, selector }) => [name, texts(page, selector, node)[0]]));
    return find(page, baseSelector).map(recordOf);
  }

  test('fields start at the record and end on an element', async () => {
    const job = await wholeJob(ORIGIN);
    expect((await read(job, '/shelf1'))[2]).toMatchObject({
      title: 'The Long Reef',
      rating: undefined,
      shelf: 'Sea books',
    });
    expect(await read(job.detail.wrapper, '/book/1')).toMatchObject([{ age: '9 and up' }]);
    const field = (name) => exported(job, 'crawl4ai').fields.find((field) => field.name === name);
    expect(field('link')).toMatchObject({ type: 'attribute', attribute: 'href', default: '' });
    expect(field('tags')).toMatchObject({ type: 'list', fields: [{ type: 'text' }] });
    expect('ISBN: 978-1\n Pages: 3'.match(field('isbn').pattern)[field('isbn').group]).toBe('978-1');
    expect(notesOf(job, 'crawl4ai')).toMatch(/Paging is left out.*detail pages.*Numbers and dates.*“price”/s);
  });

  test('no field is taken from the next record', async () => {
    expect((await read(await noticesWrapper(ORIGIN), '/notices')).map(({ deadline }) => deadline)).toEqual(DEADLINES);
  });

  test('an older layout counts only where the newer finds nothing', async () => {
    const layouts = (...tags) => ({ locators: tags.map((tag) => locatorOf([{ axis: 'descendant', tag }])) });
    const wrapper = await bookWrapper(ORIGIN);
    expect((await read(withSlot(wrapper, layouts('td', 'h1')), '/book/0'))[0].title).toBe('100 g');
    expect((await read(withSlot(wrapper, layouts('h2', 'h1')), '/book/0'))[0].title).toBe('Tide Tables');
  });
});

test('changedetection.io gets one watch, with each record’s values together', async () => {
  const job = await wholeJob(ORIGIN);
  const watches = exported(job, 'changedetection');
  expect(watches).toEqual([
    { url: `${ORIGIN}/shelf1`, title: 'Shore books', include_filters: [expect.stringMatching(/^xpath1:/)] },
  ]);
  const lines = texts(await open(ORIGIN, '/shelf1'), watches[0].include_filters[0].slice(7));
  expect(lines.filter((line) => /^(Sea books|book\/|1\.2)/.test(line)).join(' ')).toBe(
    'Sea books book/0 1.209,50 € book/1 1.219,50 € book/2 1.229,50 €',
  );
  expect(notesOf(job, 'changedetection')).toMatch(/whole text is watched.*“isbn”/);
  const [alone] = exported({ ...job, slots: [job.slots[5]] }, 'changedetection');
  expect(alone.extract_text).toEqual([expect.stringMatching(/^\/ISBN.*\/m$/)]);
});

test('changedetection.io watches whole records when the slots overflow a filter', async () => {
  const job = await wholeJob(ORIGIN);
  const { text, notes } = exportWrapper({ ...job, slots: Array(100).fill(job.slots[3]) }, 'changedetection');
  expect(texts(await open(ORIGIN, '/shelf1'), JSON.parse(text)[0].include_filters[0].slice(7))).toHaveLength(3);
  expect(notes.join()).toContain('all of each record’s text');
});

describe('Sheets', () => {
  const sheetOf = (wrapper) => parse(exportWrapper(wrapper, 'sheets').text, { relax_column_count: true });

  test('gets a formula for each record where some lack the value, and names stay text', async () => {
    const wrapper = withSlot(await noticesWrapper(ORIGIN), { name: '=1+1' });
    const [address, names, formulas] = sheetOf(wrapper);
    expect([address[1], names[0]]).toEqual([`${ORIGIN}/notices`, "'=1+1"]);
    const [, query] = /^=IMPORTXML\(\$B\$1,"normalize-space\((.*)\)"\)$/.exec(formulas[2]);
    const page = await open(ORIGIN, '/notices');
    expect(DEADLINES.map((_, at) => texts(page, query.replaceAll('"&(ROW()-2)&"', at + 1))[0])).toEqual(DEADLINES);
    expect(notesOf(wrapper, 'sheets')).toMatch(/Fill these down.*: “place”, “deadline”\./);
  });

  test('gets one call for a full column, which finds nothing when its rows would slip', async () => {
    const [, query] = COLUMN.exec(sheetOf(await wholeJob(ORIGIN))[2][3]);
    expect(texts(await open(ORIGIN, '/shelf1'), query)).toEqual(['1.209,50 €', '1.219,50 €', '1.229,50 €']);
    for (const change of ['', '$&$&'])
      expect(
        texts(await parseDocument(PAGES['/shelf1'].replace(/<span class="price">.*?<\/span>/, change)), query),
      ).toEqual([]);
  });
});

describe.skipIf(!python && !process.env.CI).concurrent('with lxml and the page as it is served', () => {
  const TOTALS = ['a table with a total in its footer', 'a table with a total in its last row'];
  const PLAIN = [...TOTALS, 'headings over groups', 'a child list', 'a thread'];
  const valuesIn = (row) => (typeof row === 'string' ? row : Object.values(row).flatMap(valuesIn));

  async function run(name, target, pick = (text) => text) {
    const { source, rows } = NESTED[name];
    const { text } = exportWrapper(await nestedWrapper(name), target);
    const files = { 'export.json': pick(text), page: source };
    const { rows: given, log } = await runIn(files, [python, LXML_TOOLS, target, 'export.json', 'page']);
    expect(log).toBe('');
    return [given, rows];
  }

  test.each(PLAIN)('crawl4ai gives Limpet’s rows for %s', async (name) => {
    const [given, rows] = await run(name, 'crawl4ai');
    expect(given).toEqual(rows);
  });

  test.each([...PLAIN, 'a feed'])('changedetection.io gives Limpet’s values in order for %s', async (name) => {
    const [[lines], rows] = await run(name, 'changedetection', (text) =>
      JSON.stringify(JSON.parse(text)[0].include_filters.map((filter) => filter.slice(7))),
    );
    // A heading stands once, above its group.
    const values = rows.flatMap(({ kind, ...row }, at) =>
      [kind === rows[at - 1]?.kind ? [] : kind, valuesIn(row)].flat(),
    );
    expect(lines).toEqual(values);
  });

  test.each([...TOTALS, 'a feed'])('Sheets gives Limpet’s columns for %s', async (name) => {
    const [columns, rows] = await run(name, 'sheets', (text) =>
      JSON.stringify(parse(text, { relax_column_count: true })[2].map((formula) => COLUMN.exec(formula)[1])),
    );
    expect(columns).toEqual(Object.keys(rows[0]).map((key) => rows.map((row) => row[key])));
  });
});

test.each([
  ['crawl4ai', 'hidden and struck text, and lines', /struck-out text is read.*<br>/s],
  ['crawl4ai', 'a total that the user left out', /that you left out are read too/],
  ['sheets', 'a text that stands for no value', /stands for no value.*“price”/],
  ['webscraper', 'a table with a total in its last row', /total.*may be read as a record/],
  ['sheets', 'a child list', /“reviews” is left out/],
  ['webscraper', 'headings over groups', /“kind” is left out/],
  ['playwright', 'a thread', /not on npm/],
])('%s has a note on %s', async (target, name, note) => {
  expect(notesOf(await nestedWrapper(name), target)).toMatch(note);
});

test.each(['crawl4ai', 'webscraper', 'playwright'])('%s refuses a feed', async (target) => {
  const wrapper = await nestedWrapper('a feed');
  expect(() => exportWrapper(wrapper, target)).toThrow('reads only HTML');
});

test.each(['scrapy', 'crawl4ai', 'webscraper', 'changedetection', 'sheets'])(
  '%s says that Markdown comes as text',
  async (target) => {
    expect(notesOf(withSlot(await bookWrapper(ORIGIN), { clean: { type: 'markdown' } }), target)).toMatch(
      /plain text: “title”/,
    );
  },
);

test('a sitemap keeps the records of a table whose head is never closed', async () => {
  const page = await parseDocument('<table><thead><tr><td>Tea<td>Price<tr><td>Assam<td>£4<tr><td>Sencha<td>£6</table>');
  const labels = [2, 3].map((record) => ({ slot: 'name', record, xpath: `//tr[${record}]/td[1]` }));
  const [{ selector }] = exported(learn(page, { name: 'Teas', repeats: true, labels }), 'webscraper').selectors;
  expect(matchCss(page, selector).map((node) => readTarget(page, { node }))).toEqual(['Assam £4', 'Sencha £6']);
});

test('a sitemap follows Web Scraper’s rules for ids and parents', async () => {
  const job = withSlot(await wholeJob(ORIGIN), { name: 'id' });
  const { _id, selectors } = exported({ ...job, name: '7 Seas' }, 'webscraper');
  const parents = Object.fromEntries(selectors.map(({ id, parentSelectors }) => [id, parentSelectors.join()]));
  expect(_id).toBe('wrapper_7_seas');
  expect(parents).toMatchObject({
    pagination: '_root,pagination',
    record: 'pagination',
    id_: 'record',
    shelf: 'pagination',
    age: 'link',
  });
  expect(notesOf(job, 'webscraper')).toContain('“id” is renamed “id_”');
});

test.each(Object.keys(EXPORT_TARGETS))('%s says that it cannot reach a frame or a shadow root', async (target) => {
  const wrapper = await bookWrapper(ORIGIN);
  const steps = [
    { axis: 'descendant', tag: 'x-card' },
    { axis: 'child', tag: '#shadow-root' },
    { axis: 'child', tag: 'b' },
  ];
  const about = (changes) =>
    exportWrapper(withSlot(wrapper, changes), target).notes.filter((note) => note.includes('“title”'));
  expect(about({})).toEqual([]);
  expect(about({ locators: [locatorOf(steps)] })).toEqual([expect.stringContaining('shadow root')]);
  expect(about({ frame: '*://other.example/*' })).toEqual([expect.stringContaining('frame')]);
});

test.each(['scrapy', 'sheets', 'changedetection'])('%s says when only scripts create a slot', async (target) => {
  expect(notesOf(withSlot(await bookWrapper(ORIGIN), { scripted: true }), target)).toMatch(/scripts create.*“title”/);
});

test('a wrapper with no address says what to replace', async () => {
  expect(notesOf({ ...(await bookWrapper(ORIGIN)), url: undefined }, 'webscraper')).toContain('has no web address');
});

describe('a copied selector', () => {
  const classed = (value) => locatorOf([{ axis: 'descendant', tag: 'p', tests: [{ kind: 'class', value }] }]);

  test.each(['md:flex', 'w-1/2', '2xl', "a'b", 'w-[3px]'])('escapes the class %s', async (name) => {
    const page = await parseDocument(`<p>no</p><p class="x ${name}">yes</p>`, { type: 'html' });
    expect(matchCss(page, selectorAs('css', classed(name)).text).map((node) => readTarget(page, { node }))).toEqual([
      'yes',
    ]);
    expect(texts(page, selectorAs('xpath', classed(name)).text)).toEqual(['yes']);
  });

  test('selects the same element as its XPath, for every element of a page', async () => {
    for (const page of [await open(ORIGIN, '/shelf1'), await open(ORIGIN, '/book/0'), await open(ORIGIN, '/notices')]) {
      for (const { node } of find(page, '//body//*[normalize-space()][not(self::script)]')) {
        const css = selectorAs('css', generateLocator(page, { node })).text;
        expect(
          matchCss(page, css).map(({ id }) => id),
          css,
        ).toEqual([node.id]);
      }
    }
  });

  test('says why CSS cannot give a text node', () => {
    const locator = locatorOf([
      { axis: 'descendant', tag: 'p' },
      { axis: 'child', tag: '#text' },
    ]);
    expect(selectorAs('css', locator)).toEqual({ text: null, notes: [expect.stringContaining('text node')] });
  });

  test('allows for a tbody that the served page may lack', async () => {
    const steps = ['table', 'tbody', 'tr', 'td'].map((tag, at) => ({ axis: at ? 'child' : 'descendant', tag }));
    const wrapper = withSlot(await bookWrapper(ORIGIN), { locators: [locatorOf(steps)] });
    expect(exported(wrapper, 'changedetection')[0].include_filters[0]).toContain('//table/tbody/tr/td | //table/tr/td');
  });
});
