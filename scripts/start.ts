// Opens the demo shop in a browser that has the extension. With no display, walks the loop headless and prints it.
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { launchChromium } from '../e2e/driver/chromium.ts';
import { Driver } from '../e2e/driver/driver.ts';
import { healthIn, labelProduct, redesign } from '../e2e/driver/steps.ts';
import type { View } from '../e2e/driver/view.ts';
import { startShop } from '../public/demo/server.ts';

/** Wrappers are stored by address, so the shop keeps its port from one run to the next when it can. */
const PORT = 4780;

async function openWindow(url: string): Promise<void> {
  const profile = resolve('.profile');
  mkdirSync(profile, { recursive: true });
  const { context } = await launchChromium({ profile, downloads: join(homedir(), 'Downloads'), headed: true });
  // With no listener, Playwright would dismiss a page's dialogs before the user saw them.
  context.on('dialog', () => {});
  const tab = context.pages()[0] ?? (await context.newPage());
  await tab.goto(url);
  await tab.bringToFront();
  console.log(`The demo shop is open at ${url}

  1. Click Limpet in the toolbar, choose "Label this page", click a few values and save.
  2. Flip the shop's Redesign switch.
  3. Click Limpet again, and accept the repairs.

Close the browser to finish. Its profile, with your wrappers, stays in .profile.`);
  await context.waitForEvent('close', { timeout: 0 });
}

async function walk(url: string): Promise<void> {
  console.log('There is no display, so a headless Chromium walks the loop with the real extension.');
  const limpet = await Driver.launch('chromium');
  async function print(title: string, popup: View, withSelectors: boolean): Promise<void> {
    const health = Object.entries(await healthIn(popup));
    const slots = (await limpet.ask('library', {})).entries[0]?.wrapper.slots;
    console.log(`\n${title}`);
    for (const [at, [name, { status, value }]] of health.entries()) {
      const selector = withSelectors ? slots?.[at]?.locators[0]?.xpath : '';
      console.log(`  ${name.padEnd(8)}${status.padEnd(10)}${value.padEnd(24)}${selector}`.trimEnd());
    }
  }
  try {
    const tab = await limpet.open(url);
    await labelProduct(limpet, tab);
    await tab.panel.saveAndClose();
    await print('1. Labelled by clicking', await limpet.popup(tab), true);
    await limpet.closePopup();
    await redesign(tab);
    const popup = await limpet.popup(tab);
    await print('2. After the redesign', popup, false);
    await popup.push('clear repair');
    await popup.find('.notice', 'Every slot is healthy');
    await tab.raw.reload();
    await print(
      '3. Repairs accepted and the page reloaded, with the corrected selectors',
      await limpet.popup(tab),
      true,
    );
  } finally {
    await limpet.close();
  }
}

const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
const shop = await startShop(PORT).catch(() => startShop());
await (hasDisplay ? openWindow : walk)(shop.url).finally(shop.close);
