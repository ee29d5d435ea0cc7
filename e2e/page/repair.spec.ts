import type { Wrapper } from '../../src/wrapper/index.ts';
import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';
import { html } from '../html.ts';

const OLD = html('<h1>Salt Roads</h1><p>Price <span class="price">€12.50</span></p>');
const NEW = html(`<h1>Salt Roads</h1><div style="height: 300px; overflow: auto"><div style="height: 2000px"></div>
  <div>Price <b class="amount">€12.50</b></div></div><div>Members pay <u>€11.00</u></div>`);

test('a candidate is highlighted, scrolled to, rejected, accepted or picked by hand @firefox', async ({
  limpet,
  serve,
}) => {
  const pages = { '/': OLD };
  const panel = await Panel.open(limpet, await serve(pages));
  const { tab } = panel;
  await panel.label('.price', '€12.50');
  const saved = await panel.save();
  pages['/'] = NEW;
  await tab.raw.reload();
  await tab.activate();
  const price = async (wrapper: Wrapper) => (await tab.ask('check', { wrapper })).records[0]?.price;

  const path = (await price(saved.wrapper))?.candidates[0]?.path ?? '';
  await tab.ask('highlight', { paths: [path] });
  await panel.expectOutline('candidate', '.amount');

  // The path was true of the page that was checked, and must not slide onto what has come in since.
  await tab.evaluate(() => document.body.prepend(document.createElement('div')));
  const choices = [{ slot: 'price', path }];
  const accepted = await tab.ask('accept', { wrapper: saved.wrapper, choices });
  const rejected = await tab.ask('reject', { wrapper: saved.wrapper, choices });
  expect(await price(accepted)).toMatchObject({ status: 'ok', value: '€12.50' });
  expect((await price(rejected))?.candidates.map(({ raw }) => raw)).not.toContain('€12.50');

  await tab.ask('pickByHand', { saved, slot: 'price' });
  await tab.inside.find('.shield');
  await tab.click('u');
  await tab.inside.find('.notice', 'Repaired and saved');
  const { wrappers } = await limpet.ask('wrappers', {});
  expect(await price(wrappers[0]?.wrapper as Wrapper)).toMatchObject({ status: 'ok', value: '€11.00' });
});
