import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { listen } from '../../public/demo/server.ts';
import { learn, parseDocument } from '../../src/index.ts';
import { expectNoViolations } from '../driver/axe.ts';
import type { Driver, Tab } from '../driver/driver.ts';
import { Panel } from '../driver/panel.ts';
import { healthIn } from '../driver/steps.ts';
import { expect, test } from '../fixtures.ts';
import { store } from '../wrappers.ts';

const STORIES = ['Seals return to the bay', 'Harbour wall is mended', 'Ferry times change in May'];
const RSS = `<?xml version="1.0"?><rss version="2.0"><channel><title>Coast news</title>${STORIES.map(
  (title, at) => `<item><title><![CDATA[${title}]]></title><link>https://news.example/${at}</link></item>`,
).join('')}</channel></rss>`;
const ATOM = `<feed xmlns="http://www.w3.org/2005/Atom"><title>Coast news</title>${STORIES.map(
  (title, at) => `<entry><link href="https://news.example/${at}"/><title>${title}</title></entry>`,
).join('')}</feed>`;
const ROWS = STORIES.map((title, at) => `${at + 1} ${title} https://news.example/${at}`);

async function openFile(limpet: Driver, viewer: Tab, name: string, text: string): Promise<void> {
  const file = test.info().outputPath(name);
  writeFileSync(file, text);
  await viewer.find('input[type=file]');
  await limpet.engine.upload(viewer.raw, 'input[type=file]', [file]);
}

test('a feed is labelled as a tree, and repaired on a feed of another schema @firefox', async ({ limpet }) => {
  const viewer = await limpet.openPage('viewer');
  const panel = new Panel(limpet, viewer, viewer);
  await openFile(limpet, viewer, 'news.xml', RSS);
  await viewer.find('.shield');
  await panel.label('[data-name=item] > [data-name=title]', 'Seals return');
  await viewer.push('Take all 3');
  await panel.label('[data-name=link]', 'https://news.example/0');
  await expect.poll(panel.rows).toEqual(ROWS);
  await panel.save();
  await viewer.find('button', 'Check and repair');

  await openFile(limpet, viewer, 'news.atom', ATOM);
  await viewer.find('h1', 'news.atom');
  await viewer.push('Check and repair');
  await viewer.push('clear repair');
  await expect.poll(() => viewer.texts('.slot .badge')).toEqual(['OK', 'OK']);
  expect(await panel.rows()).toEqual(ROWS);
  expect((await panel.save()).wrapper.slots[1]?.locators[0]?.attribute).toBe('href');
});

test('a mail is labelled in its own tree, with no script run and nothing loaded @firefox', async ({ limpet }) => {
  const requests: unknown[] = [];
  const tracker = await listen(({ url }, response) => response.end(String(requests.push(url))));
  const mail = `From: Tide Press <news@press.example>\r\nSubject: New this week\r\nContent-Type: text/html\r\n\r\n
    <link rel="stylesheet" href="${tracker.url}/css"><style>@import "${tracker.url}/import";</style>
    <meta http-equiv="refresh" content="0; ${tracker.url}/refresh"><script>top.document.title = 'ran'</script>
    <img src="${tracker.url}/pixel" onerror="top.document.title = 'ran'"><iframe src="${tracker.url}/frame"></iframe>
    <form style="background: url(${tracker.url}/background)"><x-book><h2>Salt Roads</h2></x-book>
    <p>ISBN: 978-1-23 Price: EUR 14.00</p></form>`;
  const viewer = await limpet.openPage('viewer');
  const panel = new Panel(limpet, viewer, viewer);
  await openFile(limpet, viewer, 'new.eml', mail);
  await viewer.find('.shield');
  await panel.label('dd', 'New this week');
  await panel.label('span > h2', 'Salt Roads');
  await panel.drag('div > p:not([class])', '978-1-23');
  const { wrapper } = await panel.save();
  await tracker.close();
  expect(wrapper.slots[1]?.examples[0]?.path).toContain('/form[1]/x-book[1]/h2[1]');
  expect([requests, await viewer.evaluate(() => document.title)]).toEqual([[], 'new.eml · Limpet']);
});

test('a mailbox shows the mail that is chosen', async ({ limpet }) => {
  const viewer = await limpet.openPage('viewer');
  const mails = STORIES.map((title) => `From - Thu Mar  5 10:00:00 2026\nSubject: News\n\n${title}\n\n`);
  await openFile(limpet, viewer, 'news.mbox', mails.join(''));
  const shown = () =>
    viewer.evaluate(
      () => document.querySelector<HTMLIFrameElement>('.copy iframe')?.contentDocument?.body?.textContent,
    );
  await expect.poll(shown).toContain(STORIES[0]);
  await (viewer.raw as Page).selectOption('[aria-label=Mail]', { label: 'Mail 3 of 3' });
  await expect.poll(shown).toContain(STORIES[2]);
});

test("the current tab's XML opens in the viewer @firefox", async ({ limpet, serve }) => {
  const url = `${await serve({ '/feed': { body: RSS, headers: { 'content-type': 'application/xml' } } })}/feed`;
  const tab = await limpet.open(url);
  await tab.activate();
  const viewer = await limpet.openPage('viewer', `?${new URLSearchParams({ tab: String(tab.id), url })}`);
  const panel = new Panel(limpet, viewer, viewer);
  await viewer.find('.shield');
  await panel.label('[data-name=channel] > [data-name=title]', 'Coast news');
  expect((await panel.save()).wrapper.patterns[0]).toBe(url);
});

test('malformed XML is refused with its line and column, and no screen has an axe violation', async ({ limpet }) => {
  const viewer = await limpet.openPage('viewer');
  await openFile(limpet, viewer, 'broken.xml', '<books>\n<book></books>');
  expect((await viewer.find('[role=alert]')).text).toMatch(/line 2, column \d+/);
  await expectNoViolations(viewer);
  await openFile(limpet, viewer, 'news.xml', RSS);
  await viewer.find('.shield');
  await viewer.gone('[role=alert]');
  await new Panel(limpet, viewer, viewer).expectNoViolations();
  await viewer.push('Close');
  await expectNoViolations(viewer);
});

test('outlines follow the document past an error, and the popup shows the wrapper chosen here', async ({ limpet }) => {
  const page = await parseDocument(RSS, { type: 'xml' });
  const labelled = (name: string, xpath: string) =>
    store(limpet, learn(page, { name, labels: [{ slot: name, xpath }] }));
  await labelled('channel', '//channel/title');
  await labelled('story', '//item[1]/title');
  const viewer = await limpet.openPage('viewer');
  const panel = new Panel(limpet, viewer, viewer);
  await openFile(limpet, viewer, 'news.xml', RSS);
  await viewer.find('h1', 'news.xml');
  await (viewer.raw as Page).selectOption('header select', { label: 'channel' });
  await viewer.push('Check and repair');
  await panel.expectOutline('value', '[data-name=title]');

  await openFile(limpet, viewer, 'broken.xml', '<books><book></books>');
  await viewer.find('[role=alert]');
  await panel.expectOutline('value', '[data-name=title]');
  expect(await healthIn(await limpet.popup(viewer))).toEqual({ channel: { status: 'ok', value: 'Coast news' } });
});

test("the popup leads from a feed's tab to the viewer, and gets its records from there", async ({ limpet, serve }) => {
  const url = await serve({ '/feed': { body: RSS, headers: { 'content-type': 'application/rss+xml' } } });
  await limpet.leavePopupBy(await limpet.popup(await limpet.open(`${url}/feed`)), 'Open in the viewer');
  const viewer = await limpet.opened('/viewer/');
  const panel = new Panel(limpet, viewer, viewer);
  await viewer.find('.shield');
  await panel.label('[data-name=item] > [data-name=title]', 'Seals return');
  await viewer.push('Take all 3');
  await panel.save();
  const popup = await limpet.popup(viewer);
  await popup.push('Data');
  await popup.push('CSV');
  expect((await limpet.download('.csv')).text).toContain(STORIES[2]);
});
