import { describe, expect, it } from 'vitest';
import { extract } from '../../match/extract.ts';
import { CHAIR, classic, frame, LAMP } from '../../match/fixtures/shop.ts';
import { findOne } from '../../page/path.ts';
import { parseDocument } from '../../sources/parse.ts';
import { learn } from '../learn.ts';
import { suggestName } from '../suggest-name.ts';
import { suggest } from './suggest.ts';

const open = (source, type = 'html') => parseDocument(source, { type, url: 'https://shop.example/lamps/' });
const valuesOf = ({ records }) =>
  records.map((record) => Object.fromEntries(Object.entries(record).map(([name, { value }]) => [name, value])));

/** The first suggestion for a page, and what its wrapper reads from that page or another. */
async function suggested(source, { from = source, type = 'html', at = 0 } = {}) {
  const page = await open(source, type);
  const all = suggest(page);
  const extraction = extract(learn(page, all[at]), await open(from, type));
  return { kinds: all.map(({ kind }) => kind), rows: valuesOf(extraction), next: extraction.next?.raw, extraction };
}

const NAMES = ['Harbour lamp', 'Ash chair', 'Cork stool', 'Wool throw', 'Clay vase', 'Oak shelf', 'Tin kettle'];
const each = (draw, names = NAMES) => names.map(draw).join('');
const card = (name, at, price = `<span class="price">£${10 + at}.50</span>`) =>
  `<article class="card"><a href="/p/${at}"><img src="/i/${at}.jpg" alt=""></a><h3><a href="/p/${at}">${name}</a></h3>
  <p class="cost">${price}</p><button>Add to basket</button></article>`;
const cards = (names = NAMES) => `<h1>Lamps</h1><div class="grid">${each((name, at) => card(name, at), names)}</div>`;
const linked = (thing) => `<script type="application/ld+json">${JSON.stringify(thing)}</script>`;

describe('a list', () => {
  it('has each useful column once, and its Next link', async () => {
    const { rows, next } = await suggested(frame('Lamps', `${cards()}<p class="pager"><a href="?page=2">Next</a></p>`));
    expect(rows).toHaveLength(7);
    expect(rows[1]).toEqual({
      title: 'Ash chair',
      price: '£11.50',
      link: 'https://shop.example/p/1',
      image: 'https://shop.example/i/1.jpg',
    });
    expect(next).toBe('Next');
  });

  it.each([
    ['<ul class="pages"><li class="active">1</li><li><a href="?p=2">2</a></li><li><a href="?p=3">3</a></li></ul>', '2'],
    ['<button>Load more</button>', 'Load more'],
    ['<div class="carousel"><button>Next</button></div>', undefined],
    ['<p class="pager"><a href="?p=1">Previous</a><a class="disabled" href="#">Next</a></p>', undefined],
  ])('goes on by %s', async (pager, wanted) => {
    expect((await suggested(frame('Lamps', cards() + pager))).next).toBe(wanted);
  });

  it.each([1, 2, 4, 7])('gives the price that is charged when %i of its items are on sale', async (reduced) => {
    const sale = (at) => `<del class="price">£${30 + at}.00</del> <ins class="price">£${10 + at}.50</ins>`;
    const list = each((name, at) => card(name, at, at < reduced ? sale(at) : undefined));
    const { rows } = await suggested(frame('Sale', `<div class="grid">${list}</div>`));
    expect(rows.slice(reduced).filter((row) => row.old_price)).toEqual([]);
    expect(rows.map(({ price }) => price)).toEqual(NAMES.map((_, at) => `£${10 + at}.50`));
  });

  const PRICES = NAMES.map((_, at) => `£${10 + at}.50`);
  const grid = (draw) => frame('Lamps', `<h1>Lamps</h1><div class="grid">${each(draw)}</div>`);
  const columnOf = (rows, name) => rows.map((row) => row[name]);

  it.each([
    ['Notify me', '<span class="price">Notify me</span>'],
    ['an instalment', '<span class="price">£2.00</span><span>/mo for 12 months</span>'],
    ['two unmarked prices', '<span class="x1 k">£40.00</span><span class="x1 q">£30.00</span>'],
  ])('keeps its price, and gives none for %s', async (_, odd) => {
    const isOdd = (at) => at % 4 === 0;
    const { rows } = await suggested(grid((name, at) => card(name, at, isOdd(at) ? odd : undefined)));
    expect(columnOf(rows, 'price')).toEqual(PRICES.map((price, at) => (isOdd(at) ? null : price)));
    expect(Object.keys(rows[0])).toEqual(['title', 'price', 'link', 'image']);
  });

  it('keeps the price apart from a former one and one by weight, which push it about', async () => {
    const lines = (at) =>
      `${at % 3 === 1 ? '<div>RRP <span>£99.00</span></div>' : ''}<div><span>${PRICES[at]}</span></div>
      <div><span>£${50 + at}.00</span> / kg</div>`;
    const tea = (name, at) => `<article><h3><a href="/p/${at}">${name}</a></h3><div>${lines(at)}</div></article>`;
    const { rows } = await suggested(grid(tea));
    expect(columnOf(rows, 'price')).toEqual(PRICES);
    expect(rows[1]).toEqual({
      title: 'Ash chair',
      price: '£11.50',
      price_per_kg: '£51.00',
      link: 'https://shop.example/p/1',
    });
  });

  it('never gives the charged price as a former one', async () => {
    const sum = (text) => `<div><span>${text}</span></div>`;
    const former = (at) => (at % 2 ? '<div>RRP <span>£99.00</span></div>' : '');
    const tea = (name, at) => `<article><h3>${name}</h3><div>${former(at)}${sum(PRICES[at])}</div></article>`;
    const { rows } = await suggested(grid(tea));
    expect(columnOf(rows, 'price')).toEqual(PRICES);
    expect(columnOf(rows, 'old_price').filter((price) => PRICES.includes(price))).toEqual([]);
  });

  it('makes no column of the parts of a sale price, or of buttons', async () => {
    const sum = (digits) => `<span class="amount"><bdi><span class="sign">£</span>${digits}</bdi></span>`;
    const price = (at) => (at % 2 ? `<del>${sum('99.00')}</del> <ins>${sum(`1${at}.50`)}</ins>` : sum(`1${at}.50`));
    const item = (name, at) =>
      `<div class="item"><h3><a href="/p/${at}">${name}</a></h3><span class="price">${price(at)}</span>
      <a href="?add=${at}">${at === 2 ? 'Read more' : 'Add to basket'}</a></div>`;
    const { rows } = await suggested(grid(item));
    expect(columnOf(rows, 'price')).toEqual(PRICES);
    expect(rows[1]).toEqual({
      title: 'Ash chair',
      old_price: '£99.00',
      price: '£11.50',
      link: 'https://shop.example/p/1',
    });
  });

  it('teaches no word as a value of a table’s prices', async () => {
    const line = (name, at) => `<tr><td>${name}<td>${at ? PRICES[at] : 'Ask us'}`;
    const { rows } = await suggested(frame('Stock', `<table><tr><th>Item<th>Cost${each(line)}</table>`));
    expect(columnOf(rows, 'cost')).toEqual(PRICES.with(0, null));
  });

  it('follows each fact by its caption, where some records lack one', async () => {
    const car = (name, at) =>
      `<section><h3><a href="/p/${at}">${name}</a></h3><dl><dt>Year<dd>201${at}</dd>
      ${at % 3 === 1 ? '' : `<dt>Owners<dd>${at + 1}</dd>`}<dt>Seats<dd>${at + 2}</dl></section>`;
    const { rows } = await suggested(grid(car));
    expect(rows[1]).toEqual({
      title: 'Ash chair',
      year: '2011',
      owners: null,
      seats: '3',
      link: 'https://shop.example/p/1',
    });
  });

  it('has no column of a joining word, and names a count and a rating by their texts', async () => {
    const age = (at) => `<span class="age">${at + 2} days ago</span>`;
    const line = (at) =>
      `<span class="line"><i>${at + 2} replies</i> by <a class="author" href="/u/${at}">Maker ${at}</a> ${age(at)}</span>`;
    const post = (name, at) =>
      `<div><h3>${name}</h3><p class="icon-alt">4.${at} out of 5</p><p>${at % 3 === 1 ? age(at) : line(at)}</p></div>`;
    const { rows } = await suggested(grid(post));
    expect(Object.keys(rows[0])).toEqual(['title', 'rating', 'replies', 'author', 'age', 'link']);
  });

  it('of dishes and prices under headings is no product and no table of facts', async () => {
    const dish = (name) => `<li><span class="dish">${name}</span> <span>£${name.length}.50</span></li>`;
    const course = (title, names) => `<section><h2>${title}</h2><ul>${each(dish, names)}</ul></section>`;
    const menu = course('Small', NAMES.slice(0, 3)) + course('Large', NAMES.slice(3));
    const { kinds, rows } = await suggested(frame('Menu', `<h1>Menu</h1><div>${menu}</div>`));
    expect(kinds).toEqual(['list']);
    expect(rows[3]).toEqual({ dish: 'Wool throw', price: '£10.50', group: 'Large' });
  });

  it('is not made of two facts', async () => {
    const facts = '<h1>Wool throw</h1><dl><dt>Width</dt><dd>90 cm</dd><dt>Woven in</dt><dd>Wales</dd></dl>';
    const { rows } = await suggested(frame('Wool throw', facts));
    expect(rows).toEqual([{ title: 'Wool throw', width: '90 cm', woven_in: 'Wales' }]);
  });

  it('in JSON tells two keys of one name apart by their objects', async () => {
    const items = NAMES.map((name, at) => ({ brand: { name: `Maker ${at}` }, name }));
    const { rows } = await suggested(JSON.stringify({ items }), { type: 'json' });
    expect(rows[1]).toEqual({ name: 'Ash chair', brand_name: 'Maker 1' });
  });

  it('reads the next page, where an item is on sale and another is sold out', async () => {
    const later = card('Pine desk', 8, '<del>£90.00</del> <span class="price">£70.00</span>') + card('Jute rug', 9, '');
    const from = frame('Lamps', `<h1>Lamps</h1><div class="grid">${later}${card('Iron hook', 10)}</div>`);
    const { rows } = await suggested(frame('Lamps', cards()), { from });
    expect(rows.map(({ title, price }) => [title, price])).toEqual([
      ['Pine desk', '£70.00'],
      ['Jute rug', null],
      ['Iron hook', '£20.50'],
    ]);
  });

  it.each(['th', 'td'])('is named by a header row of %s cells, which is no record', async (tag) => {
    const header = each((text) => `<${tag}>${text}</${tag}>`, ['Item', 'In stock', 'Room']);
    const body = each((name, at) => `<tr><td>${name}</td><td>${at * 3}</td><td>Hall</td></tr>`);
    const { rows } = await suggested(frame('Stock', `<table><tr>${header}</tr>${body}</table>`));
    expect(rows).toHaveLength(7);
    expect(rows[0]).toEqual({ item: 'Harbour lamp', in_stock: '0', room: 'Hall' });
  });

  it('has tags as many values, and a title in full', async () => {
    const tags = (at) =>
      each((tag) => `<a class="tag" href="/t/${tag}">${tag}</a>`, [...'abcde'].slice(0, 1 + (at % 5)));
    const post = (name, at) =>
      `<li><h2><a href="/p/${at}" title="${name} for the hall">${name} fo...</a></h2><p>${tags(at)}</p></li>`;
    const { rows } = await suggested(frame('Posts', `<ul>${each(post)}</ul>`));
    expect(rows[0].tag).toEqual(['a']);
    expect(rows[2]).toEqual({
      title: 'Cork stool for the hall',
      tag: ['a', 'b', 'c'],
      link: 'https://shop.example/p/2',
    });
  });

  it.each([
    ['all', () => true, 'Cork stool for the hall'],
    ['only the cut', (at) => at === 2, 'Cork stool...'],
  ])('has every title when %s have it in an attribute', async (_, hasTitle, third) => {
    const post = (name, at) => {
      const [shown, full] = at === 2 ? [`${name}...`, `${name} for the hall`] : [name, name];
      return `<li><h2><a href="/p/${at}" title="${hasTitle(at) ? full : ''}">${shown}</a></h2><p>£1${at}.50</p></li>`;
    };
    const { rows } = await suggested(frame('Posts', `<ul>${each(post)}</ul>`));
    expect(rows.map(({ title }) => title)).toEqual(NAMES.with(2, third));
  });

  it('has the stock though all are in stock, and no footnote marks', async () => {
    const item = (name, at) =>
      `<li><a href="/p/${at}">${name}</a><sup><a href="#n${at}">[${at}]</a></sup><p class="availability">In stock</p></li>`;
    const { rows } = await suggested(frame('Lamps', `<ul>${each(item)}</ul>`));
    expect(rows[1]).toEqual({ title: 'Ash chair', availability: 'In stock', link: 'https://shop.example/p/1' });
  });

  it('labels no price in a notice among its records', async () => {
    const sale = (at) => (at % 2 ? `<del>£3${at}.00</del> <ins>£1${at}.50</ins>` : `£1${at}.50`);
    const item = (name, at) =>
      `${at === 4 ? '<div id="notice">Free delivery over £50</div>' : ''}<div><h3>${name}</h3><p>${sale(at)}</p></div>`;
    const page = await open(frame('Lamps', `<div class="grid">${each(item)}</div>`));
    const labelled = suggest(page)[0].labels.map(({ xpath }) => findOne(page, xpath).node);
    expect(labelled).not.toContain(findOne(page, "//*[@id='notice']").node);
  });

  it('of two table rows a record has a link in its last row that leads on', async () => {
    const story = (name, at) =>
      `<tr class="story"><td class="title"><span class="rank">${at + 1}.</span><td><a href="/s/${at}">${name}</a>
      <tr><td><td><span class="score">${at * 7} points</span> <a href="/hide/${at}">hide</a><tr class="spacer">`;
    const more = '<tr><td><td><a href="?p=2" rel="next">More</a>';
    const { rows, next } = await suggested(frame('News', `<table>${each(story)}${more}</table>`));
    expect(rows[1]).toEqual({ rank: '2.', title: 'Ash chair', score: '7 points', link: 'https://shop.example/s/1' });
    expect(next).toBe('More');
  });

  it('has no other link of a record among its tags', async () => {
    const tags = (at) =>
      each((tag) => `<a class="tag" href="/t/${tag}">${tag}</a> `, ['glass', 'brass', 'desk', 'floor'].slice(at % 4));
    const post = (name, at) =>
      `<div class="post"><span>${name}</span><span>by <small>Maker ${at}</small> <a href="/m/${at}">(about)</a></span>
      <div class="tags">Tags: ${tags(at)}</div></div>`;
    expect((await suggested(frame('Posts', `<div>${each(post)}</div>`))).rows[2].tags).toEqual(['desk', 'floor']);
  });

  it('has the heading over each group', async () => {
    const day = (name, group) =>
      `<h2>${name}</h2><ul>${each((talk, at) => `<li><a href="/t/${group}${at}">${talk} ${group}</a> <time>1${at}:00</time></li>`, NAMES.slice(0, 3))}</ul>`;
    const { rows } = await suggested(frame('Talks', each(day, ['Monday', 'Tuesday'])));
    expect(rows.map(({ group }) => group)).toEqual(['Monday', 'Monday', 'Monday', 'Tuesday', 'Tuesday', 'Tuesday']);
  });

  it('comes before a product that stands for the whole category', async () => {
    const category = linked({ '@type': 'Product', name: 'Lamps', offers: { lowPrice: 5 } });
    expect((await suggested(frame('Lamps', category + cards()))).kinds[0]).toBe('list');
  });

  it('is found in JSON, and in the JSON of a page that scripts have yet to fill', async () => {
    const json = JSON.stringify({ next: '/api?page=2', items: NAMES.map((name, id) => ({ id, name })) });
    const { rows, next } = await suggested(json, { type: 'json' });
    expect([rows[1], next]).toEqual([{ id: '1', name: 'Ash chair' }, '/api?page=2']);
    const shell = `<div id="app"></div><script type="application/json" id="state">${json}</script>`;
    expect((await suggested(shell)).rows).toEqual(rows);
  });
});

describe('an item', () => {
  it('is a product before its related products, and reads the next product', async () => {
    const { kinds, rows } = await suggested(classic(LAMP), { from: classic(CHAIR) });
    expect(kinds[0]).toBe('product');
    expect(rows).toMatchObject([{ title: CHAIR.name, price: CHAIR.price, sku: CHAIR.sku }]);
  });

  it('takes what a reader sees where the data confirms it, and the rest from the data', async () => {
    const offers = { price: '399.00', availability: 'https://schema.org/InStock' };
    const data = linked({
      '@type': 'Product',
      name: 'Harbour lamp',
      sku: 'HL-2041',
      brand: { name: 'Northlight' },
      offers,
    });
    const box = '<p>Delivery €4.90</p><p><span>€499</span> <span>€399</span></p><a href="/n">Northlight</a>';
    const { rows, extraction } = await suggested(frame('Harbour lamp', `${data}<h1>Harbour lamp</h1>${box}`));
    expect(rows).toEqual([
      { title: 'Harbour lamp', price: '€399', sku: 'HL-2041', brand: 'Northlight', availability: 'InStock' },
    ]);
    expect([extraction.records[0].brand.path[0], extraction.records[0].sku.path[0]]).toEqual(['/', '$']);
  });

  it('is a recipe with all its ingredients and steps', async () => {
    const recipeIngredient = ['2 eggs', '100 g flour', '300 ml milk', 'A pinch of salt', 'Butter'];
    const recipeInstructions = ['Whisk it all.', 'Fry it thin.'].map((text) => ({ '@type': 'HowToStep', text }));
    const data = linked({ '@type': 'Recipe', name: 'Pancakes', recipeIngredient, recipeInstructions });
    const list = `<ul>${each((line) => `<li>${line}</li>`, recipeIngredient)}</ul>`;
    expect((await suggested(frame('Pancakes', `${data}<h1>Pancakes</h1>${list}`))).rows).toEqual([
      { title: 'Pancakes', ingredients: recipeIngredient, steps: ['Whisk it all.', 'Fry it thin.'] },
    ]);
  });

  it('is a job with its company and place', async () => {
    const jobLocation = { address: { addressLocality: 'Leeds' } };
    const data = linked({
      '@type': 'JobPosting',
      title: 'Glass blower',
      hiringOrganization: { name: 'Northlight' },
      jobLocation,
    });
    const { kinds, rows } = await suggested(frame('Glass blower', `${data}<h1>Glass blower</h1><p>Northlight</p>`));
    expect([kinds[0], rows]).toEqual(['job', [{ title: 'Glass blower', company: 'Northlight', location: 'Leeds' }]]);
  });

  it('is an article, whose paragraphs are no list', async () => {
    const text = NAMES.map((name) => `${name} was the talk of the fair. ${LAMP.blurb}`);
    const { kinds, rows } = await suggested(
      frame('At the fair', `<h1>At the fair</h1>${each((line) => `<p>${line}</p>`, text)}`),
    );
    expect(rows).toEqual([{ title: 'At the fair', text }]);
    expect(kinds).toEqual(['article']);
  });

  it('is an article with the date in its byline', async () => {
    const byline = '<p class="byline">By <span class="author">The editor</span> <time>3 February 2026</time></p>';
    const text = each((name) => `<p>${name} was the talk of the fair. ${LAMP.blurb}</p>`);
    const { kinds, rows } = await suggested(frame('At the fair', `<h1>At the fair</h1>${byline}${text}`));
    expect(kinds).toEqual(['article']);
    expect(rows).toMatchObject([{ author: 'The editor', date: '3 February 2026' }]);
  });

  it('has its specifications as named values', async () => {
    const facts = Object.entries({ Weight: '2 kg', 'Cable length': '1.8 m', Colour: 'Slate blue', Bulb: 'E14' });
    const table = `<table>${each(([name, value]) => `<tr><th>${name}</th><td>${value}</td></tr>`, facts)}</table>`;
    expect((await suggested(frame('Harbour lamp', `<h1>Harbour lamp</h1>${table}`))).rows).toEqual([
      { title: 'Harbour lamp', weight: '2 kg', cable_length: '1.8 m', colour: 'Slate blue', bulb: 'E14' },
    ]);
  });
});

it.each(['', '<p>Signed out.</p>', '<table><tr><th>Item</th></tr><tr><th>Room</th></tr></table>'])(
  'suggests nothing for %j',
  async (body) => expect(suggest(await open(`<title>Lamps</title>${body}`))).toEqual([]),
);

it.each([
  ['<h3 class="ellipsis" id="x">Glass blower</h3>', 'title'],
  ['<span class="job-location-left" id="x">Leeds</span>', 'location'],
  ['<span class="meta-left" id="x">Leeds</span>', 'text'],
  ['<del id="x">£30.00</del>', 'old_price'],
  [`${linked({ brand: { name: 'Northlight' } })}<a class="link-dark" id="x">Northlight</a>`, 'brand'],
])('names the value in %s %s', async (body, name) => {
  const page = await open(`<body><div>${body}<hr>Open on weekdays from nine until five.</div>`);
  expect(suggestName(page, findOne(page, "//*[@id='x']"))).toBe(name);
});
