import { expectNoViolations } from './driver/axe.ts';
import { healthIn } from './driver/steps.ts';
import { expect, test } from './fixtures.ts';
import { PRODUCT_PAGE, store, storedWrappers, wrapperFor } from './wrappers.ts';

async function tabTo(view, text) {
  const focused = () => view.evaluate(() => document.activeElement.textContent);
  for (let presses = 0; presses < 40; presses++) {
    await view.press('Tab');
    if ((await focused()).startsWith(text)) return;
  }
  throw new Error(`Tab never reaches ${text}.`);
}

test('no screen of the popup or the library has an axe violation, in light or dark', async ({ limpet, shop }) => {
  const tab = await limpet.open(shop.url);
  await expectNoViolations(await limpet.popup(tab));
  await limpet.closePopup();
  const library = await limpet.openPage('library');
  await library.find('h2', 'No wrappers yet');
  await expectNoViolations(library);

  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  shop.redesign();
  await tab.raw.reload();
  const popup = await limpet.popup(tab);
  for (const button of ['Details', 'Data', 'Export', 'Advanced']) {
    await popup.push(button);
    await expectNoViolations(popup);
  }
  await limpet.closePopup();
  const filled = await limpet.openPage('library');
  await filled.push('Duplicate');
  await filled.push('Delete');
  await filled.push('Recently deleted');
  await filled.click('.slot .head');
  for (const pane of ['Slots', 'History', 'Export']) {
    await filled.click('[role="tab"]', pane);
    await expectNoViolations(filled);
  }
  await expectNoViolations(await limpet.openPage('access', '?url=https://example.com/'));
});

test('a repair takes the keyboard alone', async ({ limpet, shop }) => {
  await store(limpet, wrapperFor(shop.url + PRODUCT_PAGE));
  shop.redesign();
  const popup = await limpet.popup(await limpet.open(shop.url));
  await tabTo(popup, 'Accept');
  await popup.press('Enter');
  await popup.find('.notice', 'Every slot is healthy');
  expect((await healthIn(popup)).price.status).toBe('ok');
  await tabTo(popup, 'Health');
  await popup.press('ArrowRight');
  await tabTo(popup, 'CSV');
  await popup.press('Enter');
  expect((await limpet.download('.csv')).text).toContain('$48.00');
});

test('the first-run page teaches the loop with the real engine @firefox', async ({ limpet }) => {
  const welcome = await limpet.openPage('welcome');
  const checkLooks = () => limpet.name === 'chromium' && expectNoViolations(welcome);
  for (const at of [0, 1, 2]) await welcome.click('.value', undefined, at);
  await checkLooks();
  await welcome.push('Redesign the shop');
  await expect.poll(() => welcome.texts('.lesson-slot .badge')).toEqual(Array(3).fill('Repaired'));
  expect(await welcome.texts('.lesson-slot .clip')).toEqual(['Rockpool Enamel Mug', '$12.50', '160 g']);
  await checkLooks();
  await welcome.push('Accept the repairs');
  await expect.poll(() => welcome.texts('.lesson-slot .badge')).toEqual(Array(3).fill('OK'));
  expect(await storedWrappers(limpet)).toEqual([]);
});
