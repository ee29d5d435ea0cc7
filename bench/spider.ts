// Runs exported spiders against Limpet's own rows: npm run bench:spider -- CORPUS [SET...] [--tests N] [--misses]
import { parseArgs } from 'node:util';
import { listen } from '../public/demo/server.ts';
import { findPython, startPython } from '../src/export/fixtures/run.ts';
import { type Verdict, verdictOn } from '../src/export/fixtures/verdict.ts';
import { exportWrapper, extract, learn, parseDocument, rowsOf } from '../src/index.ts';
import { type CorpusPage, sitesIn } from './corpus.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { tests: { type: 'string', default: '2' }, misses: { type: 'boolean' } },
});
const [corpus, ...sets] = positionals;
if (!corpus) throw new Error('Name a corpus folder, which holds lists/SITE/cases.json.');

let served: CorpusPage | undefined;
const server = await listen(({ url }, response) => {
  const type = `text/${served?.type}; charset=utf-8`;
  response.writeHead(url === '/page' ? 200 : 404, { 'content-type': type }).end(url === '/page' ? served?.source : '');
});
const url = `${server.url}/page`;
const python = startPython(findPython() ?? 'python3');
const open = ({ source, type }: CorpusPage) => parseDocument(source, { type, url });
const counts: Record<string, Record<Verdict, number>> = {};
const lengths: Record<string, number[]> = {};

for (const { set, name, labels, repeats, train, tests } of sitesIn(corpus, sets.length ? sets : ['lists'])) {
  const wrapper = learn(await open(train), { name, labels, repeats });
  const files = { 'spider.py': exportWrapper(wrapper, 'scrapy').text.replace('DELAY": 1', 'DELAY": 0') };
  lengths[set] = [...(lengths[set] ?? []), files['spider.py'].trimEnd().split('\n').length].sort((a, b) => a - b);
  for (served of [train, ...tests.filter(({ file }) => file !== train.file).slice(0, Number(options.tests))]) {
    const want = rowsOf(wrapper, { source: url, extraction: extract(wrapper, await open(served)) });
    const run = await python.run(files, ['spider.py']);
    const verdict = verdictOn(run, want, [...new Set(labels.map(({ slot }) => slot))]);
    const group = `${set}, ${served === train ? 'labelled page' : 'other pages'}`;
    counts[group] ??= { right: 0, loud: 0, 'loud, wrong': 0, silent: 0 };
    counts[group][verdict]++;
    if (options.misses && verdict !== 'right') {
      const error = /ERROR: (?:\S+: )?(.*)/.exec(run.log)?.[1]?.slice(0, 150) ?? '';
      console.log(`${verdict}: ${group}: ${name}/${served.file}, ${run.rows.length} of ${want.length} rows. ${error}`);
    }
  }
}
console.table(counts);
for (const [set, own] of Object.entries(lengths))
  console.log(`${set}: spiders of ${own[0]} to ${own.at(-1)} lines, with a median of ${own[own.length >> 1]}`);
python.close();
await server.close();
