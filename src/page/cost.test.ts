import { beforeEach, expect, test } from 'vitest';
import { learn } from '../learn/learn.ts';
import { extract } from '../match/extract.ts';
import { locate } from '../selectors/locate.ts';
import { parseDocument } from '../sources/parse.ts';
import { locatorOf } from '../wrapper/index.ts';
import type { Page } from './page.ts';
import { find } from './path.ts';

const rows = Array.from(
  { length: 3000 },
  (_, n) =>
    `<li class="card"><h3><a href="/${n}">Item ${n}</a></h3><div><b>Price</b><span>${n}</span></div><p>Text</p></li>`,
);
const html = `<div id="main"><h2>Offers</h2><table><tr><th>A<th>B<tr><td>1<td>2</table><ul>${rows.join('')}</ul></div>`;
let page: Page;
beforeEach(async () => {
  page = await parseDocument(html);
});

test.each([
  ["//li[@class='card']//a/@href", 3000],
  ["//*[contains(., 'Item 2999') and not(*)]/following::span[1]", 1],
  ["(//*[text()='Offers']/following::a)[last()]", 1],
  ["//td[count(//th[.='B']/preceding-sibling::th) + 1]", 1],
  ['//div[.//div[.//b]]', 1],
  ["//span[ancestor::div[@id='main']][. * 2 = 14]", 1],
  ["//b[normalize-space()='Price']/../span | //h2", 3001],
  ["//span[preceding-sibling::b[1][.='Price']]/ancestor::li//a", 3000],
  ['//*/..//*/..//*/..//h2', 1],
])('evaluates %s on a page of 20,000 elements', (xpath, count) => {
  expect(find(page, xpath)).toHaveLength(count);
});

test.each([
  '//*[count(//*[count(//*) > 0]) > 0]',
  '//*[count (//*) > 0]',
  '//*/following::*/preceding::*',
  '//*[true()]/following :: node()',
  "//*[contains(/, 'x')]",
  '//*[ancestor::body//*[ancestor::body//*]]',
  '/html[//* < //*]',
  '//*[1 and(//*)]',
  '//*[(..)/..//*[../../..//*]]',
])('refuses %s', (xpath) => {
  expect(() => find(page, xpath)).toThrow('too many nodes');
});

test('counts an XPath from a record once for each record', () => {
  const [{ node }] = find(page, '//li[5]');
  expect(find(page, './following-sibling::li[1]//a', node)).toHaveLength(1);
  expect(() => find(page, './following::*', node)).toThrow('too many nodes');
});

test('bounds a locator that is stored as steps', () => {
  const step = (axis, tests?) => ({ axis, tag: '*', tests });
  const everything = [step('parent'), step('parent'), step('descendant'), step('following-sibling')];
  const locator = locatorOf([step('descendant', [{ kind: 'has', steps: everything }])]);
  expect(() => locate(page, locator)).toThrow('too many nodes');
});

test('the costly XPaths of a wrapper share one budget, which each extraction has anew', () => {
  const wrapper = learn(page, { name: 'shop', labels: [{ slot: 'title', xpath: '//h2' }] });
  // The count takes the first predicate as true, so this is costly to it and quick to run.
  const slotOf = (_, at) => ({
    ...wrapper.slots[0],
    name: `s${at}`,
    locators: [{ xpath: `//h2[not(../ul/li[1 = ${at + 2}]/following-sibling::p)]` }],
  });
  const withSlots = (length) => ({ ...wrapper, slots: Array.from({ length }, slotOf) });
  expect(() => extract(withSlots(40), page, { strategy: 'strict' })).toThrow('too many nodes');
  expect(extract(withSlots(3), page, { strategy: 'strict' }).records[0].s2.value).toBe('Offers');
});
