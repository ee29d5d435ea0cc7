import { allSlots, HOP, writeWrapper } from '../../model/index.ts';
import { type ExportTarget, noteSlots } from './job.ts';

const HEAD = `// Exported by Limpet. It repairs its selectors as it reads, and prints one row of JSON to a line.
//   node THIS_FILE [URL...] > rows.jsonl
// It needs the packages limpet and playwright. Set CHROMIUM to the path of a browser to use that one.
// Values to review go to standard error. The exit status is 1 when one was withheld or a page failed.
import { checkWrapper, detailAddress, extract, parseDocument, reviewOf, rowsOf } from 'limpet';
import { chromium } from 'playwright';

const MOST_PAGES = Number(process.env.PAGES ?? 100);
const DELAY_MS = Number(process.env.DELAY_MS ?? 1000);
/** How long a page may take to show its records. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 10_000);
`;

const BODY = `
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isFound = (field) => field?.status === 'ok' || field?.status === 'repaired';
const keyOf = (record) => JSON.stringify(Object.values(record).map(({ value }) => value));
const keysOf = ({ records }) => records.map(keyOf).join();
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
    if (isLate || (isReady(extraction) && keysOf(extraction) === before)) return extraction;
    before = keysOf(extraction);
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
  return open(detailTab, address, wrapper.detail.wrapper).catch((error) => ({ error: error.message }));
}

async function print(source, extraction) {
  for (const record of extraction.records) {
    const address = detailAddress(wrapper, record);
    if (address) details[address] ??= await readDetail(address);
  }
  const reading = { source, extraction, details };
  for (const row of rowsOf(wrapper, reading)) console.log(JSON.stringify(row));
  for (const entry of reviewOf(wrapper, reading)) (isFound(entry) ? console.error : fail)(JSON.stringify(entry));
}

/** Goes on to more records, or says why it cannot. */
async function advance({ next, list }) {
  if (wrapper.paging.kind === 'scroll') {
    // The last record may be in a box that scrolls by itself.
    const [last] = list?.paths.at(-1) ?? [];
    if (last) await tab.locator(\`xpath=\${last}\`).evaluateAll(([node]) => node?.scrollIntoView?.());
    return tab.evaluate(() => scrollBy(0, innerHeight));
  }
  if (next?.status === 'uncertain') throw new Error('The Next control has changed. Repair the wrapper.');
  if (!isFound(next)) return 'No Next control was found: this is the last page, or the control is gone.';
  const control = tab.locator(\`xpath=\${next.path.replace(/\\/text\\(\\).*/, '')}\`);
  if (!(await control.isVisible()) || !(await control.isEnabled())) return 'The Next control is turned off.';
  await control.click();
}

async function collect(url) {
  let extraction = await open(tab, url, wrapper);
  if (!extraction.records.length) fail(\`\${url}: No records were found.\`);
  const seen = new Set();
  // Next shows a new page, whereas "load more" and scrolling show again some records that were read.
  const marksOf = (read) => (wrapper.paging?.kind === 'next' ? read.records.map(() => keysOf(read)) : numbered(read));
  const unseen = (read) => marksOf(read).flatMap((mark, at) => (seen.has(mark) ? [] : read.records[at]));
  for (let count = 1; ; count++) {
    const records = unseen(extraction);
    for (const mark of marksOf(extraction)) seen.add(mark);
    await print(tab.url(), { ...extraction, records });
    if (!wrapper.paging) return 'Done.';
    if (!records.length) return 'No new records came.';
    if (count >= MOST_PAGES) return \`Stopped at the limit of \${MOST_PAGES} pages.\`;
    await pause(DELAY_MS);
    const end = await advance(extraction);
    if (end) return end;
    if (!hosts.has(new URL(tab.url()).host)) throw new Error('The Next control leads to another site.');
    extraction = await read(tab, wrapper, (read) => unseen(read).length > 0 && isWhole(wrapper, read));
  }
}

/** Tells apart records that are alike, by counting them. */
function numbered({ records }) {
  const counts = new Map();
  return records.map(keyOf).map((key) => key + counts.set(key, (counts.get(key) ?? 0) + 1).get(key));
}

const urls = process.argv.length > 2 ? process.argv.slice(2) : [START];
const hosts = new Set([...urls, wrapper.detail?.wrapper.url ?? urls[0]].map((url) => new URL(url).host));
const details = Object.create(null);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const context = await browser.newContext();
const [tab, detailTab] = [await context.newPage(), await context.newPage()];
for (const url of urls) {
  await collect(url).then(
    (end) => console.error(\`\${url}: \${end}\`),
    (error) => fail(\`\${url}: \${error.message}\`),
  );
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
