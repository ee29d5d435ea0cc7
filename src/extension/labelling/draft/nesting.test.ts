import { describe, expect, test } from 'vitest';
import { COURSES, menuPage, productPage, REVIEWS, SPECIAL, VARIANTS } from '../../../common/fixtures/nested.ts';
import { extract, parseDocument, rowsOf } from '../../../index.ts';
import { childExtraction } from '../../../wrapper/index.ts';
import { attentionCount, healthOf } from '../../protocol/health.ts';
import { choiceOf, diagnoseAll, withShownColumns } from '../diagnosis.ts';
import { join } from '../frames/join.ts';
import { split } from '../frames/parts.ts';
import { draftOf } from './draft.ts';
import { shownExtraction } from './evaluation.ts';
import { panelOn as plainPanelOn } from './fixtures/panel.ts';
import { offerOf } from './offer.ts';

const nth = (name, at) => `(//*[@class="${name}"])[${at}]`;

async function panelOn(html, start?) {
  const panel = await plainPanelOn(html, start);
  const line = (title) =>
    diagnoseAll(panel.draft().wrapper, shownExtraction(panel.evaluation())).find((each) => each.title === title);
  return {
    ...panel,
    line,
    clicks: (...xpaths) => xpaths.map((xpath) => panel.click(xpath)),
    choices: () => offerOf(panel.evaluation())?.choices,
    answer: (choice) => panel.edit({ kind: 'answer', choice }),
    data: () =>
      rowsOf(panel.draft().wrapper, { source: '', extraction: panel.evaluation().extraction }, { provenance: false }),
  };
}

const PRODUCT = {
  title: 'Storm Lantern',
  reviews: REVIEWS.map(([author, title]) => ({ title, author })),
  variants: VARIANTS.map(([size, price]) => ({ size, price })),
};

async function labelledProduct() {
  const panel = await panelOn(productPage());
  panel.clicks('//h1', '(//h3)[1]');
  panel.answer('list');
  panel.clicks(nth('author', 2), nth('size', 1), nth('price', 1));
  expect(panel.choices()).toEqual(['list']);
  panel.answer('list');
  return panel;
}

describe('a product with lists inside', () => {
  test('takes one click and one answer for each', async () => {
    expect((await labelledProduct()).data()).toEqual([PRODUCT]);
  });

  test('a second review’s title is offered as a list or as many values, and makes no slot', async () => {
    const panel = await panelOn(productPage());
    panel.clicks('//h1', nth('maker', 1), '(//h3)[1]', '(//h3)[2]');
    expect([panel.names().length, panel.choices()]).toEqual([3, ['rows', 'list', 'many', 'slot']]);
    panel.answer('list');
    expect(panel.data()[0].reviews).toEqual(REVIEWS.map(([, title]) => ({ title })));
  });

  test('reviews that were taken for the rows make way when the variants are labelled', async () => {
    const panel = await panelOn(productPage());
    panel.clicks('//h1', '(//h3)[1]', '(//h3)[2]', nth('author', 1));
    expect([panel.data().length, panel.choices()]).toEqual([3, ['list']]);
    panel.clicks(nth('size', 1), nth('size', 2));
    panel.answer('list');
    panel.click(nth('price', 2));
    expect(panel.data()).toEqual([PRODUCT]);
  });

  test.each([
    ['first', ['//h1', '//ul[@class="tags"]/li[1]/a']],
    ['second', ['//h1', '//ul[@class="tags"]/li[1]/a', '//ul[@class="tags"]/li[2]/a']],
    [
      'second, after other values',
      ['//h1', nth('maker', 1), '//ul[@class="tags"]/li[1]/a', '//ul[@class="tags"]/li[3]/a'],
    ],
  ])('tags become many values at the %s click', async (_, xpaths) => {
    const panel = await panelOn(productPage());
    panel.clicks(...xpaths);
    panel.answer('many');
    expect(panel.data().map((row) => Object.values(row).at(-1))).toEqual([['brass', 'outdoor', 'oil']]);
  });

  test('a list is renamed, set, narrowed and removed, and the rest stays', async () => {
    const panel = await labelledProduct();
    panel.edit({ kind: 'rename', slot: 'variants', name: 'sizes' });
    panel.edit({ kind: 'rename', child: 'sizes', slot: 'size', name: 'title' });
    panel.edit({ kind: 'set', child: 'sizes', slot: 'price', settings: { clean: { type: 'number' } } });
    panel.edit({ kind: 'exclude', child: 'reviews', path: nth('review', 3) });
    expect(panel.data()).toMatchObject([
      { reviews: PRODUCT.reviews.slice(0, 2), sizes: [{ title: 'Small', price: 38 }, {}] },
    ]);
    expect(() => panel.edit({ kind: 'rename', slot: 'title', name: 'sizes' })).toThrow('Another slot');
    expect(() => panel.edit({ kind: 'remove', slot: 'title' })).toThrow('a slot outside its lists');
    panel.edit({ kind: 'remove', slot: 'reviews' });
    for (const slot of ['title', 'price']) panel.edit({ kind: 'remove', child: 'sizes', slot });
    expect(panel.data()).toEqual([{ title: 'Storm Lantern' }]);
  });

  test('is saved whole, and gains a slot on another product’s page', async () => {
    const { wrapper } = (await labelledProduct()).draft();
    expect(join(split(wrapper), wrapper)).toEqual(wrapper);
    const panel = await panelOn(productPage({ name: 'Kettle', reviews: REVIEWS.slice(1) }), draftOf(wrapper));
    panel.edit({ kind: 'rename', slot: 'reviews', name: 'opinions' });
    panel.click(nth('stars', 1));
    expect(panel.data()[0]).toMatchObject({
      opinions: [{ author: 'Bo Ray', stars: '3' }, { stars: '4' }],
      variants: PRODUCT.variants,
    });
  });
});

test('each record of a list can hold a list, or many values', async () => {
  const band = (name, at) =>
    `<article class="band"><h2>${name}</h2><p class="town">Town ${at}</p><p class="about">Formed in ${1990 + at} by two friends</p>
    <span class="genre">folk ${at}</span> <span class="genre">rock ${at}</span>
    <ol class="songs">${[1, 2].map((n) => `<li><i>${name} song ${n}</i> <time>${n}:0${at}</time></li>`).join('')}</ol></article>`;
  const panel = await panelOn(`<main>${['Gulls', 'Terns', 'Auks', 'Skuas'].map(band).join('')}</main>`);
  panel.clicks('(//h2)[1]', '(//h2)[2]', '(//i)[1]', '(//i)[2]');
  panel.answer('list');
  panel.clicks('(//time)[1]', nth('genre', 1), nth('genre', 2));
  panel.answer('many');
  const [title, genre, songs] = Object.values(panel.data()[2]);
  expect([title, genre, songs.map(Object.values)]).toEqual([
    'Auks',
    ['folk 2', 'rock 2'],
    [
      ['Auks song 1', '1:02'],
      ['Auks song 2', '2:02'],
    ],
  ]);
});

describe('a heading', () => {
  const COURSE_OF_EACH = Object.entries(COURSES).flatMap(([course, dishes]) => dishes.map(() => course));

  test.each([
    ['after the records', [nth('name', 1), nth('name', 2), '(//h2)[1]']],
    ['between them', [nth('name', 1), nth('name', 5), '(//h2)[2]']],
    ['before them', ['(//h2)[1]', nth('name', 1), nth('price', 1), nth('name', 2)]],
  ])('is one click, %s', async (_, xpaths) => {
    const panel = await panelOn(menuPage());
    panel.clicks(...xpaths);
    expect(panel.data().map(({ heading, title }) => heading ?? title)).toEqual(COURSE_OF_EACH);
  });

  test('can be read once a page, and be a heading again', async () => {
    const panel = await panelOn(menuPage());
    panel.clicks(nth('name', 1), nth('name', 2), '(//h2)[1]');
    panel.edit({ kind: 'scope', slot: 'heading', scope: 'page' });
    expect(panel.data().at(-1).heading).toBe('Starters');
    panel.edit({ kind: 'scope', slot: 'heading', scope: 'heading' });
    expect(panel.data().map(({ heading }) => heading)).toEqual(COURSE_OF_EACH);
  });

  test('goes with its records into a child list', async () => {
    const panel = await panelOn(menuPage());
    panel.clicks('//h1', nth('name', 1), nth('name', 2), '(//h2)[1]');
    panel.answer('list');
    const [title, dishes] = Object.values(panel.data()[0]);
    expect([title, dishes.map(({ heading }) => heading)]).toEqual(['Menu', COURSE_OF_EACH]);
  });
});

async function savedMenu() {
  const panel = await panelOn(menuPage());
  panel.clicks(nth('name', 1), nth('name', 2), nth('price', 1));
  panel.edit({ kind: 'set', slot: 'price', settings: { clean: { type: 'number' } } });
  return draftOf(panel.draft().wrapper);
}

describe('a withheld cell', () => {
  const Sides = [
    ['Water', 'Free'],
    ['Lobster', 'Price on request'],
  ];
  const PAGE = menuPage({ courses: { ...COURSES, Sides } });

  test.each([
    ['its button', (panel) => panel.edit({ kind: 'teach', slot: 'price', ...panel.line('price').withheld[0] })],
    ['“Label another example”', (panel) => panel.click(nth('price', 7), 'price')],
    ['a plain click', (panel) => panel.click(nth('price', 7))],
  ])('teaches its slot by %s, and another is a non-value', async (_, teach) => {
    const panel = await panelOn(PAGE, await savedMenu());
    expect(panel.line('price').withheld.map(({ text }) => text)).toEqual(['Free', 'Price on request']);
    teach(panel);
    expect(panel.line('price').withheld.map(({ text }) => text)).toEqual(['Price on request']);
    panel.edit({ kind: 'set', slot: 'price', settings: { nonValues: ['Price on request'] } });
    expect(panel.data().map(({ price }) => price)).toEqual([6.5, 9, 4, 16, 18.5, 14, 'Free', null]);
    expect(panel.line('price').withheld).toEqual([]);
  });

  test('that spans two columns fills each that it is labelled for', async () => {
    const rows = ['Mon', 'Tue', 'Wed', 'Thu'].map((day, at) => `<tr><td>${day}<td>$${at + 3}.00<td>$${at + 7}.00`);
    const panel = await panelOn(
      `<table><tr><th>Day<th>Child<th>Adult${rows.join('')}<tr><td>Sun<td colspan="2">Closed</table>`,
    );
    panel.clicks('//tr[2]/td[1]', '//tr[3]/td[1]', '//tr[2]/td[2]', '//tr[2]/td[3]');
    for (const slot of ['child', 'adult']) panel.click('//tr[6]/td[2]', slot);
    expect(panel.rows().slice(-2)).toEqual([
      ['Thu', '$6.00', '$10.00'],
      ['Sun', 'Closed', 'Closed'],
    ]);
  });

  test('of a single page is no drift once it is a non-value', async () => {
    const page = (price) => `<main><h1>Lamp</h1><p class="offer"><span class="price">${price}</span></p></main>`;
    const labelling = await panelOn(page('$12.00'));
    labelling.clicks('//h1', nth('price', 1));
    const panel = await panelOn(page('Price on request'), draftOf(labelling.draft().wrapper));
    const nonValues = panel.line('price').withheld.map(({ text }) => text);
    panel.edit({ kind: 'set', slot: 'price', settings: { nonValues } });
    expect(panel.line('price')).toMatchObject({ needsAttention: false, isFound: true, value: 'Price on request' });
  });
});

describe('a skipped row', () => {
  const PAGE = menuPage({ among: SPECIAL });
  const attentionOn = async ({ wrapper }, html) =>
    attentionCount(healthOf(wrapper, extract(wrapper, await parseDocument(html))));

  test('is drift until it is left out', async () => {
    const panel = await panelOn(PAGE, await savedMenu());
    expect([await attentionOn(panel.draft(), PAGE), panel.line('Records').status]).toEqual([1, 'uncertain']);
    panel.edit({ kind: 'reject', choices: [{ path: panel.line('Records').skipped[0].path }] });
    expect([await attentionOn(panel.draft(), PAGE), panel.line('Records').skipped, panel.data().length]).toEqual([
      0,
      [],
      6,
    ]);
  });

  async function labelling() {
    const panel = await panelOn(PAGE);
    panel.clicks(nth('name', 1), nth('name', 2), nth('price', 1));
    return panel;
  }

  test.each([
    ['a saved list', async () => panelOn(PAGE, await savedMenu())],
    ['a new one', labelling],
  ])('of %s can be made a record', async (_, open) => {
    const panel = await open();
    panel.edit({ kind: 'accept', choices: [{ path: panel.line('Records').skipped[0].path }] });
    panel.click('//h4', 'name');
    expect([panel.data().length, panel.data()[1].name, panel.line('Records').skipped]).toEqual([7, 'Oysters', []]);
  });

  test('is shown while the list is labelled, and is no drift afterwards', async () => {
    const panel = await labelling();
    expect(panel.line('Records').skipped).toMatchObject([{ cause: expect.stringContaining('Oysters') }]);
    expect(await attentionOn(panel.draft(), PAGE)).toBe(0);
    panel.edit({ kind: 'reject', choices: [{ path: panel.line('Records').skipped[0].path }] });
    expect([panel.line('Records').skipped, panel.data().length]).toEqual([[], 6]);
  });
});

describe('after a redesign', () => {
  const broken = (panel) =>
    diagnoseAll(panel.draft().wrapper, panel.evaluation().extraction).filter(({ needsAttention }) => needsAttention);

  test('a child list’s records are accepted with their columns, and both layouts work', async () => {
    const redesigned = productPage().replaceAll('class="review', 'class="opinion').replaceAll('h3', 'h4');
    const panel = await panelOn(redesigned, draftOf((await labelledProduct()).draft().wrapper));
    const { candidates, status } = panel.line('reviews');
    expect(status).toBe('repaired');
    const shown = childExtraction(panel.evaluation().extraction, 'reviews');
    panel.edit({
      kind: 'accept',
      child: 'reviews',
      choices: withShownColumns(choiceOf(undefined, candidates[0]), shown),
    });
    expect([broken(panel), panel.data()]).toEqual([[], [PRODUCT]]);
    const before = await panelOn(productPage(), draftOf(panel.draft().wrapper));
    expect([broken(before), before.data()]).toEqual([[], [PRODUCT]]);
  });

  test.each(['accept', 'reject'])('a heading’s candidate can be given the verdict %s', async (kind) => {
    const labelling = await panelOn(menuPage());
    labelling.clicks(nth('name', 1), nth('name', 2), '(//h2)[1]');
    const redesigned = menuPage().replaceAll('<h2>', '<h3 class="course">').replaceAll('</h2>', '</h3>');
    const panel = await panelOn(redesigned, draftOf(labelling.draft().wrapper));
    const [best] = panel.line('heading').candidates;
    expect([best.raw, panel.line('heading').needsAttention]).toEqual(['Starters', true]);
    panel.edit({ kind, choices: [choiceOf('heading', best)] });
    expect([broken(panel).length, panel.data().at(-1).heading]).toEqual(kind === 'accept' ? [0, 'Mains'] : [1, null]);
  });
});
