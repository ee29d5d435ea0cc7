import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';
import { html } from '../html.ts';

const widget = (body: string): string =>
  html(
    body,
    '<style>body { margin: 0 } body > * { display: block; margin: 0; line-height: 100px; text-align: center }</style>',
  );

async function allowFrame({ limpet, tab, view }: Panel): Promise<void> {
  await tab.click('iframe');
  await view.find('.notice', 'needs your permission');
  await limpet.engine.agreeTo('http://localhost/*');
  await tab.raw.bringToFront();
  await view.push('Allow');
  const access = await limpet.opened('url=');
  const { x, y } = await access.hover('button', 'Allow');
  // The page closes itself once access is given.
  await access.raw.mouse.click(x, y).catch(() => {});
  await expect
    .poll(() => limpet.own.raw.evaluate('chrome.permissions.contains({ origins: ["http://localhost/*"] })'))
    .toBe(true);
  await tab.raw.bringToFront();
}

test('a value in a frame of another origin is allowed, labelled, read and repaired @firefox', async ({
  limpet,
  serve,
}) => {
  const inner = { '/rate/1': widget('<span class="rate">Rate: 4.25 %</span>') };
  const other = (await serve(inner)).replace('127.0.0.1', 'localhost');
  const url = await serve({ '/': html(`<h1>Savings</h1><iframe src="${other}/rate/1" height="100"></iframe>`) });
  const panel = await Panel.open(limpet, url);
  const { tab } = panel;
  await panel.label('h1', 'Savings');

  await allowFrame(panel);
  await panel.label('iframe', '4.25 %');
  const { wrapper } = await panel.save();
  expect(wrapper.slots.map(({ frame }) => frame)).toEqual([undefined, `${other}/rate/*`]);

  inner['/rate/1'] = widget('<div><b class="interest">Rate: 4.25 %</b></div>');
  await tab.raw.reload();
  await tab.activate();
  const { records } = await tab.ask('check', { wrapper });
  expect(Object.values(records[0] ?? {}).map(({ status }) => status)).toEqual(['ok', 'repaired']);
  const repaired = await tab.ask('accept', { wrapper });
  const after = await tab.ask('check', { wrapper: repaired });
  expect(Object.values(after.records[0] ?? {}).map(({ status, value }) => [status, value])).toEqual([
    ['ok', 'Savings'],
    ['ok', 'Rate: 4.25 %'],
  ]);

  await tab.evaluate(() => document.querySelector('iframe')?.remove());
  const [, gone] = Object.values((await tab.ask('check', { wrapper })).records[0] ?? {});
  expect(gone).toMatchObject({ status: 'missing', cause: expect.stringContaining('no frame') });
});

test('a list in a frame of another origin is read with a heading from the page around it', async ({
  limpet,
  serve,
}) => {
  const rows = ['Saw', 'Plane', 'Chisel'].map((name) => `<li class="tool" style="line-height: 30px">${name}</li>`);
  const other = (await serve({ '/': widget(`<ul>${rows.join('')}</ul>`) })).replace('127.0.0.1', 'localhost');
  const panel = await Panel.open(
    limpet,
    await serve({ '/': html(`<h1>Tools</h1><iframe src="${other}" height="90"></iframe>`) }),
  );
  await allowFrame(panel);
  await panel.label('iframe', 'Plane');
  await panel.view.push('Take all 3');
  await panel.label('h1', 'Tools');
  await expect.poll(panel.rows).toEqual(['1 Saw Tools', '2 Plane Tools', '3 Chisel Tools']);
  const { records } = await panel.tab.ask('check', { wrapper: (await panel.save()).wrapper });
  expect(records.map(({ tool, title }) => [tool?.value, title?.value]).at(-1)).toEqual(['Chisel', 'Tools']);
});
