import { productPage, REVIEWS } from '../../src/common/fixtures/nested.ts';
import { expectNoViolations } from '../driver/axe.ts';
import { Panel } from '../driver/panel.ts';
import { healthIn, isHighlighted } from '../driver/steps.ts';
import { expect, test } from '../fixtures.ts';

const VIDEO = '<li class="video"><p>Watch Di Fox light it in a gale</p><i>Two minutes</i></li>';

test('a product’s lists are labelled, then repaired in the popup', async ({ limpet, serve }) => {
  const pages = { '/': productPage() };
  const panel = await Panel.open(limpet, await serve(pages));
  const { tab, view } = panel;
  await panel.label('h1', 'Storm Lantern');
  await panel.label('h3', 'Bright and sturdy');
  await view.push('As a list inside');
  await view.find('.child-list', '3 records');
  await panel.label('.author', 'Ann Lee');
  await panel.label('.size', 'Small');
  await view.push('As a list inside');
  await view.find('.child-list', '2 records');
  await panel.label('.price', '$38.00');
  expect(await panel.rows()).toEqual([
    ...REVIEWS.map(([author, title], at) => `${at + 1} ${title} ${author}`),
    '1 Small $38.00',
    '2 Large $48.00',
  ]);
  if (limpet.name === 'chromium') await panel.expectNoViolations();
  await panel.saveAndClose();

  pages['/'] = productPage({ among: VIDEO }).replaceAll('<span class="author">', '<span class="by">');
  await tab.raw.reload();
  const popup = await limpet.popup(tab);
  const statuses = async () => Object.entries(await healthIn(popup)).filter(([, { status }]) => status !== 'ok');
  expect((await statuses()).map(([name]) => name)).toEqual(['reviews', 'reviews.author']);
  await expect.poll(() => limpet.badge(tab)).toBe('2');
  await expect.poll(() => isHighlighted(tab, '.video')).toBe(true);
  if (limpet.name === 'chromium') await expectNoViolations(popup);
  await popup.push('Leave it out');
  await popup.find('.notice', 'Left 1 row out of reviews');
  await popup.click('.candidate button', 'Accept');
  await popup.find('.notice', 'Repaired reviews.author');
  expect(await statuses()).toEqual([]);

  await popup.click('[role="tab"]', 'Data');
  await popup.push('Download JSON Lines');
  expect(JSON.parse((await limpet.download('.jsonl')).text)).toMatchObject({
    reviews: REVIEWS.map(([author, title]) => ({ author, title })),
    variants: [{ size: 'Small' }, { price: '$48.00' }],
  });
  await popup.click('[role="tab"]', 'Health');
  await popup.push('Undo');
  await expect.poll(async () => (await healthIn(popup))['reviews.author'].status).not.toBe('ok');
});
