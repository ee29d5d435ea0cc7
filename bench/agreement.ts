// Extracts from every page of a corpus folder in Node, Chromium and Firefox, and compares the answers.
// Usage: npm run bench:agreement -- CORPUS [SET...]

import { loadModule } from '../e2e/driver/bundle.ts';
import { Driver } from '../e2e/driver/driver.ts';
import type * as InPage from '../e2e/driver/in-page.ts';
import { listen } from '../public/demo/server.ts';
import { type Extraction, parseDocument, type Wrapper } from '../src/index.ts';
import { learn } from '../src/learn/learn.ts';
import { extract } from '../src/match/extract.ts';
import type { Page } from '../src/page/page.ts';
import { absolutePath } from '../src/page/path.ts';
import { sitesIn } from './corpus.ts';

interface Job {
  source: string;
  type: 'html' | 'xml';
  wrapper: Wrapper;
  url: string;
}

const ADDRESS = 'https://example.org/page';

/** Runs in a page, on the engine as it is bundled. A parsed document loads nothing. */
function extractInBrowser({ source, type, wrapper, url }: Job): string {
  const bundled: typeof InPage = Reflect.get(globalThis, 'bundled');
  const page = bundled.fromDocument(new DOMParser().parseFromString(source, `text/${type}`), { url });
  return JSON.stringify([bundled.extract(wrapper, page), page.nodes.map(({ depth, tag }) => `${depth} ${tag}`)]);
}

/** The records and statuses. Scores are left out, since the last digit of `Math.exp` is each engine's own. */
const answerOf = (extraction: Extraction): string =>
  JSON.stringify(extraction, (key, value) => (key === 'candidates' ? undefined : value));

/** Where the browser's parser first built another tree than Node's, if it did. */
function parserDifference(page: Page, outline: string[]): string | undefined {
  const node = page.nodes.find(({ id, depth, tag }) => outline[id] !== `${depth} ${tag}`);
  if (node) return absolutePath(page, node);
  return outline.length === page.nodes.length ? undefined : 'the end';
}

const [corpus, ...sets] = process.argv.slice(2);
if (!corpus) throw new Error('Usage: npm run bench:agreement -- CORPUS [SET...]');

const server = await listen((_, response) => response.setHeader('content-type', 'text/html').end('<p>Limpet'));
for (const browser of ['chromium', 'firefox'] as const) {
  const limpet = await Driver.launch(browser);
  const counts = { same: 0, 'traced to the parser': 0, unexplained: 0 };
  try {
    const tab = await limpet.open(server.url);
    await loadModule(tab, 'e2e/driver/in-page.ts');
    for (const site of sitesIn(corpus, sets.length ? sets : undefined)) {
      const wrapper = learn(await parseDocument(site.train.source, site.train), site);
      for (const { file, source, type } of new Map(
        [site.train, ...site.tests].map((each) => [each.file, each]),
      ).values()) {
        const page = await parseDocument(source, { type, url: ADDRESS });
        const [theirs, outline] = JSON.parse(
          await tab.evaluate(extractInBrowser, { source, type, wrapper, url: ADDRESS }),
        );
        if (answerOf(theirs) === answerOf(extract(wrapper, page))) {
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
await server.close();
