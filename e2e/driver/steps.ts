import type { Page } from '@playwright/test';
import type { ChromiumEngine } from './chromium.ts';
import type { Driver, Tab } from './driver.ts';
import type { View } from './view.ts';

/** What a user does, for the tests, the headless demo, the screenshots and the benchmark alike. */

export async function openPanel(limpet: Driver, tab: Tab, button = 'Label this page'): Promise<void> {
  await limpet.leavePopupBy(await limpet.popup(tab), button);
  await tab.panel.ready();
}

export const PRODUCT = {
  title: 'h1',
  price: '.offer .price',
  stock: '.offer .stock',
  weight: '.specs dd:nth-of-type(2)',
};

export async function labelProduct(limpet: Driver, tab: Tab): Promise<void> {
  await openPanel(limpet, tab);
  for (const [name, css] of Object.entries(PRODUCT)) await tab.panel.add(css, name);
}

/** Flips the demo shop's switch. */
export async function redesign(tab: Tab, on = true): Promise<void> {
  await tab.push('Redesign');
  await tab.find(`[role="switch"][aria-checked="${on}"]`);
}

/** Each line of the popup's Health pane, once it is at rest. */
export async function healthIn(popup: View): Promise<Record<string, { status: string; value: string }>> {
  await popup.find('main[aria-busy="false"] .slot');
  return popup.evaluate(() => {
    const rows = [...document.querySelectorAll<HTMLElement>('.slot')].map((row) => [
      row.querySelector('strong')?.textContent,
      { status: row.dataset.status, value: row.querySelector('.value')?.textContent },
    ]);
    return Object.fromEntries(rows);
  });
}

/** Opens a line of the Health pane, unless it is open. */
export async function openPart(popup: View, name: string): Promise<void> {
  const at = Object.keys(await healthIn(popup)).indexOf(name);
  const row = `.slot:nth-child(${at + 1}) .head`;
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

/** Stops the background, as the browser may at any moment. Chromium only. */
export async function stopWorker({ engine, own }: Driver): Promise<void> {
  const session = await (engine as ChromiumEngine).context.newCDPSession(own.raw as Page);
  const stopped = new Promise<void>((resolve) => {
    session.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
      if (versions.some(({ runningStatus }) => runningStatus === 'stopped')) resolve();
    });
  });
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await stopped;
}
