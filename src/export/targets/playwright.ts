import { allSlots, HOP, writeWrapper } from '../../wrapper/index.ts';
import { refuseXml } from './document.ts';
import type { ExportTarget } from './job.ts';
import { noteSlots } from './notes.ts';

const INSTALL =
  'Limpet is not on npm, where its name may be a stranger’s. Install the file that "npm pack" writes in a clone of it.';

const HEAD = `// Exported by Limpet. It repairs its selectors as it reads, and prints one row of JSON to a line.
//   node THIS_FILE [URL...] > rows.jsonl
// ${INSTALL}
//   npm install PATH/TO/limpet-VERSION.tgz playwright && npx playwright install chromium
// STORAGE_STATE names a file with a login, as "npx playwright open --save-storage FILE" writes it.
// Values to review go to standard error. The exit status is 1 when one was withheld or the run is incomplete.
import { checkWrapper, collect, describeRun, playwrightDriver, reviewInRun, rowsOf, startsFrom } from 'limpet';
import { chromium } from 'playwright';
`;

const BODY = `
const { CHROMIUM, STORAGE_STATE, PAGES, DELAY_MS, PATIENCE_MS } = process.env;
const urls = process.argv.length > 2 ? process.argv.slice(2) : [START];
const browser = await chromium.launch({ executablePath: CHROMIUM });
const context = await browser.newContext({ storageState: STORAGE_STATE });

for (const url of urls) {
  const run = await collect(wrapper, playwrightDriver(context), {
    urls: startsFrom(wrapper, url),
    maxPages: Number(PAGES ?? 100),
    delay: Number(DELAY_MS ?? 1000) / 1000,
    patience: Number(PATIENCE_MS ?? 10_000) / 1000,
    onNote: ({ text }) => console.error(text),
    onPage(reading, before) {
      for (const row of rowsOf(wrapper, reading)) console.log(JSON.stringify(row));
      for (const entry of reviewInRun(wrapper, reading, before)) {
        console.error(JSON.stringify(entry));
        if (!['repaired', 'skipped'].includes(entry.status)) process.exitCode = 1;
      }
    },
  });
  console.error(\`\${url}: \${describeRun(run)}\`);
  if (!run.rows || !(run.complete || (PAGES && run.ending === 'limit'))) process.exitCode = 1;
}
await browser.close();
`;

export const playwright: ExportTarget = {
  title: 'Playwright script',
  suffix: '.playwright.mjs',
  mediaType: 'text/javascript',
  readsJson: true,
  write(job) {
    const { wrapper, url } = job;
    refuseXml(wrapper, 'The Playwright script');
    const slots = [...allSlots(wrapper), ...(wrapper.detail?.wrapper.slots ?? [])];
    const hidden = slots.filter(({ frame, locators }) => frame || locators.some(({ xpath }) => xpath.includes(HOP)));
    noteSlots(
      job,
      hidden,
      'The script reads the page’s own HTML, so it will not find what is in a frame or a shadow root',
    );
    job.notes.add(`The script needs Playwright and Limpet beside it. ${INSTALL}`);
    // JSON is JavaScript, so names and page text can only be data here.
    const data = `const START = ${JSON.stringify(url)};\nconst wrapper = checkWrapper(${writeWrapper(wrapper).trim()});\n`;
    return `${HEAD}\n${data}${BODY}`;
  },
};
