// Measures lists on a corpus folder, with its own labels and with labels made on each of its pages.
// Usage: npm run fit:lists -- CORPUS [--write] [--validate] [--misses]

import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { groupBy } from '../src/common/collections.ts';
import { finish } from '../src/common/task.ts';
import { extractList } from '../src/match/records/extract.ts';
import { COLUMN_SIGNALS } from '../src/match/records/repair/column-signals.ts';
import { LIST_SIGNALS } from '../src/match/records/repair/list-signals.ts';
import type { ListWeights } from '../src/match/records/repair/strategies.ts';
import { WEIGHTS } from '../src/match/records/repair/weights.ts';
import { hash } from '../src/text/hash.ts';
import { DEFAULT_ALPHA } from '../src/wrapper/index.ts';
import { sitesIn } from './corpus.ts';
import { fitSignals } from './lists/model.ts';
import { crossed, type Pair, pairsOf } from './lists/pairs.ts';
import { columnSamples, recordSamples, sharesTemplate } from './lists/samples.ts';
import { accuracyOf, tallyOf } from './lists/score.ts';
import { weightLines } from './text.ts';

const FOLDS = 3;
const flag = { type: 'boolean' } as const;
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: flag, validate: flag, misses: flag },
});
const [corpus] = positionals;
if (!corpus) throw new Error('Usage: npm run fit:lists -- CORPUS [--write] [--validate] [--misses]');

const pairs: Pair[] = [];
for (const site of sitesIn(corpus, ['lists', 'feeds'])) pairs.push(...(await pairsOf(site)));

/** The older and the newer pages of a site stay in one fold. */
const foldOf = ({ site }: Pair): number => hash(site.replace(/-(older|newer)$/, '')) % FOLDS;

/** Columns first, since how well the slots map is evidence for the records. */
function fitWeights(all: Pair[]): ListWeights {
  // Pairs of one template teach little and are many, so only some of them are used.
  const training = all.filter(
    (pair) => /other, relabelled|^feeds\/other/.test(pair.row) && (!sharesTemplate(pair) || hash(pair.name) % 3 === 0),
  );
  training.push(...crossed(all));
  const columns = fitSignals(
    COLUMN_SIGNALS,
    training.flatMap((pair) => columnSamples(pair, WEIGHTS)),
  );
  const samples = training.flatMap((pair) => recordSamples(pair, { ...WEIGHTS, columns }));
  return { columns, records: fitSignals(LIST_SIGNALS, samples) };
}

function print({ columns, records }: ListWeights): string {
  return `// Written by \`npm run fit:lists -- CORPUS --write\`. Each pair is a weight in HTML and in XML, in log-odds.
import type { ListWeights } from '../src/match/records/repair/strategies.ts';

export const WEIGHTS: ListWeights = {
  columns: {\n${weightLines(columns)}  },
  records: {\n${weightLines(records)}  },
};
`;
}

const fitted = options.write ? fitWeights(pairs) : WEIGHTS;
if (options.write) writeFileSync(new URL('../src/match/records/repair/weights.ts', import.meta.url), print(fitted));
const weights = Array.from({ length: FOLDS }, (_, fold) =>
  options.validate ? fitWeights(pairs.filter((pair) => foldOf(pair) !== fold)) : fitted,
);

const outcomes = pairs.map((pair) => {
  const settings = { weights: weights[foldOf(pair)] as ListWeights, alpha: DEFAULT_ALPHA };
  const extraction = finish(extractList(pair.wrapper, pair.page, settings, {}));
  const tally = tallyOf(pair, extraction);
  const [wrong, lost] = [tally.answers - tally.hits, tally.present - tally.hits];
  if (options.misses && wrong + lost > 0.3) {
    const statuses = Object.entries(extraction.list?.slots ?? {}).map(([name, { status }]) => `${name} ${status}`);
    const counts = `${extraction.records.length} of ${pair.expected.length} ${extraction.list?.status}`;
    console.log(`${pair.name}: ${wrong.toFixed(1)} wrong, ${lost.toFixed(1)} lost; ${counts}; ${statuses.join(', ')}`);
  }
  return { row: pair.row, ...tally };
});
const rows = [...groupBy(outcomes, ({ row }) => row)].sort(([a], [b]) => a.localeCompare(b));
console.log(options.validate ? `Cross-validated by site in ${FOLDS} folds` : 'With the weights fitted on all sites');
console.table(Object.fromEntries(rows.map(([row, tallies]) => [row, accuracyOf(tallies)])));
