import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';
import { html } from '../html.ts';

const PAGE = html('<h1>Brass lamp</h1><p class="price">€42.00</p><p class="stock">In stock</p>');

test('unsaved work survives a reload and Escape @firefox', async ({ limpet, serve }) => {
  const panel = await Panel.open(limpet, await serve({ '/': PAGE }));
  const { tab, view } = panel;
  await panel.label('h1', 'Brass lamp');
  await panel.rename('product');
  await tab.raw.reload();
  // Firefox takes the tab from the extension at a reload, until the next click on the toolbar.
  if (limpet.name === 'firefox') await Panel.open(limpet, tab);
  await view.find('.slot', 'product Brass lamp');
  await panel.label('.price', '€42.00');
  await tab.press('Escape');
  await view.gone('.panel');
  await Panel.open(limpet, tab);
  await view.find('.notice', 'unsaved work');
  await expect.poll(panel.values).toEqual(['Brass lamp', '€42.00']);
  await view.push('Start over');
  await view.gone('.slot');
});

test('an update with the panel open frees the page and loses nothing @firefox', async ({ limpet, serve }) => {
  const panel = await Panel.open(limpet, await serve({ '/': PAGE }));
  const { tab } = panel;
  await panel.label('h1', 'Brass lamp');
  await limpet.update();
  await tab.raw.bringToFront();
  await expect.poll(() => tab.evaluate(() => document.elementFromPoint(20, 40)?.localName)).toBe('h1');
  await Panel.open(limpet, tab);
  await expect.poll(panel.values).toEqual(['Brass lamp']);
  expect((await panel.save()).wrapper.slots).toHaveLength(1);
});

/** Clicks the title and the price. The second click waits, since the first is not stored until `release()`. */
async function clickInHaste({ tab, view }) {
  await view.evaluate(() => {
    const { sendMessage } = chrome.runtime;
    const released = new Promise((resolve) => Object.assign(globalThis, { release: resolve }));
    chrome.runtime.sendMessage = (sent, ...rest) => {
      if (sent.type !== 'keepDraft') return sendMessage(sent, ...rest);
      globalThis.isHeld = true;
      return released.then(() => sendMessage(sent, ...rest));
    };
  });
  await tab.click('h1');
  await expect.poll(() => view.evaluate(() => globalThis.isHeld)).toBe(true);
  await tab.click('.price');
}

test('a click that waits for an earlier one is learnt on the page as it was', async ({ limpet, serve }) => {
  const panel = await Panel.open(limpet, await serve({ '/': PAGE }));
  const { tab, view } = panel;
  await clickInHaste(panel);
  await tab.evaluate(() => document.querySelector('h1').insertAdjacentHTML('afterend', '<p>Free delivery</p>'));
  await view.evaluate(() => globalThis.release());
  await expect.poll(panel.values).toEqual(['Brass lamp', '€42.00']);
});

test('clicks that still wait when the panel is left are there when it opens again', async ({ limpet, serve }) => {
  const panel = await Panel.open(limpet, await serve({ '/': PAGE }));
  const { tab, view } = panel;
  await clickInHaste(panel);
  await tab.press('Escape');
  await view.gone('.panel');
  // A panel that did not wait for the old one would have asked for the draft by then.
  await view.evaluate(() =>
    chrome.runtime.onMessage.addListener(
      ({ type }) => void (type === 'openPanel' && setTimeout(globalThis.release, 300)),
    ),
  );
  await tab.ask('openPanel', {});
  await expect.poll(panel.values).toEqual(['Brass lamp', '€42.00']);
});
