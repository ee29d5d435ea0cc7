import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import type { ChromiumEngine } from '../../e2e/driver/chromium.ts';
import { Driver, type Tab } from '../../e2e/driver/driver.ts';
import { Panel } from '../../e2e/driver/panel.ts';
import type { View } from '../../e2e/driver/view.ts';
import { html } from '../../e2e/html.ts';
import { listen } from '../../public/demo/server.ts';
import { learn, parseDocument } from '../../src/index.ts';
import { repeated } from '../text.ts';

// Measures Limpet in a page, in Chromium. Times are the main thread's CPU time, which other programs do not inflate.

const SCRIPTS = 'dist/chrome/src/extension/content';
const FACTS = ['Colour', 'Weight', 'Height', 'Width', 'Depth', 'Maker', 'Origin', 'Material', 'Finish', 'Stock'];
const FRAME = 1000 / 60;

const reviews = repeated(
  4000,
  (at) => `<div class="review"><h3>Review ${at}</h3><p>Bought <b>${at % 9}</b> in <i>week ${at % 52}</i></p></div>`,
);
const cards = repeated(
  2500,
  (at) =>
    `<div class="card"><a href="/p/${at}"><img src="data:,${at}" alt=""></a><h3><a href="/p/${at}">Lamp ${at}</a></h3><p><del>€${at + 9}.00</del> <b>€${at}.50</b></p></div>`,
);
const fact = (at: number): string => `${FACTS[at]?.toLowerCase()} grade ${at + 3}`;
const cells = (row: number, tag: string): string =>
  repeated(10, (at) => `<${tag} class="${FACTS[at]?.toLowerCase()}">${fact(at)} of lot ${row}</${tag}>`);
/** About a megabyte of JSON, with 35,000 values. */
function dataScript(priceKey: string): string {
  const lamps = Array.from({ length: 5000 }, (_, at) => ({
    name: `Lamp ${at}`,
    sku: `HL-${at}`,
    [priceKey]: at + 0.5,
    about: `Lamp ${at} ${'gives a warm light. '.repeat(6)}`,
    maker: { name: `Maker ${at % 40}` },
  }));
  return `<script type="application/json" id="state">${JSON.stringify({ lamps })}</script>`;
}
const STYLES = `<style>${repeated(500, (at) => `.review:nth-child(${at}) i { text-decoration: line-through }`)}</style>`;
/** A click goes to the middle of an element's box, which misses one that wraps. */
const UNBROKEN = '<style>span { display: inline-block }</style>';
const PAGES: Record<string, string> = {
  '/old-json': html(`${STYLES}<h1>Lamps</h1>${reviews}${dataScript('price')}`),
  '/new-json': html(`${STYLES}<h1>Lamps</h1>${reviews}${dataScript('unitPrice')}`),
  '/old': html(`<h1>Lamp</h1><dl>${repeated(10, (at) => `<dt>${FACTS[at]}</dt><dd>${fact(at)}</dd>`)}</dl>${reviews}`),
  '/new': html(
    `<h1>Lamp</h1><table>${repeated(10, (at) => `<tr><th>${FACTS[at]}<td>${fact(at)}`)}</table><main>${reviews}</main>`,
  ),
  '/old-list': html(`${UNBROKEN}<ul>${repeated(1800, (row) => `<li class="lamp">${cells(row, 'span')}</li>`)}</ul>`),
  '/new-list': html(`<main>${repeated(1800, (row) => `<article class="tile">${cells(row, 'div')}</article>`)}</main>`),
  '/shop': html(`<h1>Lamp</h1><p class="price">€49.00</p><p>SKU: HL-2041</p><div>${cards}</div>`),
  '/paged': html(`<h1>Lamps</h1><div>${cards}</div><p class="pager"><a href="?page=2">Next</a></p>`),
  '/list': html(`<ul>${repeated(10_000, (at) => `<li class="part"><b>Part ${at}</b></li>`)}</ul>`),
};

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  tdur?: number;
}

/** The CPU time of each task that the page's main thread runs during some work, in milliseconds. */
async function tasksDuring(tab: Tab, work: () => Promise<unknown>): Promise<number[]> {
  const browser = (limpet.engine as ChromiumEngine).context.browser();
  await browser?.startTracing(tab.raw as Page, {
    categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'],
  });
  await tab.evaluate(() => void performance.mark('page'));
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser?.stopTracing())).traceEvents;
  const main = events.find(({ name }) => name === 'page');
  const tasks = events.filter(({ name, pid, tid }) => name === 'RunTask' && pid === main?.pid && tid === main.tid);
  return tasks.map(({ tdur = 0 }) => tdur / 1000);
}

const ms = (time: number): string => `${time.toFixed(1)} ms`;
const sum = (tasks: number[]): number => tasks.reduce((total, task) => total + task, 0);

function reportFrames(what: string, tasks: number[], moves: number): void {
  const late = tasks.filter((task) => task > FRAME).length;
  console.log(
    `${what}: ${ms(sum(tasks) / moves)} a move, longest task ${ms(Math.max(...tasks))}, ${late} over a frame`,
  );
}

const sizeOf = (file: string): number => gzipSync(readFileSync(`${SCRIPTS}/${file}`)).length;
const kB = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;

/** All that has been injected into a tab so far, gzipped. */
async function injectedIn(tab: Tab): Promise<string> {
  const isLabelling = await tab.inside.evaluate(() => 'labelling' in Reflect.get(globalThis, 'limpet'));
  return kB(sizeOf('check.js') + (isLabelling ? sizeOf('label.js') : 0));
}

/** Reports some work in a tab, and how long the user waits for it. */
async function report(what: string, tab: Tab, work: () => Promise<unknown>): Promise<void> {
  let wait = 0;
  const tasks = await tasksDuring(tab, async () => {
    const start = performance.now();
    await work();
    wait = performance.now() - start;
  });
  const longest = tasks.toSorted((a, b) => b - a).slice(0, 3);
  const injected = await injectedIn(tab);
  console.log(
    `${what}: done after ${ms(wait)}, ${ms(sum(tasks))} of the page's, longest ${longest.map(ms).join(', ')}; ${injected} injected`,
  );
}

/** Finding an element is a long task itself, so the panel is watched from within until it is at rest. */
async function reportInPanel(what: string, { tab }: Panel, start: () => Promise<unknown>): Promise<void> {
  await tab.inside.evaluate(() => {
    const { openOrClosedShadowRoot } = Reflect.get(globalThis, 'chrome').dom;
    const layer: ShadowRoot = openOrClosedShadowRoot(document.querySelector('[data-limpet-layer]'));
    const busy = layer.querySelector('iframe')?.contentDocument?.querySelector('[aria-busy]') as Element;
    const done = new Promise((resolve) => {
      const changes = { subtree: true, childList: true, attributeFilter: ['aria-busy'] };
      new MutationObserver((records) => {
        if (!busy.isConnected || (busy.ariaBusy === 'false' && records.some(({ attributeName }) => attributeName)))
          resolve(true);
      }).observe(busy.ownerDocument, changes);
    });
    Object.assign(globalThis, { done });
  });
  await report(what, tab, async () => {
    await start();
    await tab.inside.evaluate(() => Reflect.get(globalThis, 'done').then(() => new Promise(requestAnimationFrame)));
  });
}

async function reportClick(what: string, panel: Panel, view: View, css: string, text?: string): Promise<void> {
  const { x, y } = await view.hover(css, text);
  await reportInPanel(what, panel, () => view.raw.mouse.click(x, y));
}

async function measureChecking(repeats: boolean): Promise<void> {
  const [kind, suffix] = repeats ? ['a list of ten slots', '-list'] : ['ten slots', ''];
  const labels = FACTS.map((slot, at) => ({ slot, xpath: repeats ? `//li[1]/span[${at + 1}]` : `//dd[${at + 1}]` }));
  const wrapper = learn(await parseDocument(PAGES[`/old${suffix}`] as string), { name: 'Lamp', repeats, labels });
  for (const layout of ['/old', '/new']) {
    const tab = await limpet.open(server.url + layout + suffix);
    await tab.activate();
    const check = () => tab.ask('check', { wrapper });
    await report(`${layout === '/old' ? 'Checking' : 'Repairing'} ${kind}`, tab, check);
    const fields = (await check()).records[0] ?? {};
    console.log(`  They are ${[...new Set(Object.values(fields).map(({ status }) => status))].join(', ')}.`);
    if (layout === '/old' && repeats) await report('  Collecting it', tab, () => tab.ask('survey', { wrapper }));
    if (layout === '/new') {
      const choices = [{ slot: 'Colour', path: fields.Colour?.path as string }];
      const paths = choices.map(({ path }) => path);
      await report('  Outlining one', tab, () => tab.ask('highlight', { paths }));
      await report('  Accepting them', tab, () => tab.ask('accept', { wrapper }));
      await report('  Rejecting one', tab, () => tab.ask('reject', { wrapper, choices }));
    }
    await tab.raw.close();
  }
}

async function measureJson(): Promise<void> {
  const labels = ['name', 'sku', 'price'].map((slot) => ({ slot, xpath: `$.state.lamps[0].${slot}` }));
  const wrapper = learn(await parseDocument(PAGES['/old-json'] as string), { name: 'Lamps', repeats: true, labels });
  for (const layout of ['/old-json', '/new-json']) {
    const tab = await limpet.open(server.url + layout);
    await tab.activate();
    const check = () => tab.ask('check', { wrapper });
    await report(`${layout === '/old-json' ? 'Checking' : 'Repairing'} a list in embedded JSON`, tab, check);
    console.log(`  Its price is ${(await check()).records[0]?.price?.status}.`);
    await tab.raw.close();
  }
}

async function measureLabelling(): Promise<void> {
  const one = await Panel.open(limpet, `${server.url}/old`);
  const hovering = await tasksDuring(one.tab, () => one.tab.raw.mouse.move(120, 780, { steps: 200 }));
  reportFrames('Hovering over 20,000 elements', hovering, 200);
  await reportClick('Labelling a title', one, one.tab, 'h1');
  await reportClick('Labelling a captioned value', one, one.tab, 'dd', 'weight');
  await one.view.find('.slot.open .value', fact(1));
  await reportClick('Labelling a value deep in the page', one, one.tab, '.review:nth-of-type(2000) i');
  await reportClick('Saving', one, one.view, 'button', 'Save');
}

async function measureList(): Promise<void> {
  const list = await Panel.open(limpet, `${server.url}/old-list`);
  await reportClick('Labelling a value of a list', list, list.tab, 'li:first-child .colour');
  await reportClick('Taking all its records', list, list.view, 'button', 'Take all');
  for (const name of FACTS.slice(1, -1)) await list.label(`li:first-child .${name.toLowerCase()}`, name.toLowerCase());
  await reportClick('Labelling its tenth column', list, list.tab, 'li:first-child .stock');
  await list.view.find('.slot.open .value', fact(9));

  const empty = await Panel.open(limpet, `${server.url}/old-list`);
  const fields = FACTS.map((name) => ({ name, selector: `.${name.toLowerCase()}`, type: 'text' }));
  await empty.view.push('Bring a selector');
  await empty.view.fill('[data-field=Import]', JSON.stringify({ baseSelector: 'li', fields }));
  await reportClick('Importing a scraper of ten columns', empty, empty.view, 'button', 'Adopt');
  await empty.view.find('.records', '1,800 records');

  const rescued = await Panel.open(limpet, `${server.url}/new-list`);
  const rows = repeated(1800, (row) => `${FACTS.map((_, at) => `${fact(at)} of lot ${row}`)}\n`);
  await rescued.view.push('Bring a selector');
  const opening = (rescued.tab.raw as Page).waitForEvent('filechooser');
  await rescued.view.click('input[type=file]');
  // Given bytes, and not a file, Playwright would decode them on the page's thread.
  const [chooser, file] = [await opening, join(tmpdir(), `limpet-${process.pid}.csv`)];
  writeFileSync(file, `${FACTS}\n${rows}`);
  await reportInPanel('Rescuing a CSV of all the records', rescued, () => chooser.setFiles(file));
  rmSync(file);
  await rescued.view.find('.records', '1,800 records');
}

/** From the panel's opening until it shows a suggestion. It is watched from within, as in `reportInPanel`. */
async function measureSuggesting(what: string, path: string): Promise<void> {
  const tab = await limpet.open(server.url + path);
  await tab.activate();
  await report(`Suggesting ${what}`, tab, async () => {
    await tab.ask('openPanel', {});
    await tab.inside.evaluate(async () => {
      const { openOrClosedShadowRoot } = Reflect.get(globalThis, 'chrome').dom;
      const layer: ShadowRoot = openOrClosedShadowRoot(document.querySelector('[data-limpet-layer]'));
      while (!layer.querySelector('iframe')?.contentDocument?.querySelector('.suggestion'))
        await new Promise((resolve) => setTimeout(resolve, 50));
      await new Promise(requestAnimationFrame);
    });
  });
  console.log(`  It is: ${await tab.inside.texts('.suggestion h2')}.`);
  await tab.raw.close();
}

async function measurePreview(): Promise<void> {
  const panel = await Panel.open(limpet, `${server.url}/list`);
  await reportClick('Labelling one of 10,000 records', panel, panel.tab, 'li:first-child b');
  await reportClick('Taking them all', panel, panel.view, 'button', 'Take all');
  await panel.view.hover('.preview');
  const scrolling = await tasksDuring(panel.tab, async () => {
    for (let turn = 0; turn < 100; turn++) await (panel.tab.raw as Page).mouse.wheel(0, 300);
  });
  reportFrames('Scrolling a preview of 10,000 records', scrolling, 100);
}

console.log(
  readdirSync(SCRIPTS)
    .map((file) => `${file} ${kB(sizeOf(file))}`)
    .join(', '),
);

const server = await listen(({ url = '' }, response) =>
  response.setHeader('content-type', 'text/html').end(PAGES[url]),
);
const limpet = await Driver.launch('chromium');
try {
  for (const repeats of [false, true]) await measureChecking(repeats);
  await measureJson();
  await measureSuggesting('facts among reviews', '/old');
  await measureSuggesting('beside embedded JSON', '/old-json');
  await measureSuggesting('a list of ten columns', '/old-list');
  await measureSuggesting('a product among others', '/shop');
  await measureSuggesting('products with a Next link', '/paged');
  await measureLabelling();
  await measureList();
  await measurePreview();
} finally {
  await limpet.close();
  await server.close();
}
