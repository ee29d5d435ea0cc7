// Runs the whole loop on real redesigns through the built extension: label by clicking, open the redesigned page,
// repair from the popup, reload, and evaluate each accepted selector with the browser's own XPath.
// Usage: npm run bench:extension -- CORPUS [--sites 10] [--browser firefox]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type BrowserName, Driver, type Tab } from '../e2e/driver/driver.ts';
import { healthIn, openPanel, openPart } from '../e2e/driver/steps.ts';
import type { View } from '../e2e/driver/view.ts';
import { listen } from '../public/demo/server.ts';
import type { Label } from '../src/wrapper/index.ts';
import { type Answer, foldersIn, type Site, sitesIn, squeeze } from './corpus.ts';
import { clickNode, pathOfText } from './extension/pointing.ts';

/** The pages still link to remote images and frames. This stops those, and any redirect that a page asks for. */
const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'",
};
const REFRESH = /<meta[^>]+http-equiv=["']?refresh[^>]*>/gi;

async function labelSlot(tab: Tab, { slot, xpath, attribute }: Label): Promise<boolean> {
  const slots = (await tab.inside.all('.panel .slot')).length;
  if (attribute || !(await clickNode(tab, xpath))) return false;
  await tab.inside.find('.panel .slot', undefined, slots);
  await tab.panel.rename(slot);
  if ((await tab.inside.all('.panel button', 'Not a list')).length)
    await tab.inside.click('.panel button:enabled', 'Not a list');
  // Gives the arrow keys back to the page.
  await tab.inside.click('.panel button:enabled', 'Pause');
  await tab.inside.click('.panel button:enabled', 'Resume');
  return true;
}

const isRight = (text: string, answer: Answer | undefined): boolean =>
  Boolean(answer?.values?.some((value) => squeeze(value) === squeeze(text)));

/** As a user would: accepts the candidate that is the right value, if the popup offers it. Gives its text. */
async function repair(popup: View, slot: string, answer: Answer | undefined) {
  await openPart(popup, slot);
  if ((await popup.all('button', 'weaker')).length) await popup.push('weaker');
  const offered = await popup.evaluate(() =>
    [...document.querySelectorAll<HTMLElement>('.candidate strong')].map(({ title }) => title),
  );
  // A card shows only the start of a long text.
  const fits = (shown: string) => (value: string) =>
    shown.length < 500 ? squeeze(value) === squeeze(shown) : squeeze(value).startsWith(squeeze(shown));
  const rank = offered.findIndex((shown) => answer?.values?.some(fits(shown)));
  if (rank < 0) return undefined;
  await popup.click('[aria-busy="false"] .candidate button', 'Accept', rank);
  await popup.find('.outcome .notice', `Repaired ${slot}`);
  return {
    how: rank ? 'a later candidate' : 'the first candidate',
    value: answer?.values?.find(fits(offered[rank] ?? '')) ?? '',
  };
}

async function pickByHand(limpet: Driver, tab: Tab, slot: string, answer: Answer | undefined) {
  const [value = ''] = answer?.values ?? [];
  const path = value && (await tab.evaluate(pathOfText, value));
  if (!path) return undefined;
  const popup = await limpet.popup(tab);
  await openPart(popup, slot);
  await limpet.leavePopupBy(popup, 'Pick by hand');
  if (!(await clickNode(tab, path))) return undefined;
  await tab.inside.find('.panel .notice.good');
  return { how: 'picked by hand', value };
}

function evaluate(xpath: string, attribute: string | null): string[] {
  const found = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at) as Element);
  return nodes.map((node) => (attribute ? node.getAttribute(attribute) : node.textContent) ?? '');
}

/** One outcome for each of the site's slots. */
async function loop(limpet: Driver, { name, labels, train, tests: [test] }: Site): Promise<string[]> {
  let source = train.source;
  const server = await listen((_, response) => response.writeHead(200, HEADERS).end(source.replace(REFRESH, '')));
  const outcomes: string[] = [];
  const report = (slot: string, outcome: string, detail = ''): void => {
    outcomes.push(outcome);
    console.log(`${name.padEnd(30)}${slot.padEnd(18)}${outcome.padEnd(36)}${detail}`.trimEnd());
  };
  await limpet.reset();
  const tab = await limpet.open(server.url);
  await openPanel(limpet, tab);
  for (const label of labels) if (!(await labelSlot(tab, label))) report(label.slot, 'not displayed, so not labelled');
  await tab.panel.saveAndClose();

  source = test?.source ?? '';
  await tab.raw.reload();
  const popup = await limpet.popup(tab);
  const answers = test?.records[0] ?? {};
  const before = await healthIn(popup);
  const accepted = new Map<string, Awaited<ReturnType<typeof repair>>>();
  for (const slot of Object.keys(before)) {
    if ((await healthIn(popup))[slot]?.status !== 'ok') accepted.set(slot, await repair(popup, slot, answers[slot]));
  }

  for (const [slot, choice] of accepted)
    accepted.set(slot, choice ?? (await pickByHand(limpet, tab, slot, answers[slot])));

  await tab.raw.reload();
  const after = await healthIn(await limpet.popup(tab));
  for (const {
    name: slot,
    locators: [locator],
  } of (await limpet.ask('library', {})).entries[0]?.wrapper.slots ?? []) {
    const texts = await tab.evaluate(evaluate, locator?.xpath ?? '', locator?.attribute ?? null);
    const [choice, was] = [accepted.get(slot), before[slot]?.status];
    if (choice) {
      const holds =
        after[slot]?.status === 'ok' && texts.length === 1 && isRight(texts[0] ?? '', { values: [choice.value] });
      report(slot, holds ? `accepted, ${choice.how}` : 'FAILED after accepting', locator?.xpath);
    } else if (!answers[slot]) report(slot, `no answer in the corpus, ${was}`);
    else if (accepted.has(slot)) report(slot, `not offered or clickable, ${was}`);
    else report(slot, isRight(texts[0] ?? '', answers[slot]) ? 'still ok' : 'ok with a wrong value', locator?.xpath);
  }
  await server.close();
  return outcomes;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sites: { type: 'string', default: '10' }, browser: { type: 'string', default: 'chromium' } },
});
const [corpus] = positionals;
if (!corpus) throw new Error('Name a corpus folder.');

// Evenly spaced through the alphabet, so that nobody chooses them.
const names = foldersIn(join(corpus, 'redesigns'));
const wanted = Number(values.sites);
const chosen = new Set(Array.from({ length: wanted }, (_, at) => names[Math.floor((at * names.length) / wanted)]));
const limpet = await Driver.launch(values.browser as BrowserName);
const outcomes: string[] = [];
try {
  for (const site of sitesIn(corpus, ['redesigns']))
    if (chosen.has(site.name)) outcomes.push(...(await loop(limpet, site)));
} finally {
  await limpet.close();
}
console.log(`\n${chosen.size} sites, ${outcomes.length} slots`);
for (const kind of [...new Set(outcomes)].sort()) {
  console.log(`${String(outcomes.filter((outcome) => outcome === kind).length).padStart(4)}  ${kind}`);
}
process.exit(outcomes.some((outcome) => outcome.startsWith('FAILED')) ? 1 : 0);
