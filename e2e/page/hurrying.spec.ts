import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';
import { html } from '../html.ts';

// The list is long enough for each click to be made while the one before it is still being learnt.
const item = (_, at) =>
  `<li><b class="name">Item ${at + 1}</b> <span class="price">$${at + 10}.00</span> <i class="code">AB-${at + 1000}</i></li>`;
const STOCK = html(`<h1>Stock</h1><ul>${Array.from({ length: 6000 }, item).join('')}</ul>`);

test('clicks that still wait when the panel is left are there when it opens again', async ({ limpet, serve }) => {
  const panel = await Panel.open(limpet, await serve({ '/': STOCK }));
  await panel.add('.name');
  await panel.view.push('Take all');
  await panel.view.find('.preview');
  const points = [await panel.tab.find('.price'), await panel.tab.find('.code')];
  for (const { x, y } of points) await panel.tab.raw.mouse.click(x, y);
  await panel.tab.press('Escape');
  await panel.view.gone('.panel');
  await panel.tab.ask('openPanel', {});
  await expect.poll(panel.values).toEqual(['Item 1', '$10.00', 'AB-1000']);
});
