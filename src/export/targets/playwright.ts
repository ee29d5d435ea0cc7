import { allSlots, HOP, writeWrapper } from '../../wrapper/index.ts';
import type { ExportTarget } from './job.ts';
import { noteSlots } from './notes.ts';

const HEAD = `// Exported by Limpet. It repairs its selectors as it reads, and prints one row of JSON to a line.
//   node THIS_FILE [URL...] > rows.jsonl
// It needs the packages limpet and playwright. Set CHROMIUM to the path of a browser to use that one.
// Values to review go to standard error. The exit status is 1 when one was withheld or a page failed.
import { checkWrapper, detailAddresses, ENDINGS, endingAt, endingWithoutNext, extract, isRoute, parseDocument } from 'limpet';
import { recordKeys, reviewOf, rowsOf, SHARED_PAGE, sharedPageFinder, withoutFragment, withoutSeen } from 'limpet';
import { chromium } from 'playwright';

const MOST_PAGES = Number(process.env.PAGES ?? 100);
const DELAY_MS = Number(process.env.DELAY_MS ?? 1000);
/** How long a page may take to show its records. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 10_000);
`;

const BODY = `
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isFound = (field) => field?.status === 'ok' || field?.status === 'repaired';
const causeOf = (error) => error.message.split('\\n')[0];
const isWhole = (part, extraction) =>
  extraction.records.length > 0 && reviewOf(part, { source: '', extraction }).every(isFound);

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

/** Reads the tab until it is ready and has stopped changing, or until patience runs out. */
async function read(tab, part, isReady) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let before; ; await pause(250)) {
    const isLate = Date.now() > deadline;
    // A tab has no content while it navigates.
    const html = await (isLate ? tab.content() : tab.content().catch(() => null));
    if (html === null) continue;
    const extraction = extract(part, await parseDocument(html, { type: 'html', url: tab.url() }));
    const content = recordKeys(part, extraction).join();
    if (isLate || (isReady(extraction) && content === before)) return extraction;
    before = content;
  }
}

async function open(tab, url, part) {
  const response = await tab.goto(url);
  if (response && !response.ok()) throw new Error(\`HTTP \${response.status()}\`);
  return read(tab, part, (extraction) => isWhole(part, extraction));
}

async function readDetail(address) {
  if (!URL.canParse(address) || !hosts.has(new URL(address).host)) return { error: 'It is on another site.' };
  await pause(DELAY_MS);
  // A failed load can interrupt the next in the same tab, so each page has its own.
  const tab = await context.newPage();
  const detail = await open(tab, address, wrapper.detail.wrapper).catch((error) => ({ error: causeOf(error) }));
  const isList = lists.has(withoutFragment(tab.url()));
  await tab.close();
  return isList ? { error: 'It leads back to the list.' } : detail;
}

async function print(source, extraction) {
  const addresses = detailAddresses(wrapper, extraction);
  const shared = sharedAmong(addresses.filter((address) => !isRoute(address)));
  for (const address of addresses) {
    details[address] ??= shared.has(address) ? { error: SHARED_PAGE } : await readDetail(address);
  }
  const reading = { source, extraction, details };
  for (const row of rowsOf(wrapper, reading)) console.log(JSON.stringify(row));
  for (const entry of reviewOf(wrapper, reading)) (isFound(entry) ? console.error : fail)(JSON.stringify(entry));
}

async function scroll(tab, { list }) {
  // The last record may be in a box that scrolls by itself.
  const [last] = list?.paths.at(-1) ?? [];
  if (last) await tab.locator(\`xpath=\${last}\`).evaluateAll(([node]) => node?.scrollIntoView?.());
  await tab.evaluate(() => scrollBy(0, innerHeight));
}

/** Goes on to more records, or returns why it cannot. */
async function advance(tab, state) {
  const { extraction, fresh } = state;
  const isAtLimit = state.visited.length >= MOST_PAGES;
  if (wrapper.paging.kind === 'scroll') return !fresh ? 'last' : isAtLimit ? 'limit' : scroll(tab, extraction);
  const ending = endingAt(state);
  if (ending) return ending;
  const control = tab.locator(\`xpath=\${extraction.next.path.split('/text()')[0]}\`);
  if (!(await control.isVisible()) || !(await control.isEnabled())) return endingWithoutNext(state);
  if (isAtLimit) return 'limit';
  await control.click();
}

/** Prints the rows from one start address, and returns why it ended. */
async function collect(tab, url) {
  let extraction = await open(tab, url, wrapper);
  if (!extraction.records.length) fail(\`\${url}: No records were found.\`);
  const [seen, visited] = [new Set(), []];
  const unseen = (read) => withoutSeen(wrapper, read, seen);
  for (;;) {
    if (!hosts.has(new URL(tab.url()).host) && visited.length) throw new Error('Next leads to another site.');
    hosts.add(new URL(tab.url()).host);
    visited.push(tab.url());
    lists.add(withoutFragment(tab.url()));
    const fresh = unseen(extraction);
    for (const key of recordKeys(wrapper, extraction)) seen.add(key);
    await print(tab.url(), fresh);
    if (!wrapper.paging) return 'last';
    await pause(DELAY_MS);
    const links = await tab.evaluate(() => [...document.links].map(({ href }) => href));
    const ending = await advance(tab, { extraction, fresh: fresh.records.length, visited, links: () => links });
    if (ending) return ending;
    extraction = await read(tab, wrapper, (read) => isWhole(wrapper, unseen(read)));
  }
}

const urls = process.argv.length > 2 ? process.argv.slice(2) : [START];
const hosts = new Set([...urls, wrapper.detail?.wrapper.url ?? urls[0]].map((url) => new URL(url).host));
const details = Object.create(null);
const lists = new Set();
const sharedAmong = sharedPageFinder();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const context = await browser.newContext();
for (const url of urls) {
  const tab = await context.newPage();
  try {
    const ending = await collect(tab, url);
    const { complete, reason } = ENDINGS[ending];
    (complete || (ending === 'limit' && process.env.PAGES) ? console.error : fail)(\`\${url}: The run ended because \${reason}.\`);
  } catch (error) {
    fail(\`\${url}: \${causeOf(error)}\`);
  }
  await tab.close();
}
await browser.close();
`;

export const playwright: ExportTarget = {
  title: 'Playwright script',
  suffix: '.playwright.mjs',
  mediaType: 'text/javascript',
  write(job) {
    const { wrapper, url } = job;
    const slots = [...allSlots(wrapper), ...(wrapper.detail?.wrapper.slots ?? [])];
    const hidden = slots.filter(({ frame, locators }) => frame || locators.some(({ xpath }) => xpath.includes(HOP)));
    noteSlots(
      job,
      hidden,
      'The script reads the page’s own HTML, so it will not find what is in a frame or a shadow root',
    );
    // JSON is JavaScript, so names and page text can only be data here.
    const data = `const START = ${JSON.stringify(url)};\nconst wrapper = checkWrapper(${writeWrapper(wrapper).trim()});\n`;
    return `${HEAD}\n${data}${BODY}`;
  },
};
