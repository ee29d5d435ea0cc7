import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import type { ChromiumEngine } from '../../e2e/driver/chromium.ts';
import { Driver, type Tab } from '../../e2e/driver/driver.ts';
import { activate, askTab, html, Panel } from '../../e2e/page/panel.ts';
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
const fact = (at: number): string => `${FACTS[at]?.toLowerCase()} grade ${at + 3}`;
const cells = (row: number, tag: string): string =>
  repeated(10, (at) => `<${tag} class="${FACTS[at]?.toLowerCase()}">${fact(at)} of lot ${row}</${tag}>`);
const PAGES: Record<string, string> = {
  '/old': html(`<h1>Lamp</h1><dl>${repeated(10, (at) => `<dt>${FACTS[at]}</dt><dd>${fact(at)}</dd>`)}</dl>${reviews}`),
  '/new': html(
    `<h1>Lamp</h1><table>${repeated(10, (at) => `<tr><th>${FACTS[at]}<td>${fact(at)}`)}</table><main>${reviews}</main>`,
  ),
  '/old-list': html(`<ul>${repeated(1800, (row) => `<li class="lamp">${cells(row, 'span')}</li>`)}</ul>`),
  '/new-list': html(`<main>${repeated(1800, (row) => `<article class="tile">${cells(row, 'div')}</article>`)}</main>`),
  '/list': html(`<ul>${repeated(10_000, (at) => `<li class="part"><b>Part ${at}</b></li>`)}</ul>`),
};

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  tdur?: number;
}

/** The CPU time of each task that the page's main thread runs during some work, in milliseconds. */
async function tasksDuring(limpet: Driver, tab: Tab, work: () => Promise<unknown>): Promise<number[]> {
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

function reportTasks(what: string, tasks: number[]): void {
  const longest = tasks.toSorted((a, b) => b - a).slice(0, 3);
  console.log(`${what}: ${ms(sum(tasks))} in all, longest tasks ${longest.map(ms).join(', ')}`);
}

function reportFrames(what: string, tasks: number[], moves: number): void {
  const late = tasks.filter((task) => task > FRAME).length;
  console.log(
    `${what}: ${ms(sum(tasks) / moves)} a move, longest task ${ms(Math.max(...tasks))}, ${late} over a frame`,
  );
}

for (const file of readdirSync(SCRIPTS)) {
  console.log(`${file}: ${(gzipSync(readFileSync(`${SCRIPTS}/${file}`)).length / 1000).toFixed(1)} kB gzipped`);
}

const server = await listen(({ url = '' }, response) =>
  response.setHeader('content-type', 'text/html').end(PAGES[url]),
);
const limpet = await Driver.launch('chromium');
try {
  for (const repeats of [false, true]) {
    const [kind, suffix] = repeats ? ['a list of ten slots', '-list'] : ['ten slots', ''];
    const labels = FACTS.map((slot, at) => ({ slot, xpath: repeats ? `//li[1]/span[${at + 1}]` : `//dd[${at + 1}]` }));
    const wrapper = learn(await parseDocument(PAGES[`/old${suffix}`] as string), { name: 'Lamp', repeats, labels });
    for (const layout of ['/old', '/new']) {
      const tab = await limpet.open(server.url + layout + suffix);
      await activate(limpet, tab);
      let statuses = '';
      const checking = await tasksDuring(limpet, tab, async () => {
        const { records } = await askTab(limpet, tab, 'check', { wrapper });
        statuses = [...new Set(Object.values(records[0] ?? {}).map(({ status }) => status))].join(', ');
      });
      reportTasks(`Checking ${kind} (${statuses})`, checking);
      if (layout === '/old') continue;
      reportTasks('Accepting them', await tasksDuring(limpet, tab, () => askTab(limpet, tab, 'accept', { wrapper })));
      if (repeats) continue;
      await Panel.open(limpet, tab);
      const hovering = await tasksDuring(limpet, tab, () => tab.raw.mouse.move(120, 780, { steps: 200 }));
      reportFrames('Hovering over 20,000 elements', hovering, 200);
    }
  }

  const panel = await Panel.open(limpet, `${server.url}/list`);
  await panel.label('li:first-child b', 'Part 0');
  await panel.view.push('Take all');
  await panel.view.hover('.preview');
  const scrolling = await tasksDuring(limpet, panel.tab, async () => {
    for (let turn = 0; turn < 100; turn++) await (panel.tab.raw as Page).mouse.wheel(0, 300);
  });
  reportFrames('Scrolling a preview of 10,000 records', scrolling, 100);
} finally {
  await limpet.close();
  await server.close();
}
