import { writeFileSync } from 'node:fs';
import { BOOKS, snakeCase, withKeys } from '../src/match/fixtures/json.ts';
import { Panel } from './driver/panel.ts';
import { healthIn, openPanel } from './driver/steps.ts';
import { expect, test } from './fixtures.ts';

const pageOf = (books, script) =>
  `<!doctype html><html lang="en"><title>Tidepool Books</title><h1>New this week</h1><p>${books[0].bookTitle}</p><script>${script}</script>`;
const rowsOf = (books) => books.map(({ bookTitle, salePrice }, at) => `${at + 1} ${bookTitle} ${salePrice}`);
const statuses = async (popup) => Object.values(await healthIn(popup)).map(({ status }) => status);

test('a list in embedded JSON is labelled, its keys change, and the popup repairs it @firefox', async ({
  limpet,
  serve,
}, { project }) => {
  const [first, later] = [BOOKS.slice(0, 4), BOOKS.slice(4)];
  const pages = { '/': pageOf(first, `window.__STATE__ = ${JSON.stringify({ results: first, viewed: later })}`) };
  const tab = await limpet.open(`${await serve(pages)}/`);
  const { panel, inside } = tab;
  await openPanel(limpet, tab);
  await inside.click('summary', 'Data in this page');
  await inside.fill('[data-field="Search the data"]', 'dune');
  expect((await inside.find('.page-data .value', 'Dune')).text).toContain('on the page');
  await inside.click('.page-data .value', 'Dune');
  await inside.push('Take all 4');
  await inside.find('.records', '4 records');
  await inside.fill('[data-field="Search the data"]', 'results sale');
  await inside.click('.page-data .value', '9.99');
  await expect.poll(panel.rows).toEqual(rowsOf(first));
  if (project.name === 'chromium') await panel.expectNoViolations();
  await panel.saveAndClose();

  const data = withKeys({ hits: later, viewed: first }, (key) => (key === 'salePrice' ? 'cost' : snakeCase(key)));
  pages['/'] = pageOf(later, `var preloaded = ${JSON.stringify({ data })}`);
  await tab.raw.reload();
  const popup = await limpet.popup(tab);
  expect(await statuses(popup)).toEqual(['repaired', 'repaired', 'repaired']);
  await popup.push('clear repair');
  await popup.find('.notice', 'Every slot is healthy');
  expect(Object.values(await healthIn(popup)).slice(1)).toMatchObject([
    { value: later[0].bookTitle },
    { value: '8.15' },
  ]);
  const [{ wrapper }] = (await limpet.ask('wrappers', {})).wrappers;
  expect([wrapper.list, ...wrapper.slots].map(({ locators }) => locators[0].xpath)).toEqual([
    '$.preloaded.data.hits[*]',
    '@.book_title',
    '@.cost',
  ]);
});

test('the viewer labels a JSON file', async ({ limpet }) => {
  const viewer = await limpet.openPage('viewer');
  const panel = new Panel(limpet, viewer, viewer);
  const file = test.info().outputPath('books.json');
  writeFileSync(file, JSON.stringify({ books: BOOKS.slice(0, 3) }));
  await viewer.find('input[type=file]');
  await limpet.engine.upload(viewer.raw, 'input[type=file]', [file]);
  await viewer.find('.shield');
  await panel.label('[data-name=bookTitle]', 'Dune');
  await viewer.push('Take all 3');
  await panel.label('[data-name=salePrice]', '9.99');
  await expect.poll(panel.rows).toEqual(rowsOf(BOOKS.slice(0, 3)));
  await panel.expectOutline('record', '[data-name="[1]"]');
});
