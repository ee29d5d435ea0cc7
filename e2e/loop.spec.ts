import { extract, parseDocument, readWrapper } from '../src/index.ts';
import { healthIn, isHighlighted, labelProduct, openPanel, openPart, redesign } from './driver/steps.ts';
import { expect, test } from './fixtures.ts';

const statuses = async (popup) => Object.values(await healthIn(popup)).map(({ status }) => status);

test('label, redesign, repair, reload and export @firefox', async ({ limpet, shop }) => {
  const tab = await limpet.open(shop.url);
  await labelProduct(limpet, tab);
  await tab.panel.saveAndClose();
  const before = await healthIn(await limpet.popup(tab));
  expect(before).toMatchObject({ title: { status: 'ok', value: 'Harbour Storm Lantern' }, weight: { value: '640 g' } });
  await limpet.closePopup();

  await redesign(tab);
  let popup = await limpet.popup(tab);
  expect(await healthIn(popup)).toMatchObject({ price: { status: 'repaired' }, weight: { status: 'repaired' } });
  await openPart(popup, 'price');
  await expect.poll(() => isHighlighted(tab, '.buybox .amount')).toBe(true);
  expect(await popup.texts('.old-value')).toEqual(['$48.00']);
  expect(await popup.texts('.slot.open code')).toEqual(['span.price', 'strong.amount']);
  expect((await popup.find('.candidate')).text).toMatch(/^\$48\.00 Reject Accept \d+% sure .+ Now at strong\.amount$/);
  await popup.push('Details');
  expect((await popup.find('.slot.open')).text).toMatch(
    /\/\/strong\[.+ p [\d.]+ .+ R [\d.]+ .+\/\/span\[.+is a price.+Adaptive/,
  );

  await popup.click('.candidate button', 'Accept');
  await popup.find('.notice', 'Repaired price');
  await popup.push('clear repair');
  await popup.find('.notice', 'Every slot is healthy');
  await limpet.closePopup();

  await tab.raw.reload();
  popup = await limpet.popup(tab);
  expect(await healthIn(popup)).toEqual(before);
  expect(await limpet.badge(tab)).toBe('✓');
  await popup.push('Export');
  await popup.push('Download wrapper');
  const wrapper = readWrapper((await limpet.download('.limpet.json')).text);

  // The file works in Node, on another product, in both layouts.
  for (const redesigned of [true, false]) {
    shop.redesign(redesigned);
    const page = await parseDocument(await (await fetch(`${shop.url}/products/driftwood-camp-kettle`)).text());
    expect(extract(wrapper, page).records).toMatchObject([
      {
        title: { status: 'ok', raw: 'Driftwood Camp Kettle' },
        price: { status: 'ok', raw: '$36.50' },
        stock: { status: 'ok', raw: 'In stock' },
        weight: { status: 'ok', raw: '410 g' },
      },
    ]);
  }
});

test('label a list, download it, redesign and repair it @firefox', async ({ limpet, shop }) => {
  const tab = await limpet.open(`${shop.url}/products`);
  await openPanel(limpet, tab);
  await tab.panel.add('.product-card h2 a');
  await tab.inside.push('Take all 6');
  await tab.inside.find('.records', '6 records');
  for (const css of ['.price', '.rating', '.stock', 'img']) await tab.panel.add(`.product-card ${css}`);
  await tab.panel.saveAndClose();

  async function csv(popup) {
    await popup.push('Data');
    await popup.push('Download CSV');
    return (await limpet.download('.csv')).text.trim().split('\r\n');
  }
  const before = await csv(await limpet.popup(tab));
  expect(before).toHaveLength(7);
  expect(before[3]).toMatch(/^North Shore Flask,\$?29(\.00)?,,In stock,http:.+north-shore-flask\.svg,http:.+,ok$/);
  await limpet.closePopup();

  await redesign(tab);
  let popup = await limpet.popup(tab);
  expect((await healthIn(popup)).Records).toEqual({ status: 'repaired', value: '6 records' });
  await expect.poll(() => isHighlighted(tab, '.tile')).toBe(true);
  await expect.poll(() => popup.texts('[aria-label="Records after"] tbody tr')).toHaveLength(6);
  expect(await popup.texts('[aria-label="Records before"] tbody tr')).toEqual([
    expect.stringContaining('Harbour Storm Lantern'),
  ]);
  await openPart(popup, 'price');
  await expect.poll(() => isHighlighted(tab, '.tile .amount')).toBe(true);

  // The records are shown with their columns, which are accepted with them.
  await openPart(popup, 'Records');
  await popup.click('.candidate button', 'Accept');
  await popup.find('.notice', 'Every slot is healthy');
  await limpet.closePopup();
  await tab.raw.reload();
  popup = await limpet.popup(tab);
  expect(await statuses(popup)).toEqual(Array(6).fill('ok'));
  expect(await csv(popup)).toEqual(before);
});
