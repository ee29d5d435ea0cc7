import { expect, it } from 'vitest';
import { findOne } from '../../../page/path.ts';
import { shownText } from '../../../page/shown-text.ts';
import { panelOn } from '../draft/fixtures/panel.ts';
import { amountAround } from './amount.ts';

const product = (box) => `<main><h1>Harbour lamp</h1><div class="buy">${box}</div><p>A lamp for a desk.</p></main>`;

it.each([
  ['<span class="price"><i>£</i>12.50</span>', '£12.50'],
  ['<span class="price"><span><i>£</i>12</span><sup>50</sup></span>', '£12.50'],
  ['<span class="price"><b>12,50</b> <i>zł</i></span>', '12,50 zł'],
  ['<p>Prices are in <i>£</i></p>', undefined],
])('a click on the sign in %s takes %s', async (box, amount) => {
  const { page } = await panelOn(product(box));
  const node = amountAround(page, findOne(page, '//i').node);
  expect(node && shownText(page, node)).toBe(amount);
});

it.each([
  '<span class="price"><del>£30.00</del></span> <span class="price">£12.50</span>',
  '<span class="price" style="text-decoration: line-through">£30.00</span> <span class="price">£12.50</span>',
  '<p class="price old-price"><span>£30.00</span></p><p class="price"><span>£12.50</span></p>',
  '<ul><li><s>£30.00</s></li><li><b>£12.50</b></li></ul>',
])('the prices in %s are not offered as a list', async (box) => {
  for (const price of ['£30.00', '£12.50']) {
    const panel = await panelOn(product(box));
    panel.click(`//*[text()='${price}']`);
    expect(panel.offered()).toBe(0);
  }
});

it('the struck prices of a list’s records are offered', async () => {
  const card = (at) => `<li class="card"><h3>Lamp ${at}</h3><del>£3${at}.00</del> <b>£1${at}.50</b></li>`;
  const panel = await panelOn(`<main><ul>${[1, 2, 3].map(card).join('')}</ul></main>`);
  panel.click('//li[1]/del');
  expect(panel.offered()).toBe(3);
});
