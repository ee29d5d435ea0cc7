import { describe, expect, test } from 'vitest';
import { accept, extract, learn, readWrapper } from '../../index.ts';
import { clicks, each, healthOf, labelled, shop, valuesOf } from './fixtures/lists.ts';

const MONDAY = {
  'Monday 3 March': [
    ['Life drawing', '£8.00'],
    ['Bread for beginners', '£22.00'],
    ['Choir', '£3.50'],
  ],
  'Tuesday 4 March': [['Bike repair', '£12.00']],
  'Wednesday 5 March': [
    ['Spanish conversation', '£6.00'],
    ['Chair yoga', '£5.00'],
  ],
};
const FRIDAY = {
  'Friday 7 March': [['Pottery wheel', '£30.00']],
  'Saturday 8 March': [],
  'Sunday 9 March': [
    ['Bird walk', '£4.00'],
    ['Family chess', '£2.00'],
    ['Mending circle', '£1.50'],
  ],
};
const flat = (days) => Object.entries(days).flatMap(([day, rows]) => rows.map(([title, fee]) => ({ day, title, fee })));
const byDay = (days, print) => each(Object.entries(days), ([day, rows]) => print(day, rows));
const items = (rows) =>
  each(rows, ([title, fee]) => `<li class="class"><a href="/c">${title}</a> <span class="fee">${fee}</span></li>`);
const tableRows = (rows) => each(rows, ([title, fee]) => `<tr><td>${title}</td><td>${fee}</td></tr>`);
const GROUPED = {
  sections: (days) => byDay(days, (day, rows) => `<section><h2>${day}</h2><ul>${items(rows)}</ul></section>`),
  'bare headings': (days) => byDay(days, (day, rows) => `<h2>${day}</h2><ul>${items(rows)}</ul>`),
  'items of the list': (days) => `<ul>${byDay(days, (day, rows) => `<li class="day">${day}</li>${items(rows)}`)}</ul>`,
  'group rows': (days) =>
    `<table><tr><th>Class<th>Fee</tr>${byDay(days, (day, rows) => `<tr><td colspan="2"><b>${day}</b></td></tr>${tableRows(rows)}`)}</table>`,
  'a table each': (days) => byDay(days, (day, rows) => `<table><caption>${day}</caption>${tableRows(rows)}</table>`),
};

describe.each(Object.entries(GROUPED))('a heading over %s', (_, print) => {
  test('is one click, and each record gets its own', async () => {
    const wrapper = labelled(await shop(print(MONDAY)), flat(MONDAY)[0]);
    for (const days of [MONDAY, FRIDAY]) {
      const page = await shop(print(days));
      expect(valuesOf(wrapper, page)).toEqual(flat(days));
      expect(extract(wrapper, page).list.skipped).toBeUndefined();
    }
  });

  test('can be added to a list that is known', async () => {
    const page = await shop(print(MONDAY));
    const { day, ...own } = flat(MONDAY)[4];
    const wrapper = learn(page, { name: 'list', repeats: true, labels: clicks(page, { day }) }, labelled(page, own));
    expect(valuesOf(wrapper, await shop(print(FRIDAY)))).toEqual(flat(FRIDAY));
  });
});

test('a section with no heading does not borrow the one before it', async () => {
  const wrapper = labelled(await shop(GROUPED.sections(MONDAY)), flat(MONDAY)[0]);
  const page = await shop(
    `${GROUPED.sections(FRIDAY)}<section><ul>${items([['Open studio', '£9.00']])}</ul></section>`,
  );
  expect(valuesOf(wrapper, page).at(-1)).toEqual({ title: 'Open studio', fee: '£9.00' });
});

test('a heading is repaired when its markup changes', async () => {
  const wrapper = labelled(await shop(GROUPED.sections(MONDAY)), flat(MONDAY)[0]);
  const page = await shop(
    GROUPED.sections(FRIDAY).replace(/<h2>(.*?)<\/h2>/g, '<header><h3 class="date">$1</h3></header>'),
  );
  expect(healthOf(wrapper, page).day).toBe('repaired');
  expect(valuesOf(wrapper, page)).toEqual(flat(FRIDAY));
  expect(healthOf(accept(wrapper, page), page).day).toBe('ok');
});

describe('a thread', () => {
  const say = (author, text, ...replies) => ({ author, text, replies });
  const FIRST = [
    say(
      'heron',
      'Which glue holds on wet wood?',
      say('otter', 'Epoxy, once it has dried.', say('heron42', 'That worked, thank you.')),
    ),
    say('vole', 'Screws are simpler than any glue.'),
  ];
  const SECOND = [
    say('newt', 'Is the towpath open again?'),
    say(
      'coot',
      'The lock is shut until May.',
      say('', 'This comment was removed.', say('pike', 'It opened early this year.')),
      say('teal', 'Only on the north bank.'),
    ),
  ];
  const all = (posts) =>
    posts.flatMap(({ author, text, replies }) => [{ ...(author && { author }), text }, ...all(replies)]);
  const body = ({ author, text }) =>
    `${author && `<a class="user" href="/u/${author}">${author}</a>`}<p class="text">${text}</p>`;
  const lists = (posts) =>
    posts.length
      ? `<ul>${each(posts, (post) => `<li class="comment">${body(post)}${lists(post.replies)}</li>`)}</ul>`
      : '';
  const boxes = (posts) =>
    each(posts, (post) => `<div class="comment">${body(post)}<div class="replies">${boxes(post.replies)}</div></div>`);

  test.each([
    [lists, 0],
    [lists, 2],
    [boxes, 0],
    [boxes, 1],
  ])('gives every comment with its own values (%#)', async (print, at) => {
    const wrapper = labelled(await shop(print(FIRST)), all(FIRST)[at]);
    for (const posts of [FIRST, SECOND]) expect(valuesOf(wrapper, await shop(print(posts)))).toEqual(all(posts));
  });
});

describe('child lists', async () => {
  const KETTLE = {
    name: 'Copper kettle',
    reviews: [
      { reviewer: 'Ash', remark: 'Boils quickly and pours well.' },
      { reviewer: 'Birch', remark: 'The handle gets rather warm.' },
      { reviewer: 'Cedar', remark: 'Handsome on the stove.' },
    ],
    sizes: [
      { size: '1 litre', cost: '$40.00' },
      { size: '2 litres', cost: '$55.00' },
    ],
  };
  const JUG = {
    name: 'Stoneware jug',
    reviews: [
      { reviewer: 'Elm', remark: 'Heavier than it looks.' },
      { reviewer: 'Fir', remark: 'Keeps milk cool all morning.' },
    ],
    sizes: [{ size: '3 litres', cost: '$18.00' }],
  };
  const reviews = (item, kind = 'review') =>
    `<div class="reviews">${each(item.reviews, ({ reviewer, remark }) => `<div class="${kind}"><b class="by">${reviewer}</b><p>${remark}</p></div>`)}</div>`;
  const sizes = (item) =>
    `<table class="sizes">${each(item.sizes, ({ size, cost }) => `<tr><td>${size}</td><td>${cost}</td></tr>`)}</table>`;
  const productOf = (item, kind?) =>
    `<article class="product"><h2>${item.name}</h2>${sizes(item)}${reviews(item, kind)}</article>`;
  const nested = (records) =>
    records.map((record) =>
      Object.fromEntries(
        Object.entries(record).map(([name, field]) => [name, field.records ? nested(field.records) : field.value]),
      ),
    );
  const wrapperOn = (page, repeats) => {
    const inChild = (child) => clicks(page, KETTLE[child][0]).map((label) => ({ ...label, child }));
    const labels = [...clicks(page, { name: KETTLE.name }), ...inChild('reviews'), ...inChild('sizes')];
    return readWrapper(JSON.stringify(learn(page, { name: 'product', repeats, labels })));
  };
  const wrapper = wrapperOn(await shop(productOf(KETTLE)), false);

  test('hold a product’s reviews and its variants', async () => {
    for (const item of [KETTLE, JUG])
      expect(nested(extract(wrapper, await shop(productOf(item))).records)).toEqual([item]);
  });

  test('are empty, and healthy, on a product with no reviews', async () => {
    const { records, children } = extract(wrapper, await shop(productOf({ ...JUG, reviews: [] })));
    expect([nested(records), children.reviews.status]).toEqual([[{ ...JUG, reviews: [] }], 'ok']);
  });

  test('are repaired and accepted by themselves', async () => {
    const page = await shop(productOf(JUG, 'opinion'));
    const { records, children } = extract(wrapper, page);
    expect([nested(records), children.reviews.status, children.sizes.status]).toEqual([[JUG], 'repaired', 'ok']);
    expect(extract(accept(wrapper, page), page).children.reviews.status).toBe('ok');
  });

  test('go to the record that holds them', async () => {
    const all = [KETTLE, { ...JUG, name: 'Tin mug', reviews: [] }, JUG];
    const listed = wrapperOn(await shop(each(all, (item) => productOf(item))), true);
    const page = await shop(each(all.toReversed(), (item) => productOf(item)));
    expect(nested(extract(listed, page).records)).toEqual(all.toReversed());
  });
});

test('records under a heading of another build do not take the one before, and can be taught their own', async () => {
  const agenda = (heading) =>
    shop(
      `<ul>${Object.values(MONDAY)
        .map((rows, at) => heading(`${at + 3} March 2026`, at) + items(rows))
        .join('')}</ul>`,
    );
  const plain = (day) => `<li class="day">${day}</li>`;
  const wrapper = labelled(await agenda(plain), { day: '3 March 2026', title: 'Life drawing', fee: '£8.00' });
  const page = await agenda((day, at) => (at === 1 ? `<li class="today"><b>${day}</b> Today</li>` : plain(day)));
  const days = (known) => valuesOf(known, page).map(({ day }) => day?.[0] ?? null);
  expect(days(wrapper)).toEqual(['3', '3', '3', null, '5', '5']);
  const taught = learn(page, { name: 'shop', repeats: true, labels: clicks(page, { day: '4 March 2026' }) }, wrapper);
  expect(days(taught)).toEqual(['3', '3', '3', '4', '5', '5']);
});
