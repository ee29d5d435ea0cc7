import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';

test('Save stays where it is as slots are added and opened @firefox', async ({ limpet, shop }) => {
  const panel = await Panel.open(limpet, shop.url);
  await panel.label('h1', 'Harbour Storm Lantern');
  const first = await panel.view.find('button', 'Save');
  await panel.label('.offer .price', '$48.00');
  await panel.view.click('.slot.open .head');
  await panel.view.gone('.slot.open');
  expect(await panel.view.find('button', 'Save')).toEqual(first);
});

test('Save takes what was typed last, and stops to show why if that is refused @firefox', async ({ limpet, shop }) => {
  const panel = await Panel.open(limpet, shop.url);
  await panel.label('h1', 'Harbour Storm Lantern');
  await panel.label('.offer .price', '$48.00');
  await panel.view.fill('[data-field=Name]', 'title');
  await panel.view.push('Save');
  await panel.view.find('.notice', 'Another slot is named');
  await panel.view.find('[aria-busy=false] footer');
  expect((await limpet.ask('wrappers', {})).wrappers).toEqual([]);
  await panel.view.fill('[data-field=Name]', 'cost');
  expect((await panel.save()).wrapper.slots.map(({ name }) => name)).toEqual(['title', 'cost']);
});

test('a rule that is being typed outlasts a mistake, and Save takes it or says why not @firefox', async ({
  limpet,
  shop,
}) => {
  const panel = await Panel.open(limpet, shop.url);
  const { view } = panel;
  await panel.label('.offer .price', '$48.00');
  await view.push('Details');
  await view.push('Add a rule');
  await view.find('form input:focus');
  await view.press('Shift+Tab');
  await view.press('Escape');
  await view.gone('form[aria-label=Rule]');

  await view.push('Add a rule');
  await panel.choose('Rule', 'R');
  await view.fill('form input[name=pattern]', '(48');
  await view.press('Enter');
  await view.find('form [role=alert]', 'is not valid');
  await view.push('Save');
  await view.find('[aria-busy=false] form input:focus', '(48');
  expect((await limpet.ask('wrappers', {})).wrappers).toEqual([]);

  await view.fill('form input[name=pattern]', '(48)');
  expect((await panel.save()).wrapper.slots[0].rules).toContainEqual({
    kind: 'pattern',
    pattern: '(48)',
    pinned: true,
  });
});

test('a list that was saved as one record can still be taken whole', async ({ limpet, shop }) => {
  const panel = await Panel.open(limpet, `${shop.url}/products`);
  await panel.label('.product-card h2 a', 'Harbour Storm Lantern');
  await panel.save();
  await panel.view.find('.notice', 'as one record');
  await panel.view.push('Take all 6');
  await panel.view.find('.records', '6 records');
  expect((await panel.save()).wrapper.list).toBeDefined();
  expect((await limpet.ask('wrappers', {})).wrappers).toHaveLength(1);
});
