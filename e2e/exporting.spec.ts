import { exportWrapper } from '../src/index.ts';
import { Panel } from './driver/panel.ts';
import { expect, test } from './fixtures.ts';
import { html } from './html.ts';
import { store, storedWrappers, wrapperFor } from './wrappers.ts';

test('a node that only scripts create is marked when it is saved @firefox', async ({ limpet, serve }) => {
  const script = `<script>offer.innerHTML = '<span class="price">$12.00</span>'</script>`;
  const page = { body: html(`<h1>Kettle</h1><p id="offer"></p>${script}`), headers: { 'cache-control': 'max-age=0' } };
  const panel = await Panel.open(limpet, await serve({ '/': page }));
  await panel.label('h1', 'Kettle');
  await panel.label('.price', '12');
  await panel.saveAndClose();
  const [wrapper] = await storedWrappers(limpet);
  expect(wrapper.slots.map(({ scripted }) => Boolean(scripted))).toEqual([false, true]);
  expect(exportWrapper(wrapper, 'scrapy').notes.join()).toMatch(/runs no scripts.*“price”/);
});

test('a large workbook downloads from the popup @firefox', async ({ limpet, serve }) => {
  const ids = [...'abcdefghij'];
  const site = await serve({ '/': html(ids.map((id) => `<p id="${id}">${`${id}word `.repeat(4000)}</p>`).join('')) });
  await store(limpet, wrapperFor(`${site}/`, Object.fromEntries(ids.map((id) => [id, `//p[@id="${id}"]`]))));
  const popup = await limpet.popup(await limpet.open(site));
  await popup.push('Data');
  await popup.push('Download Excel');
  expect((await limpet.download('.xlsx')).text).toContain('xl/sharedStrings.xml');
});
