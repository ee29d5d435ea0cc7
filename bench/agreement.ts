// Extracts from every page of a corpus folder in Node, Chromium and Firefox, and compares the answers.
// Usage: npm run bench:agreement -- CORPUS [SET...]

import { loadModule } from '../e2e/driver/bundle.ts';
import { Driver } from '../e2e/driver/driver.ts';
import * as engine from '../src/engine/index.ts';
import type * as Solving from '../src/extension/content/solving.ts';
import { type Extraction, parseDocument, type Wrapper } from '../src/index.ts';
import { sitesIn } from './corpus.ts';

interface Job {
  source: string;
  type: 'html' | 'xml';
  wrapper: Wrapper;
  url: string;
}

const ADDRESS = 'https://example.org/page';

/** Reads the browser's own parse as the content script does, and asks the built extension. It loads nothing. */
async function extractInBrowser({ source, type, wrapper, url }: Job): Promise<string> {
  const { readLive, solveInBackground }: typeof Solving = Reflect.get(globalThis, 'bundled');
  const parsed = new DOMParser().parseFromString(source, `text/${type}`);
  const page = await readLive(Object.defineProperty(parsed, 'URL', { value: url }));
  const extraction = await solveInBackground(page, 'check', { wrapper });
  return JSON.stringify([extraction, page.nodes.map(({ depth, tag }) => `${depth} ${tag}`)]);
}

/** The records and statuses. Scores are left out, since the last digit of `Math.exp` is each engine's own. */
const answerOf = (extraction: Extraction): string =>
  JSON.stringify(extraction, (key, value) => (key === 'candidates' ? undefined : value));

/** Where the browser's parser first built another tree than Node's, if it did. */
function parserDifference(page: engine.Page, outline: string[]): string | undefined {
  const node = page.nodes.find(({ id, depth, tag }) => outline[id] !== `${depth} ${tag}`);
  if (node) return engine.absolutePath(page, node);
  return outline.length === page.nodes.length ? undefined : 'the end';
}

const [corpus, ...sets] = process.argv.slice(2);
if (!corpus) throw new Error('Usage: npm run bench:agreement -- CORPUS [SET...]');

for (const browser of ['chromium', 'firefox'] as const) {
  const limpet = await Driver.launch(browser);
  const counts = { same: 0, 'traced to the parser': 0, unexplained: 0 };
  try {
    await loadModule(limpet.own, 'src/extension/content/solving.ts');
    for (const site of sitesIn(corpus, sets.length ? sets : undefined)) {
      const wrapper = engine.learn(await parseDocument(site.train.source, site.train), site);
      for (const { file, source, type } of new Map(
        [site.train, ...site.tests].map((each) => [each.file, each]),
      ).values()) {
        const page = await parseDocument(source, { type, url: ADDRESS });
        const [theirs, outline] = JSON.parse(
          await limpet.own.evaluate(extractInBrowser, { source, type, wrapper, url: ADDRESS }),
        );
        if (answerOf(theirs) === answerOf(engine.extract(wrapper, page))) {
          counts.same++;
          continue;
        }
        const place = parserDifference(page, outline);
        counts[place ? 'traced to the parser' : 'unexplained']++;
        console.log(
          `${browser} ${site.set}/${site.name}/${file}: ${place ? `its tree differs at ${place}` : 'same tree, another answer'}`,
        );
      }
    }
  } finally {
    await limpet.close();
  }
  console.log(browser, counts);
  if (counts.unexplained) process.exitCode = 1;
}
