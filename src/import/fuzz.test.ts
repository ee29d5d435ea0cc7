import fc from 'fast-check';
import { expect, test } from 'vitest';
import { madeOf, seeded, unlessRefused } from '../common/fixtures/fuzz.ts';
import { open } from '../export/fixtures/site.ts';
import { adoptScraper, checkWrapper, matchCss as css, parseCsv, rescue } from '../index.ts';

const page = await open('https://shore.example', '/shelf1');
const name = fc.constantFrom(
  'title',
  'price',
  'item',
  'link',
  'tags',
  'cover',
  '__proto__',
  '_root',
  '(next page)',
  ' ',
);
const selector = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.constantFrom(
      'article',
      'h1',
      'h2',
      'a',
      'li',
      'img',
      '.price',
      './/span',
      '//h2/a/@href',
      '_parent_',
      '',
    ),
  },
  madeOf(['li', 'a', ':has(', ':eq(1)', '::text', 'xpath:', ..."[]()/.@>~,*'\\ "], 5),
);
const pattern = fc.oneof(fc.constantFrom('', '\\d+', '(\\w+) '), madeOf(['\\d', '(?P<n>', '\\1', ...'().+[a'], 3));
const attribute = fc.constantFrom('href', 'src', '', 'a b');

/** Whatever is adopted must be a wrapper that can be saved, and enough of the inputs must get that far. */
async function expectWrapperOrRefusal(inputs, adopt) {
  let adopted = 0;
  const settings = seeded(150);
  const property = fc.asyncProperty(inputs, async (input) => {
    const adoption = await unlessRefused(() => adopt(input));
    if (adoption) adopted += Math.sign(checkWrapper(adoption.wrapper).slots.length);
  });
  await fc.assert(property, settings);
  expect(adopted / settings.numRuns).toBeGreaterThan(0.1);
}

const imported = (data) => adoptScraper(page, JSON.stringify(data), { css });

test('any sitemap gives a wrapper or is refused', async () => {
  const type = fc.constantFrom(
    ...'Text Text Text Text Link Image Group Element Element ElementAttribute ElementClick Pagination HTML'.split(' '),
  );
  const entry = fc.record(
    {
      id: name,
      type: type.map((own) => `Selector${own}`),
      parentSelectors: fc.array(fc.oneof({ weight: 3, arbitrary: fc.constant('_root') }, name), {
        minLength: 1,
        maxLength: 2,
      }),
      selector,
      multiple: fc.boolean(),
      regex: pattern,
      extractAttribute: attribute,
    },
    { requiredKeys: ['id', 'type', 'parentSelectors', 'selector'] },
  );
  await expectWrapperOrRefusal(
    fc.record({ _id: fc.constant('old'), selectors: fc.array(entry, { minLength: 2, maxLength: 5 }) }),
    imported,
  );
});

test('any crawl4ai schema gives a wrapper or is refused', async () => {
  const type = fc.constantFrom(
    'text',
    'text',
    'attribute',
    'regex',
    'nested',
    'list',
    'nested_list',
    ['text', 'regex'],
    'html',
  );
  const { fields } = fc.letrec((tie) => ({
    fields: fc.array(tie('field'), { minLength: 1, maxLength: 3 }),
    field: fc.record(
      {
        name,
        type,
        selector,
        attribute,
        pattern,
        group: fc.nat(2),
        fields: fc.oneof({ maxDepth: 2 }, fc.constant([]), tie('fields')),
      },
      { requiredKeys: ['name', 'selector'] },
    ),
  }));
  await expectWrapperOrRefusal(
    fc.record({ baseSelector: fc.oneof(fc.constant('article'), selector), fields }),
    imported,
  );
});

test('any CSV gives a wrapper or is refused', async () => {
  const cell = fc.constantFrom(
    'Tide Tables',
    'The Long Reef',
    '1209.5',
    '1229.5',
    'coast; maps',
    'book/0',
    'Sea books',
    'ISBN',
    '978-1-200',
    '',
    '"',
  );
  const file = fc
    .tuple(
      fc.array(name, { minLength: 1, maxLength: 3 }),
      fc.array(fc.array(cell, { maxLength: 3 }), { minLength: 1, maxLength: 4 }),
      fc.constantFrom(',', '\t'),
    )
    .map(([header, rows, delimiter]) => [header, ...rows].map((row) => row.join(delimiter)).join('\n'));
  await expectWrapperOrRefusal(file, (text) => rescue(page, parseCsv(text), { name: 'old' }));
});
