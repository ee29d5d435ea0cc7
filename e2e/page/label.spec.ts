import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';
import { html } from '../html.ts';

const book = (title: string, price: string, isbn: string): string =>
  html(`<main><h1>${title}</h1><p class="offer"><b>Price:</b> ${price} <i>with tax</i></p>
    <img class="cover" src="/covers/${isbn}.png" width="80" height="80" alt="">
    <dl><dt>ISBN</dt><dd>${isbn}</dd><dt>Weight</dt><dd>310 g</dd><dt>Depth</dt><dd>2 cm</dd></dl>
    <a class="author" href="/authors/7">Mira Holt</a> <button disabled>Sold out</button></main>`);
const SALT = book('Salt Roads', '€12.50', '9780000000017');

test('the page gets no event and no mark while the user labels @firefox', async ({ limpet, serve }) => {
  const tab = await limpet.open(await serve({ '/': SALT }));
  const panel = await Panel.open(limpet, tab);
  const before = await tab.evaluate(() => {
    const heard: string[] = [];
    Object.assign(window, { heard });
    const types =
      'click dblclick mousedown mouseup mousemove pointerdown pointerup pointermove wheel keydown keyup input';
    for (const type of types.split(' ')) window.addEventListener(type, () => heard.push(type), true);
    return document.body.outerHTML;
  });

  await tab.hover('h1');
  await panel.expectOutline('cursor', 'h1');
  await panel.label('a.author', 'Mira Holt');
  await panel.rename('writer');
  await panel.label('main button', 'Sold out');

  expect(await tab.evaluate(() => [Reflect.get(window, 'heard'), location.pathname, window.length])).toEqual([
    [],
    '/',
    0,
  ]);
  expect(await tab.evaluate(() => document.body.outerHTML)).toBe(before);
  await tab.press('Escape');
  await expect.poll(() => tab.evaluate(() => document.documentElement.children.length)).toBe(2);
});

test('arrow keys reach a parent, a sibling and one text node @firefox', async ({ limpet, serve }) => {
  const panel = await Panel.open(limpet, await serve({ '/': SALT }));
  const { tab } = panel;
  await tab.hover('.offer b');
  await panel.expectOutline('cursor', '.offer b');
  await tab.press('ArrowUp');
  await panel.expectOutline('cursor', '.offer');
  await tab.press('ArrowLeft');
  await panel.expectOutline('cursor', 'h1');
  for (const key of ['Enter', 'ArrowRight', 'ArrowDown', 'ArrowRight', 'Enter']) await tab.press(key);
  await expect.poll(panel.values).toEqual(['Salt Roads', '€12.50']);
  const { wrapper } = await panel.save();
  expect(wrapper.slots.map(({ name }) => name)).toEqual(['title', 'price']);
  expect(wrapper.slots[1]?.locators[0]?.xpath).toContain('text()');
});

test('a slot takes an image, a link or a number, and rows with captions are no list', async ({ limpet, serve }) => {
  const url = await serve({ '/': SALT });
  const panel = await Panel.open(limpet, url);
  await panel.label('dd', '310 g', 1);
  await panel.label('dd', '2 cm', 2);
  await panel.label('.cover', `${url}/covers/9780000000017.png`);
  await panel.label('.author', 'Mira Holt');
  await panel.choose('Takes', 'L');
  await panel.view.find('.slot.open .value', `${url}/authors/7`);
  await panel.label('.offer i', 'with tax');
  await panel.view.push('Details');
  await panel.type('XPath', '//p/text()[1]');
  await panel.view.push('Read as a number');
  await panel.view.gone('button', 'Read as a number');
  await panel.view.click('label', 'Optional');
  await expect.poll(async () => (await panel.values()).at(-1)).toBe('12.5');
  const { wrapper } = await panel.save();
  expect(wrapper.list).toBeUndefined();
  expect(wrapper.slots.slice(0, 2).map(({ name }) => name)).toEqual(['weight', 'depth']);
  expect(wrapper.slots[4]).toMatchObject({
    optional: true,
    clean: { type: 'number' },
    locators: [{ xpath: '//p/text()[1]' }],
  });
});

test('the XPath, the rules and the URL pattern can be edited, and bad edits change nothing', async ({
  limpet,
  serve,
}) => {
  const url = await serve({ '/books/17': SALT });
  const panel = await Panel.open(limpet, `${url}/books/17`);
  const { view } = panel;
  await panel.label('dd', '9780000000017');
  await view.find('.slot.open', 'Found at dt “ISBN” + dd');
  expect(await view.all('[data-field=XPath], .rules')).toEqual([]);
  await view.push('Details');
  await view.fill('[data-field=XPath]', '//dd');
  await view.find('.note', '3 matches');
  await panel.type('XPath', '//dd[');
  await view.find('.note', 'Not a valid XPath');
  await view.find('[role=alert]', 'is not valid XPath 1.0');
  await panel.type('XPath', '//dl/dd[1]');
  await view.gone('[role=alert]');

  await view.push('Require: is');
  await view.find('.chip [aria-pressed=true]');
  await view.push('Add a rule');
  await view.fill('form input', '979');
  await view.press('Enter');
  await view.find('.chip', 'fails: starts with “979”');
  await expect.poll(panel.values).toEqual(['']);
  await view.click('.chip .plain', '979');
  await view.fill('form input', '978');
  await view.push('Set rule');
  await expect.poll(panel.values).toEqual(['9780000000017']);

  expect(await view.texts('[data-field=Pages]')).toEqual([`${url}/books/*`]);
  await panel.type('Pages', 'books');
  await view.find('[role=alert]', 'is not a URL pattern');
  await panel.type('Pages', `${url}/*`);
  await view.gone('[role=alert]');
  await panel.expectNoViolations();
  const { wrapper } = await panel.save();
  expect(wrapper.patterns).toEqual([`${url}/*`]);
  expect(wrapper.slots[0]?.locators).toEqual([{ xpath: '//dl/dd[1]' }]);
  expect(wrapper.slots[0]?.rules.filter(({ pinned }) => pinned)).toHaveLength(2);
});

test('labelling a slot on another page widens it', async ({ limpet, serve }) => {
  const url = await serve({
    '/books/1': SALT,
    '/books/2': html('<div><span class="name">A Very Long Winter at Sea</span></div>'),
  });
  const first = await Panel.open(limpet, `${url}/books/1`);
  await first.label('h1', 'Salt Roads');
  const second = await Panel.open(limpet, `${url}/books/2`, await first.save());
  await second.view.click('.slot .head');
  await second.view.push('Label it on this page');
  await second.label('.name', 'A Very Long Winter');
  const { wrapper, revision } = await second.save();
  expect([revision, wrapper.slots.length, wrapper.slots[0]?.examples.length]).toEqual([2, 1, 2]);
  for (const { tab } of [first, second]) {
    expect((await tab.ask('check', { wrapper })).records[0]?.title?.status).toBe('ok');
  }
});

test('dragging over a paragraph labels parts of it @firefox', async ({ limpet, serve }) => {
  const pages = { '/': html('<h1>Notice</h1><p>ISBN: 978-1-23 Price: €14.00 Pages: 212</p>') };
  const panel = await Panel.open(limpet, await serve(pages));
  await panel.drag('p', '978-1-23');
  await panel.drag('p', '€14.00');
  expect((await panel.view.find('[data-mark=selected]')).width).toBeLessThan(100);
  const { wrapper } = await panel.save();
  await panel.tab.evaluate(() =>
    document.querySelector('p')?.replaceChildren('ISBN: 978-4-567 Price: €9.50 Pages: 80'),
  );
  const { records } = await panel.tab.ask('check', { wrapper });
  expect(records[0]).toMatchObject({ isbn: { value: '978-4-567' }, price: { value: '€9.50' } });
});

test('a wrapper is labelled, named and saved by the keyboard alone @firefox', async ({ limpet, serve }) => {
  const panel = await Panel.open(limpet, await serve({ '/': SALT }));
  const { view } = panel;
  for (const key of ['ArrowDown', 'ArrowDown']) await view.press(key);
  await view.find('.spoken', 'h1: Salt Roads');
  await view.press('Enter');
  await view.find('.slot.open');
  await view.focus('[data-field=Name]');
  await view.raw.keyboard.type('book');
  await view.press('Enter');
  await view.find('.slot .head strong', 'book');
  await view.focus('footer .primary');
  await view.press('Enter');
  await view.find('.notice', 'Saved');
  await view.press('Escape');
  await view.gone('.panel');
});
