// Takes the pictures in docs/images from the built extension. `--dark FOLDER` puts dark ones in another folder.
import { mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { Page } from '@playwright/test';
import type { ChromiumEngine } from '../e2e/driver/chromium.ts';
import { Driver, type Tab } from '../e2e/driver/driver.ts';
import { labelProduct, openPanel, openPart, redesign } from '../e2e/driver/steps.ts';
import type { View } from '../e2e/driver/view.ts';
import { labelShop } from '../e2e/runs/shop.ts';
import { startShop } from '../public/demo/server.ts';

const { dark } = parseArgs({ options: { dark: { type: 'string' } } }).values;
const folder = dark ?? 'docs/images';
const SIZE = { width: 1280, height: 640 };
/** The panel fills the window's height, and Save is at its foot. */
const WHOLE_WINDOW = { ...SIZE, height: 760 };

async function capture(view: View, size?: typeof SIZE): Promise<Buffer> {
  const page = view.raw as Page;
  await page.emulateMedia({ colorScheme: dark ? 'dark' : 'light' });
  return size ? page.screenshot({ clip: { x: 0, y: 0, ...size } }) : page.locator('body').screenshot();
}

const keep = (name: string, picture: Buffer): void => writeFileSync(`${folder}/${name}.png`, picture);

/** The popup is a window of its own, so it is laid over the tab where the browser shows it. */
async function together(tab: Tab, popup: View): Promise<Buffer> {
  const [front, back] = [await capture(popup), await capture(tab, SIZE)].map(
    (png) => `data:image/png;base64,${png.toString('base64')}`,
  );
  await limpet.closePopup();
  const sheet = await (limpet.engine as ChromiumEngine).context.newPage();
  await sheet.setContent(`<body style="margin: 0"><img src="${back}"><img src="${front}"
    style="position: absolute; top: 12px; left: ${SIZE.width - 452}px; border-radius: 10px; box-shadow: 0 0 0 1px #0003, 0 8px 24px #0004">`);
  return sheet.screenshot({ clip: { x: 0, y: 0, ...SIZE } }).finally(() => sheet.close());
}

async function nameWrapper(at: number, name: string): Promise<void> {
  const base = (await limpet.ask('library', {})).entries[at];
  if (base) await limpet.ask('save', { wrapper: { ...base.wrapper, name }, base, note: `Renamed to ${name}` });
}

mkdirSync(folder, { recursive: true });
const [shop, limpet] = [await startShop(), await Driver.launch('chromium')];
try {
  const tab = await limpet.open(shop.url);
  await (tab.raw as Page).setViewportSize(WHOLE_WINDOW);
  await labelProduct(limpet, tab);
  await tab.hover('.specs dd', 'TP-');
  await tab.inside.find('[data-mark="cursor"]');
  keep('label', await capture(tab, WHOLE_WINDOW));
  await tab.panel.saveAndClose();
  await nameWrapper(0, 'Tidepool product');
  await redesign(tab);
  const popup = await limpet.popup(tab);
  await openPart(popup, 'price');
  await tab.inside.find('[data-mark="candidate"]');
  keep('repair', await together(tab, popup));

  await redesign(tab, false);
  const list = await limpet.open(`${shop.url}/products`);
  await (list.raw as Page).setViewportSize(WHOLE_WINDOW);
  await openPanel(limpet, list);
  await list.inside.find('.suggestion');
  keep('suggest', await capture(list, WHOLE_WINDOW));
  await list.panel.saveAndClose();
  await nameWrapper(0, 'Tidepool list');
  const panes = await limpet.popup(list);
  for (const pane of ['Data', 'Export']) {
    await panes.push(pane);
    keep(pane.toLowerCase(), await capture(panes));
  }
  await limpet.closePopup();
  await redesign(list);
  const listPopup = await limpet.popup(list);
  await listPopup.find('[aria-label="Records after"]');
  keep('list-repair', await together(list, listPopup));

  const library = await limpet.openPage('library');
  await library.click('.slot .head', 'price');
  await library.hover('h1');
  keep('library', await capture(library, SIZE));

  await limpet.reset();
  shop.redesign(false);
  const collecting = await limpet.popup((await labelShop(limpet, shop)).tab);
  await collecting.click('[role="tab"]', 'Collect');
  keep('collect', await capture(collecting));
  await collecting.push('Start collecting');
  await collecting.find('.tally', 'from 2 pages');
  keep('collecting', await capture(collecting));
  await collecting.find('.tally', 'from 3 pages');
  await collecting.find('.table');
  keep('collected', await capture(collecting));
} finally {
  await Promise.all([limpet.close(), shop.close()]);
}
