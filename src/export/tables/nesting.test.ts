import { describe, expect, test } from 'vitest';
import { PRODUCT_LABELS, productPage, REVIEWS } from '../../common/fixtures/nested.ts';
import { columnsOf, extract, learn, parseDocument, reviewOf, rowsOf, tableFile } from '../../index.ts';

const page = await parseDocument(productPage());
const both = learn(page, { name: 'shop', labels: PRODUCT_LABELS });
const reviewed = learn(page, { name: 'shop', labels: PRODUCT_LABELS.slice(0, 3) });

const readingOf = async (wrapper, html) => ({ source: 's', extraction: extract(wrapper, await parseDocument(html)) });

async function lines(format, wrapper, reading, child?) {
  const file = await tableFile(format, columnsOf(wrapper, { provenance: false, child }), rowsOf(wrapper, reading));
  return (await file.text()).trim().split(/\r?\n/);
}

describe('child lists', () => {
  test('JSON nests them all', async () => {
    expect((await lines('jsonl', both, await readingOf(both, productPage()))).map(JSON.parse)).toEqual([
      {
        name: 'Storm Lantern',
        reviews: REVIEWS.map(([author, , stars]) => ({ author, stars })),
        variants: [
          { size: 'Small', price: '$38.00' },
          { size: 'Large', price: '$48.00' },
        ],
      },
    ]);
  });

  test('a table takes the only one unasked, and a parent with no children keeps its row', async () => {
    const header = 'name,reviews.author,reviews.stars';
    expect(await lines('csv', reviewed, await readingOf(reviewed, productPage()))).toEqual([
      header,
      ...REVIEWS.map(([author, , stars]) => `Storm Lantern,${author},${stars}`),
    ]);
    const bare = await readingOf(reviewed, productPage({ reviews: [] }));
    expect(await lines('csv', reviewed, bare)).toEqual([header, 'Storm Lantern,,']);
    expect(await lines('jsonl', reviewed, bare)).toEqual(['{"name":"Storm Lantern","reviews":[]}']);
    expect(reviewOf(reviewed, bare)).toEqual([]);
  });

  test('of several, a table gives the chosen one, or each as JSON', async () => {
    const reading = await readingOf(both, productPage());
    expect(await lines('csv', both, reading, 'variants')).toEqual([
      'name,variants.size,variants.price',
      'Storm Lantern,Small,$38.00',
      'Storm Lantern,Large,$48.00',
    ]);
    expect(await lines('csv', both, reading)).toEqual([
      'name,reviews,variants',
      expect.stringMatching(/^Storm Lantern,"\[.*Cy Poe.*\]","\[.*Large.*\]"$/),
    ]);
    expect(() => columnsOf(both, { child: 'review' })).toThrow('The wrapper has reviews, variants.');
  });

  test('a withheld cell and a skipped row show in the status and the review', async () => {
    const variants = [
      ['Small', '$38.00'],
      ['Medium', 'Ask in the shop'],
      ['Large', '$48.00'],
      ['Huge', '$58.00'],
    ];
    const withheld = await readingOf(both, productPage({ variants }));
    expect(rowsOf(both, withheld)[0]).toMatchObject({ status: 'uncertain', variants: [{}, { price: null }, {}, {}] });
    expect(reviewOf(both, withheld)).toMatchObject([{ record: 1, slot: 'variants.price', status: 'uncertain' }]);

    const among = '<li class="video"><p>Watch Di Fox light it in a gale</p><i>Two minutes</i></li>';
    const skipped = await readingOf(both, productPage({ among }));
    expect(rowsOf(both, skipped)[0].status).toBe('uncertain');
    expect(reviewOf(both, skipped)).toMatchObject([
      { record: 1, slot: 'reviews', status: 'uncertain', cause: expect.stringContaining('Di Fox') },
    ]);
  });

  test('a detail page has them too, under names that are free', async () => {
    const link = (value) => ({ status: 'ok', value, candidates: [] });
    const wrapper = { slots: [{ name: 'reviews' }], detail: { slot: 'reviews', wrapper: reviewed } };
    const reading = {
      source: 's',
      extraction: {
        page: 'expected',
        list: { status: 'ok', paths: [], slots: {} },
        records: [{ reviews: link('/a') }, { reviews: link('/b') }],
      },
      details: { '/a': extract(reviewed, page), '/b': { error: 'HTTP 500' } },
    };
    expect(await lines('csv', wrapper, reading)).toEqual([
      'reviews,name,detail_reviews.author,detail_reviews.stars',
      ...REVIEWS.map(([author, , stars]) => `/a,Storm Lantern,${author},${stars}`),
      '/b,,,',
    ]);
    expect((await lines('jsonl', wrapper, reading))[1]).toBe('{"reviews":"/b","name":null,"detail_reviews":null}');
  });
});
