import type { Driver } from '../driver/driver.ts';
import { Panel } from '../driver/panel.ts';
import { expect, test } from '../fixtures.ts';
import { html } from '../html.ts';

const PRODUCT = '<h1>Brass lamp</h1><p>Price <b class="price">€42.00</b></p>';

async function watch(limpet: Driver, url: string): Promise<void> {
  const panel = await Panel.open(limpet, url);
  await panel.label('h1', 'Brass lamp');
  await panel.label('.price', '€42.00');
  await panel.save();
  await limpet.engine.agreeTo('http://127.0.0.1/*');
  const popup = await limpet.popup(panel.tab);
  await popup.click('label', 'Watch 127.0.0.1');
  await popup.find('.notice', 'now checks');
  await limpet.closePopup();
}

test('content that is on its way is not called broken, and in-page navigation is checked @firefox', async ({
  limpet,
  serve,
}) => {
  const late = `<main><div class="spinner">Wait</div></main><script>setTimeout(() => { document.querySelector('main').innerHTML = '${PRODUCT}' }, 5000)</script>`;
  const url = await serve({ '/items/1': html(`<main>${PRODUCT}</main>`), '/items/2': html(late) });
  await watch(limpet, `${url}/items/1`);
  const tab = await limpet.open(`${url}/items/2`);
  await expect.poll(() => limpet.badge(tab), { intervals: [100] }).not.toBe('');
  expect(await limpet.badge(tab)).toBe('✓');

  const go = (path: string, body: string) =>
    tab.evaluate(
      (path, body) => {
        history.pushState(null, '', path);
        (document.querySelector('main') as Element).innerHTML = body;
      },
      path,
      body,
    );
  await go('/items/3', '<h1>Copper pan</h1>');
  await expect.poll(() => limpet.badge(tab)).toBe('1');
  await go('/about', '<h1>About us</h1>');
  await expect.poll(() => limpet.badge(tab)).toBe('');
  await go('/items/1', PRODUCT);
  await expect.poll(() => limpet.badge(tab)).toBe('✓');
});

test('a page that is idle has no timer running', async ({ limpet, serve }) => {
  const url = await serve({ '/': html(PRODUCT) });
  await watch(limpet, url);
  const tab = await limpet.open(url);
  await expect.poll(() => limpet.badge(tab)).toBe('✓');
  // Counts the content script's timers, through one more check.
  await tab.inside.evaluate(() => {
    const timers = { set: 0, pending: new Set<number>() };
    const [set, clear] = [setTimeout.bind(window), clearTimeout.bind(window)];
    function counted(run: () => void, delay: number): number {
      const timer = Number(set(() => timers.pending.delete(timer) && run(), delay));
      timers.pending.add(timer);
      timers.set++;
      return timer;
    }
    Object.assign(window, {
      timers,
      setTimeout: counted,
      clearTimeout: (timer: number) => timers.pending.delete(timer) && clear(timer),
    });
    document.querySelector('p')?.remove();
  });
  await expect.poll(() => limpet.badge(tab)).toBe('1');
  const [set, pending] = (await tab.inside.evaluate(() => {
    const { set, pending } = Reflect.get(window, 'timers');
    return [set, pending.size];
  })) as number[];
  expect([Number(set) > 0, pending]).toEqual([true, 0]);
});

test('a change inside a shadow root is noticed', async ({ limpet, serve }) => {
  const url = await serve({ '/': html(`<main><template shadowrootmode="open">${PRODUCT}</template></main>`) });
  await watch(limpet, url);
  const tab = await limpet.open(url);
  await expect.poll(() => limpet.badge(tab)).toBe('✓');
  await tab.evaluate(() => document.querySelector('main')?.shadowRoot?.querySelector('p')?.remove());
  await expect.poll(() => limpet.badge(tab)).toBe('1');
});
