import { describe, expect, test } from 'vitest';
import { learn } from '../../../learn/learn.ts';
import { extract } from '../../../match/extract.ts';
import { parseDocument } from '../../../sources/parse.ts';
import { draftOf } from './draft.ts';
import { panelOn } from './fixtures/panel.ts';

const TOOLS = [
  ['Saw', '€12.00'],
  ['Plane', '€48.00'],
  ['Chisel', '€9.50'],
  ['Mallet', '€15.00'],
];
const each = (print) => TOOLS.map(print).join('');
const CARDS = `<h1>Tools</h1><ul>${each(([name, price]) => `<li><h2>${name}</h2><b class="price">${price}</b></li>`)}</ul>`;

test('labels made before the list is confirmed become its columns, and a heading its page-level slot', async () => {
  const panel = await panelOn(CARDS);
  for (const xpath of ['//h1', '//li[1]/h2', '//li[2]/b', '//li[3]/h2']) panel.click(xpath);
  expect(panel.rows()).toEqual(TOOLS.map((row) => [...row, 'Tools']));
  panel.edit({ kind: 'list', repeats: false });
  expect(panel.rows()).toEqual([['Tools', 'Saw', '€48.00']]);
});

test.each([
  ['a dt and its dd', `<dl>${each(([name, price]) => `<dt>${name}</dt><dd>${price}</dd>`)}</dl>`, '//dt', '//dd'],
  [
    'two table rows',
    `<table>${each(([name, price]) => `<tr class="head"><td><b>${name}</b><tr class="more"><td><i>${price}</i>`)}</table>`,
    '//b',
    '//i',
  ],
])('a record may be %s, labelled in any record', async (_, html, name, price) => {
  for (const record of [1, 4]) {
    const panel = await panelOn(`<main>${html}</main>`);
    panel.click(`(${name})[1]`);
    panel.edit({ kind: 'list', repeats: true });
    panel.click(`(${price})[${record}]`);
    expect(panel.rows()).toEqual(TOOLS);
    expect(panel.names().join()).not.toMatch(/saw|mallet/);
  }
});

const FACTS = [
  ['Material', 'Steel'],
  ['Weight', '640 g'],
  ['Item code', 'TP-1040'],
];

test.each([
  ['dl', ([name, value]) => `<dt>${name}</dt><dd>${value}</dd>`, '//dd'],
  ['table', ([name, value]) => `<tr><th>${name}<td>${value}`, '//td'],
  ['table', ([name, value]) => `<tr><td>${name}<td>${value}`, '//td[2]'],
  ['ul', ([name, value]) => `<li><b>${name}:</b> <span>${value}</span>`, '//span'],
  ['ul', ([name, value]) => `<li>${name}: ${value}`, '//li'],
])('facts in a %s are slots beside the title, and are not offered as a list (%#)', async (tag, row, value) => {
  const panel = await panelOn(`<main><h1>Lantern</h1><${tag}>${FACTS.map(row).join('')}</${tag}></main>`);
  panel.click('//h1');
  panel.click(`(${value})[2]`);
  expect(panel.offered()).toBe(0);
  panel.click(`(${value})[3]`);
  expect(panel.names()).toEqual(['title', 'weight', 'item_code']);
  expect(panel.rows()).toHaveLength(1);
});

test('a second click outside the offer brings its records in', async () => {
  const row = ([name]) => `<p><a class="tool" href="/${name}">${name}</a></p>`;
  const panel = await panelOn(
    `<main><div>${TOOLS.slice(0, 3).map(row).join('')}</div><section>${row(TOOLS[3])}</section></main>`,
  );
  panel.click('(//a)[1]');
  panel.click('(//a)[4]');
  expect(panel.rows()).toEqual(TOOLS.map(([name]) => [name]));
});

test('clicking a wrong record leaves it out, and clicking it again brings it back', async () => {
  const panel = await panelOn(CARDS.replace('<li><h2>Chisel', '<li class="kit"><h2>Chisel'));
  for (const at of [1, 2, 3]) panel.click(`//li[${at}]/h2`);
  expect(panel.rows()).toEqual([['Saw'], ['Plane'], ['Mallet']]);
  panel.click('//li[3]/h2');
  expect(panel.rows()).toHaveLength(4);
});

test('a second click on a new column confirms it, and loses no record', async () => {
  const panel = await panelOn(CARDS);
  for (const xpath of ['//li[1]/h2', '//li[2]/h2', '//li[3]/b', '//li[4]/b']) panel.click(xpath);
  expect(panel.rows()).toEqual(TOOLS);
});

test('settings outlast further labels, a rename and a move to another page', async () => {
  const panel = await panelOn('<h1>Saw</h1><p class="price">€12.00</p>');
  panel.click('//p');
  const pinned = { kind: 'prefix', text: '€', pinned: true };
  panel.edit({ kind: 'set', slot: 'price', settings: { clean: { type: 'number' }, rules: { prefix: [pinned] } } });
  panel.edit({ kind: 'rename', slot: 'price', name: 'cost' });
  panel.click('//h1');
  const next = await panelOn('<div><h1>Plane</h1><span>€48.00</span></div>', panel.draft());
  expect(next.draft().labels).toEqual([]);
  next.click('//span', 'cost');
  expect(next.rows()).toEqual([[48, 'Plane']]);
  expect(next.draft().wrapper.slots[0].rules).toContainEqual(pinned);
});

test('a saved clean-up and Optional can be taken away again', async () => {
  const html = '<h1>Saw</h1><p class="price">€12.00</p>';
  const first = await panelOn(html);
  first.click('//p');
  first.edit({ kind: 'set', slot: 'price', settings: { clean: { type: 'number' }, optional: true } });
  const later = await panelOn(html, draftOf(first.draft().wrapper));
  expect(later.rows()).toEqual([[12]]);
  later.edit({ kind: 'set', slot: 'price', settings: { clean: null, optional: false } });
  later.click('//h1');
  expect(later.rows()).toEqual([['€12.00', 'Saw']]);
  expect(later.draft().wrapper.slots[0]).not.toHaveProperty('optional');
});

test('an edit that cannot be made says why', async () => {
  const panel = await panelOn('<h1>Saw</h1><p class="price">€12.00</p><hr>');
  panel.click('//h1');
  panel.click('//p');
  const rule = { kind: 'pattern', pattern: '(' };
  expect(() => panel.click('//hr')).toThrow('has no text');
  expect(() => panel.edit({ kind: 'rename', slot: 'price', name: 'title' })).toThrow('Another slot is named');
  expect(() => panel.edit({ kind: 'xpath', slot: 'price', xpath: '//table' })).toThrow('selects nothing');
  expect(() => panel.edit({ kind: 'set', slot: 'price', settings: { rules: { pattern: [rule] } } })).toThrow('pattern');
});

test('records that were crossed out in one preview are the ones left out, however often', async () => {
  const panel = await panelOn(CARDS);
  for (const xpath of ['//li[1]/h2', '//li[4]/h2']) panel.click(xpath);
  for (const row of [2, 3, 2]) panel.edit({ kind: 'exclude', path: `/html[1]/body[1]/ul[1]/li[${row}]` });
  expect(panel.rows()).toEqual([['Saw'], ['Mallet']]);
});

describe('an edit keeps what the user gave the slot', () => {
  const pinned = { kind: 'prefix', text: '€', pinned: true };
  const SHOP = '<h1>Saw</h1><p class="member">€10.00</p><p class="price">€12.00</p>';
  const REDESIGNED = '<main><h2>Plane</h2><b class="amount">€48.00</b></main>';
  const slotIn = (panel) => panel.draft().wrapper.slots[0];
  const xpathsIn = (panel) => slotIn(panel).locators.map(({ xpath }) => xpath);
  const reopened = (html, panel) => panelOn(html, draftOf(panel.draft().wrapper));

  /** A saved price, with a pinned rule and a selector for each of two layouts. */
  async function twoLayouts() {
    const first = await panelOn(SHOP);
    first.click('//p[1]');
    const [slot] = first.names();
    first.edit({ kind: 'rename', slot, name: 'price' });
    first.edit({ kind: 'set', slot: 'price', settings: { rules: { prefix: [pinned] } } });
    const second = await reopened(REDESIGNED, first);
    second.click('//b', 'price');
    return reopened(SHOP, second);
  }

  test.each([
    ['the same value', '//p[1]', '€10.00'],
    ['another value', '//p[2]', '€12.00'],
  ])('an XPath to %s replaces this layout’s selector alone', async (_, xpath, value) => {
    const panel = await twoLayouts();
    const [other] = xpathsIn(panel);
    panel.edit({ kind: 'xpath', slot: 'price', xpath });
    expect([xpathsIn(panel), panel.rows()]).toEqual([[xpath, other], [[value]]]);
    expect(slotIn(panel).rules).toContainEqual(pinned);
    panel.edit({ kind: 'xpath', slot: 'price', xpath: `(${xpath})` });
    expect(xpathsIn(panel)).toEqual([`(${xpath})`, other]);
    expect(extract(panel.draft().wrapper, await parseDocument(REDESIGNED)).records[0].price.status).toBe('ok');
  });

  test('an XPath on a page that no selector reads adds a layout', async () => {
    const before = await twoLayouts();
    const panel = await reopened('<div><u>€5.00</u></div>', before);
    panel.edit({ kind: 'xpath', slot: 'price', xpath: '//u' });
    expect(xpathsIn(panel)).toEqual(['//u', ...xpathsIn(before)]);
  });

  test('an XPath to another text keeps the marks, unless they are not in it', async () => {
    const html =
      '<p>Code: AB-1 Price: €14.00 Pages: 212</p><div>Code: CD-2  Price:\n €9.50 Pages: 80</div><b>€3.00</b>';
    const labels = [{ slot: 'price', xpath: '//p', range: [18, 24] }];
    const saved = learn(await parseDocument(html), { name: 'Books', labels });
    const panel = await panelOn(html, draftOf({ ...saved, alpha: 0.3 }));
    panel.edit({ kind: 'xpath', slot: 'price', xpath: '//div' });
    expect([slotIn(panel).part, panel.rows()]).toEqual([saved.slots[0].part, [['€9.50']]]);
    expect([slotIn(panel).examples.map(({ value }) => value), panel.draft().wrapper.alpha]).toEqual([['€9.50'], 0.3]);
    expect(panel.edit({ kind: 'xpath', slot: 'price', xpath: '//b' })).toContain('takes all of it');
    expect(panel.rows()).toEqual([['€3.00']]);
  });

  test.each([false, true])('Many values keeps a hand-written XPath (saved: %s)', async (isSaved) => {
    const html = '<h1>Saw</h1><p><a class="tag">steel</a> <a class="tag">hand</a></p>';
    let panel = await panelOn(html);
    panel.click('//a[1]');
    const [slot] = panel.names();
    panel.edit({ kind: 'xpath', slot, xpath: '//p/a[position() < 2]' });
    if (isSaved) panel = await reopened(html, panel);
    for (const many of [true, false]) {
      panel.edit({ kind: 'many', slot, many });
      expect([xpathsIn(panel), panel.rows()]).toEqual([['//p/a[position() < 2]'], [[many ? ['steel'] : 'steel']]]);
    }
  });

  test('ticking and unticking Many values gives back every layout and pinned rule', async () => {
    const panel = await twoLayouts();
    const before = xpathsIn(panel);
    expect(panel.edit({ kind: 'many', slot: 'price', many: true })).toContain('other layouts');
    expect(slotIn(panel).rules).toContainEqual(pinned);
    panel.edit({ kind: 'many', slot: 'price', many: false });
    expect(xpathsIn(panel)).toEqual(before);
    expect(slotIn(panel).rules).toContainEqual(pinned);
  });

  test('the only column of a saved list takes an XPath, and the list stays', async () => {
    const first = await panelOn(CARDS);
    for (const xpath of ['//li[1]/h2', '//li[2]/h2']) first.click(xpath);
    const panel = await reopened(CARDS, first);
    panel.edit({ kind: 'xpath', slot: panel.names()[0], xpath: './b' });
    expect(panel.rows()).toEqual(TOOLS.map(([, price]) => [price]));
    expect(() => panel.edit({ kind: 'exclude', path: '/html[1]/body[1]/ul[1]/li[1]' })).toThrow('the only label');
  });
});
