import type { Driver, Tab } from './driver.ts';
import type { View } from './view.ts';

/** What a user does, for the tests, the headless demo, the screenshots and the benchmark alike. */

export async function openPanel(limpet: Driver, tab: Tab, button = 'Label this page'): Promise<void> {
  await limpet.leavePopupBy(await limpet.popup(tab), button);
  await tab.inside.find('.panel');
}

/** Clicks a value in the page, and waits for its slot. Gives it a name, if there is one. */
export async function label(tab: Tab, css: string, name?: string): Promise<void> {
  const slots = (await tab.inside.all('.panel .slot')).length;
  await tab.click(css);
  await tab.inside.find('.panel .slot', undefined, slots);
  if (name) await rename(tab, name);
}

/** Renames the slot that is open in the panel. */
export async function rename(tab: Tab, name: string): Promise<void> {
  await tab.inside.fill('.panel .slot.open input[type="text"]', name);
  await tab.press('Enter');
  await tab.inside.find('.panel .slot.open .head strong', name);
}

export async function saveAndClose(tab: Tab): Promise<void> {
  await tab.inside.click('.panel button:enabled', 'Save');
  await tab.inside.find('.panel .notice', 'Saved');
  await tab.inside.click('.panel button:enabled', 'Close');
  await tab.inside.gone('.panel');
}

export const PRODUCT = {
  title: 'h1',
  price: '.offer .price',
  stock: '.offer .stock',
  weight: '.specs dd:nth-of-type(2)',
};

export async function labelProduct(limpet: Driver, tab: Tab): Promise<void> {
  await openPanel(limpet, tab);
  for (const [name, css] of Object.entries(PRODUCT)) await label(tab, css, name);
}

/** Flips the demo shop's switch. */
export async function redesign(tab: Tab, on = true): Promise<void> {
  await tab.push('Redesign');
  await tab.find(`[role="switch"][aria-checked="${on}"]`);
}

/** Each line of the popup's Health pane, once it is at rest. */
export async function healthIn(popup: View): Promise<Record<string, { status: string; value: string }>> {
  await popup.find('main[aria-busy="false"] .part');
  return popup.evaluate(() => {
    const rows = [...document.querySelectorAll<HTMLElement>('.part')].map((row) => [
      row.querySelector('strong')?.textContent,
      { status: row.dataset.status, value: row.querySelector('.value')?.textContent },
    ]);
    return Object.fromEntries(rows);
  });
}

/** Opens a line of the Health pane, unless it is open. */
export async function openPart(popup: View, name: string): Promise<void> {
  const at = Object.keys(await healthIn(popup)).indexOf(name);
  const row = `.part:nth-child(${at + 1}) > button`;
  if (!(await popup.all(`${row}[aria-expanded="true"]`)).length) await popup.click(row);
  await popup.find(`${row}[aria-expanded="true"]`);
}

/** Whether Limpet outlines every match in the page, each with a mark of its own. */
export async function isHighlighted(tab: Tab, css: string): Promise<boolean> {
  const [targets, marks] = [await tab.all(css), await tab.inside.all('[data-mark="candidate"]')];
  const isOn = ({ x, y, width, height }: (typeof targets)[number]) =>
    marks.some((mark) => Math.abs(mark.x - x) < width / 2 && Math.abs(mark.y - y) < height / 2);
  return targets.length > 0 && marks.length === targets.length && targets.every(isOn);
}
