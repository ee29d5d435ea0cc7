import { spawnSync } from 'node:child_process';
import { Script } from 'node:vm';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awkwardText, madeOf, seeded } from '../common/fixtures/fuzz.ts';
import { exportWrapper, learn, matchCss, parseDocument, selectorAs } from '../index.ts';
import { isElement } from '../page/page.ts';
import { find } from '../page/path.ts';
import { generateLocator } from '../selectors/generate.ts';
import { matchPattern } from '../text/regex.ts';
import { findPython } from './fixtures/run.ts';
import { EXPORT_TARGETS } from './index.ts';
import { pythonPattern } from './targets/patterns.ts';
import { printPython } from './targets/scrapy/python.ts';

const python = findPython();
const escaped = (text) => text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** What a Python expression gives for each item. One process serves them all. */
function inPython(expression, items) {
  const code = `import ast, json, re, sys; print(json.dumps([${expression} for item in json.load(sys.stdin)]))`;
  const { stdout, stderr } = spawnSync(python, ['-c', code], { input: JSON.stringify(items), maxBuffer: Infinity });
  expect(stdout.length, String(stderr)).toBeGreaterThan(0);
  return JSON.parse(stdout);
}

test('a copied selector finds its element, whatever the captions and classes', async () => {
  // `:contains` cannot collapse spaces, and Cheerio parts classes at any kind of them, so only plain single ones are used.
  // There is no `dt`, whose `dd` is taken to follow it at once.
  const { element } = fc.letrec((tie) => ({
    element: fc
      .tuple(
        fc.constantFrom('div', 'p', 'span', 'b', 'ul', 'li', 'h2'),
        fc.oneof(
          fc.constantFrom('', 'price'),
          awkwardText.map((text) => text.replace(/\s/g, ' ')),
        ),
        fc.array(
          fc.oneof(
            { maxDepth: 3 },
            awkwardText.map((text) => `Size${escaped(text.replace(/[ \t\r\n\0]+/g, ' '))}:`),
            tie('element'),
            tie('element'),
          ),
          { maxLength: 3 },
        ),
      )
      .map(([tag, name, children]) => `<${tag} class="${escaped(name)}">${children.join('')}</${tag}>`),
  }));
  const property = fc.asyncProperty(element, async (html) => {
    const page = await parseDocument(html, { type: 'html' });
    for (const node of page.nodes.filter(isElement)) {
      const locator = generateLocator(page, { node });
      const [xpath, css] = ['xpath', 'css'].map((language) => selectorAs(language, locator).text);
      expect(
        find(page, xpath).map((target) => target.node.id),
        xpath,
      ).toEqual([node.id]);
      // `:contains` also takes a longer caption, as its note says, which adds matches and upsets a count.
      if (css === null || /:not\(.*:contains/.test(css)) continue;
      const ids = matchCss(page, css).map(({ id }) => id);
      expect(css.includes(':contains(') ? ids.filter((id) => id === node.id) : ids, css).toEqual([node.id]);
    }
  });
  await fc.assert(property, seeded(100));
});

test('names and captions stay data in every target', async () => {
  const spiders = [];
  const property = fc.asyncProperty(awkwardText, awkwardText, async (text, caption) => {
    const name = `n${text}`;
    const page = await parseDocument(`<dl><dt>Size${escaped(caption)}<dd>1<dt>Other<dd>2</dl>`);
    const wrapper = learn(page, { name, labels: [{ slot: name, xpath: '//dd[1]' }] });
    const { scrapy, playwright, sheets, ...others } = Object.fromEntries(
      Object.keys(EXPORT_TARGETS).map((target) => [target, exportWrapper(wrapper, target).text]),
    );
    const data = playwright.slice(playwright.indexOf('const START'), playwright.indexOf('\nconst { CHROMIUM'));
    expect(new Script(`${data}; wrapper`).runInNewContext({ checkWrapper: (own) => own })).toEqual(wrapper);
    const [, names, [formula]] = parse(sheets, { relax_column_count: true });
    const [, query] = /^=IMPORTXML\(\$B\$1,"normalize-space\(((?:[^"]|"")*)\)"\)$/.exec(formula);
    expect([names, find(page, query.replaceAll('""', '"'))]).toEqual([[name], find(page, '//dd[1]')]);
    expect(JSON.parse(others.crawl4ai).fields[0].name).toBe(name);
    spiders.push([scrapy, name]);
  });
  await fc.assert(property, seeded(40));
  if (!python) return;
  expect(inPython('ast.parse(item[0]).body[-2].body[5].value.keys[0].value', spiders)).toEqual(
    spiders.map(([, name]) => name),
  );
});

test.skipIf(!python && !process.env.CI)('any data is the same in Python', () => {
  const data = fc.sample(fc.jsonValue({ stringUnit: 'binary' }), seeded(300));
  expect(
    JSON.stringify(
      inPython(
        'ast.literal_eval(item)',
        data.map((own) => printPython(own)),
      ),
    ),
  ).toBe(JSON.stringify(data));
});

test.skipIf(!python && !process.env.CI)('a pattern matches the same in Python', () => {
  const pieces = [
    'a',
    'b',
    '.',
    '\\d',
    '\\w+',
    '\\s',
    '\\b',
    '[^]',
    '[a\\]]',
    '[(?<]',
    '\\(?<',
    '(?<n>a|1)\\k<n>',
    '(?<=a)',
    '(?<!b)',
    '(a)?',
    'b*?',
    '1{1,2}',
    '^',
    '$',
    '|',
    '\\/',
    '\\u00e9',
  ];
  const written = fc.tuple(
    madeOf(pieces, 4).filter((own) => own.split('(?<n>').length < 3),
    madeOf('aab1 é<]/', 6),
  );
  const cases = fc.sample(written, seeded(500));
  const translated = cases.map(([pattern, text]) => [pythonPattern({ notes: new Set() }, pattern), text]);
  const found = inPython('(lambda match: match and match[0])(re.search(*item, re.ASCII))', translated);
  for (const [at, [pattern, text]] of cases.entries())
    expect(found[at], `${pattern} in ${text}`).toBe(matchPattern(pattern, text)?.[0] ?? null);
});
