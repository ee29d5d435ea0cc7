import type { Page } from '@playwright/test';
import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';
import { html } from '../html.ts';

const VALUE = '<p><span id="value" class="price">€42.00</span></p>';
const PAGE = `<h1>Brass lamp</h1>${VALUE}`;
const CSP = "default-src 'none'; frame-src 'none'; style-src 'none'; require-trusted-types-for 'script'";

const PAGES = {
  'in an open shadow root': html(
    `<div><template shadowrootmode="open"><div><template shadowrootmode="open">${PAGE}</template></div></template></div>`,
  ),
  'in a same-origin frame': html(
    `<p>Above</p><iframe style="border: 9px solid; margin: 40px" srcdoc='${PAGE}'></iframe>`,
  ),
  'in a modal dialog': html(
    `<p>Behind</p><dialog style="margin: 99px">${PAGE}</dialog><script>document.querySelector('dialog').showModal()</script>`,
  ),
  'under a strict CSP': { body: html(PAGE), headers: { 'content-security-policy': CSP } },
  'under a sandbox CSP': { body: html(PAGE), headers: { 'content-security-policy': `sandbox; ${CSP}` } },
  'under a sandbox CSP that allows scripts': {
    body: html(`${PAGE}<script>addEventListener('click', () => document.body.remove())</script>`),
    headers: { 'content-security-policy': 'sandbox allow-scripts' },
  },
  'beneath an empty overlay': html(
    `${PAGE}<a href="/away" style="position: fixed; inset: 0; z-index: 2147483647"></a>`,
  ),
  'beneath a stretched link': html(
    `<div style="position: relative"><a href="/away">Lamp</a>${VALUE}</div>`,
    '<style>a::after { content: ""; position: absolute; inset: 0 }</style>',
  ),
  'that ignores the pointer': html(`<div style="pointer-events: none">${PAGE}</div>`),
  'on a page that renders again and again': html(
    `<main></main><script>setInterval(() => { document.querySelector('main').innerHTML = '${PAGE}' }, 150)</script>`,
  ),
  'on a zoomed and transformed page': html(PAGE, '<style>html { zoom: 1.5; transform: translate(20px, 30px) }</style>'),
  'in right-to-left text': html(
    `<p>السعر</p>${VALUE}`,
    '<style>html { direction: rtl } body { margin-right: 500px }</style>',
  ),
  'on a page whose styles hide every stranger': html(
    PAGE,
    '<style>div, iframe, [popover] { display: none !important; opacity: 0 !important }</style>',
  ),
  'after a caption with both quotes and a no-break space': html(
    `<dl><dt>Tom's&nbsp;"fee"</dt><dd id="value-48213">€42.00</dd><dt>Tax</dt><dd>€8.00</dd></dl>`,
  ),
  'in a table served without tbody': html(
    '<table><tr><th>Tax<td>€8.00<tr><th>Price<td id="value-48213" class="md:flex w-1/2">€42.00</table>',
  ),
};

for (const [where, page] of Object.entries(PAGES)) {
  test(`a value ${where} is labelled, read and highlighted @firefox`, async ({ limpet, serve }) => {
    const panel = await Panel.open(limpet, await serve({ '/': page }));
    const { tab } = panel;
    await panel.label('[id^=value]', '€42.00');
    expect(await panel.values()).toEqual(['€42.00']);
    await panel.expectOutline('selected', '[id^=value]');
    const { wrapper } = await panel.save();
    const [field] = Object.values((await tab.ask('check', { wrapper })).records[0] ?? {});
    expect(field).toMatchObject({ status: 'ok', value: '€42.00' });
    await tab.ask('highlight', { paths: [field?.path ?? ''] });
    await panel.expectOutline('candidate', '[id^=value]');
    expect(await tab.evaluate(() => location.pathname)).toBe('/');
  });
}

test('the user pauses to open a dialog, and picks in it @firefox', async ({ limpet, serve }) => {
  const page = html(
    `<button onclick="document.querySelector('dialog').showModal()">Details</button><dialog style="margin: 99px">${PAGE}</dialog>`,
  );
  const panel = await Panel.open(limpet, await serve({ '/': page }));
  await panel.view.push('Pause');
  await panel.view.gone('.shield');
  await panel.tab.click('button', 'Details');
  await expect.poll(() => panel.tab.evaluate(() => document.querySelectorAll('dialog > div').length)).toBe(1);
  await panel.view.push('Resume');
  await panel.view.find('.shield');
  await panel.label('#value', '€42.00');
  await panel.tab.evaluate(() => document.querySelector('dialog')?.close());
  await panel.view.find('.panel');
});

test('a page that captures keys and takes the focus gets neither @firefox', async ({ limpet, serve }) => {
  const script = `addEventListener('keydown', (event) => { document.title = 'heard'; event.preventDefault() }, true)`;
  const panel = await Panel.open(limpet, await serve({ '/': html(`${PAGE}<input><script>${script}</script>`) }));
  await panel.tab.hover('#value');
  await panel.tab.evaluate(() => document.querySelector('input')?.focus());
  await expect.poll(() => panel.tab.evaluate(() => document.activeElement?.localName)).toBe('div');
  await panel.tab.press('Enter');
  await panel.rename('cost');
  expect(await panel.tab.evaluate(() => document.title)).toBe('Fixture');
});

test('the wheel scrolls the area under the pointer, and outlines follow', async ({ limpet, serve }) => {
  const page = html(
    `<div id="area" style="height: 200px; overflow: auto"><p style="height: 600px">Top</p>${VALUE}<p style="height: 80px"></div>`,
  );
  const panel = await Panel.open(limpet, await serve({ '/': page }));
  const { mouse } = panel.tab.raw as Page;
  const scrolled = () => panel.tab.evaluate(() => document.querySelector('#area')?.scrollTop);
  await panel.tab.hover('#area');
  await mouse.wheel(0, 520);
  await expect.poll(scrolled).toBe(520);
  await panel.label('#value', '€42.00');
  await mouse.wheel(0, -40);
  await expect.poll(scrolled).toBe(480);
  await panel.expectOutline('selected', '#value');
  await mouse.wheel(0, -400);
  await panel.view.gone('[data-mark=selected]');
});

test('the panel steps aside for the cursor, and comes back when the page removes it', async ({ limpet, serve }) => {
  const panel = await Panel.open(
    limpet,
    await serve({ '/': html(`${PAGE}<aside style="position: fixed; top: 30px; right: 99px">Sale</aside>`) }),
  );
  await panel.label('#value', '€42.00');
  for (const key of ['ArrowUp', 'ArrowRight']) await panel.tab.press(key);
  await panel.view.find('.panel.left');
  await panel.tab.evaluate(() => document.documentElement.lastElementChild?.remove());
  await expect.poll(panel.values).toEqual(['€42.00']);
});
