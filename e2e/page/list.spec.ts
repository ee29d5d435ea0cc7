import { PRODUCTS } from '../../public/demo/catalogue.ts';
import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';
import { html } from '../html.ts';

const recipe = (name: string, minutes: number | null, tags: string[]): string =>
  `<li class="recipe ${tags.includes('advert') ? 'kitchenware' : ''}"><h2>${name}</h2>${minutes ? `<span class="time">${minutes} min</span>` : ''}
   <p>${tags.map((tag) => `<a class="tag" href="/${tag}">${tag}</a>`).join(' ')}</p></li>`;
const RECIPES = html(
  `<h1>Soups</h1><ul>${[
    recipe('Leek soup', 30, ['vegan', 'winter']),
    recipe('Cold beet soup', null, ['summer']),
    recipe('Buy our ladle', 1, ['advert']),
    recipe('Fish chowder', 45, ['fish', 'winter', 'rich']),
  ].join('')}</ul><button class="more">Load more</button>`,
  '<style>h2, p { margin: 4px 0 }</style>',
);

test('two clicks make a list, which the panel repairs after a redesign @firefox', async ({ limpet, shop }) => {
  const panel = await Panel.open(limpet, `${shop.url}/products`);
  const { tab, view } = panel;
  await panel.label('.product-card h2 a', 'Harbour Storm Lantern');
  await view.find('.records', '6 similar records');
  await panel.expectOutline('record', '.product-card', 1);
  await tab.click('.product-card h2 a', undefined, 1);
  await view.find('.records', '6 records');
  await panel.label('.price', '$48.00');
  await panel.label('.rating', '4.7');
  const rows = PRODUCTS.slice(0, 6).map(({ name, price, rating }, at) => `${at + 1} ${name} ${price} ${rating ?? '–'}`);
  await expect.poll(panel.rows).toEqual(rows);
  await panel.choose('Paging', 'F');
  await view.find('.notice', 'brings more records');
  await view.push('Move to the other side');
  await tab.click('a.next');
  await view.find('.slot', '(next page)');
  const saved = await panel.save();
  expect(saved.wrapper.paging?.kind).toBe('next');

  shop.redesign();
  await tab.raw.reload();
  await Panel.open(limpet, tab, saved);
  await view.push('clear repair');
  await view.gone('button', 'clear repair');
  await view.click('.slot .head', '(next page)');
  await view.find('.slot.open');
  // Whether the Next link is clear enough to go with the rest is for the ranking to say.
  if ((await view.all('.candidate')).length) await view.click('.candidate button', 'Accept');
  await expect.poll(() => view.texts('.slot .badge')).toEqual(['OK', 'OK', 'OK', 'OK']);
  expect(await panel.rows()).toEqual(rows);
});

test('a list takes many values and a heading, and leaves out a wrong record', async ({ limpet, serve }) => {
  const panel = await Panel.open(limpet, await serve({ '/': RECIPES }));
  const { tab, view } = panel;
  await panel.label('h2', 'Leek soup');
  await view.push('Take all 4');
  await view.find('.records', '4 records');
  await panel.label('.time', '30 min');
  await panel.label('.tag', 'vegan');
  await view.click('label', 'Many values');
  await view.find('.slot.open .value', 'vegan; winter');
  await panel.label('h1', 'Soups');
  await tab.click('h2', 'Buy our ladle');
  const rows = [
    '1 Leek soup 30 min vegan; winter Soups',
    '2 Cold beet soup – summer Soups',
    '3 Fish chowder 45 min fish; winter; rich Soups',
  ];
  await expect.poll(panel.rows).toEqual(rows);
  await view.push('Undo');
  await view.find('.records', '4 records');
  await view.doubleClick('button', 'Leave out record 3');
  await view.find('[aria-busy=false] footer');
  expect(await panel.rows()).toEqual(rows);

  await panel.choose('Paging', 'P');
  await view.find('.notice', 'brings more records');
  await tab.click('.more');
  await view.find('.slot', '(next page)');
  await panel.expectNoViolations();
  expect((await panel.save()).wrapper.paging?.kind).toBe('more');
  await view.push('Keep labelling');
  await panel.choose('Paging', 'S');
  await view.gone('.slot', '(next page)');
  const { wrapper } = await panel.save();
  expect(wrapper.paging).toEqual({ kind: 'scroll' });
  expect((await tab.ask('check', { wrapper })).records).toHaveLength(3);
});

test('the pages of a list take in the one that its Next link leads to', async ({ limpet, serve }) => {
  const url = await serve({
    '/soups': RECIPES.replace('<button class="more">Load more</button>', '<a class="next" href="/soups/2">Next</a>'),
  });
  const panel = await Panel.open(limpet, `${url}/soups`);
  await panel.label('h2', 'Leek soup');
  await panel.view.push('Take all 4');
  await panel.choose('Paging', 'F');
  await panel.view.find('.notice', 'brings more records');
  await panel.add('.next');
  expect((await panel.save()).wrapper.patterns).toContain(`${url}/soups/*`);
});

test('a record is left out of a list that was saved before', async ({ limpet, serve }) => {
  const panel = await Panel.open(limpet, await serve({ '/': RECIPES }));
  await panel.label('h2', 'Leek soup');
  await panel.view.push('Take all 4');
  await Panel.open(limpet, panel.tab, await panel.save());
  await panel.view.push('Leave out record 3');
  await expect.poll(panel.rows).toEqual(['1 Leek soup', '2 Cold beet soup', '3 Fish chowder']);
});

test('the preview of 10,000 records holds only the rows in view, and reaches the last', async ({ limpet, serve }) => {
  const items = Array.from({ length: 10_000 }, (_, at) => `<li class="part"><b>Part ${at + 1}</b></li>`);
  const panel = await Panel.open(limpet, await serve({ '/': html(`<ul>${items.join('')}</ul>`) }));
  await panel.label('li:first-child b', 'Part 1');
  await panel.view.push('Take all 10,000');
  await panel.view.find('.records', '10,000 records');
  await panel.view.focus('.preview');
  await panel.view.press('End');
  await expect.poll(async () => (await panel.rows()).at(-1)).toBe('10000 Part 10000');
  expect((await panel.view.all('.preview tr, [data-mark]')).length).toBeLessThan(300);
});

test('a list of five slots goes from the toolbar to a CSV in twelve clicks', async ({ limpet, shop }) => {
  const tab = await limpet.open(`${shop.url}/products`);
  await limpet.leavePopupBy(await limpet.popup(tab), 'Label this page');
  await tab.inside.find('.shield');
  for (const css of ['img', 'h2 a', '.price', '.rating', '.stock']) await tab.click(`.product-card ${css}`);
  await tab.inside.find('.slot', undefined, 4);
  await tab.inside.push('Take all 6');
  await tab.inside.push('Save');
  await tab.inside.find('.notice', 'Saved');
  const popup = await limpet.popup(tab);
  await popup.push('Data');
  await popup.push('CSV');
  const lines = (await limpet.download('.csv')).text.trim().split('\r\n');
  expect(lines).toHaveLength(7);
  expect(lines[0]).toContain('image,title,price,rating,stock');
  expect(lines[3]).toContain('north-shore-flask.svg,North Shore Flask,$29.00,,In stock');
});
