// Fits every weight of the adaptive strategy to a corpus folder, and reports the accuracy cross-validated by site.
// Usage: npm run fit -- CORPUS [--write] [--without FAMILY] [--misses]

import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { finish } from '../src/common/task.ts';
import { extractWith } from '../src/match/extract.ts';
import type { Family, Weights } from '../src/match/score.ts';
import type { Strategy } from '../src/match/strategies.ts';
import { adaptiveWith, matcherFor } from '../src/match/strategies.ts';
import { hash } from '../src/text/hash.ts';
import { fitWeights } from './fit/model.ts';
import { pairsIn } from './fit/pairs.ts';
import type { Sample } from './fit/samples.ts';
import { samplesOf } from './fit/samples.ts';
import type { Tally } from './fit/tally.ts';
import { accuracyByRow, tallyOf } from './fit/tally.ts';

const FOLDS = 4;
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: { type: 'boolean' }, without: { type: 'string' }, misses: { type: 'boolean' } },
});
const [corpus] = positionals;
if (!corpus) throw new Error('Usage: npm run fit -- CORPUS [--write] [--without FAMILY] [--misses]');

/** The versions of one site, which its name marks by years or ages, must not be split between folds. */
const foldOf = ({ site }: { site: string }): number => hash(site.replace(/-(\d+|older|newer)/g, '')) % FOLDS;

function print(weights: Weights): string {
  const lines = Object.entries(weights).map(([name, weight]) => `  ${name}: [${weight.join(', ')}],\n`);
  return `// Written by \`npm run fit -- CORPUS --write\`. See \`Weight\` for the five cases.
import type { Weights } from './score.ts';

export const WEIGHTS: Weights = {\n${lines.join('')}};
`;
}

const samples: Sample[] = [];
for await (const pair of pairsIn(corpus)) samples.push(...samplesOf(pair));
if (options.write) writeFileSync(new URL('../src/match/weights.ts', import.meta.url), print(fitWeights(samples)));

const strategies = Array.from({ length: FOLDS }, (_, fold) =>
  adaptiveWith(
    fitWeights(
      samples.filter((sample) => foldOf(sample) !== fold),
      options.without as Family | undefined,
    ),
  ),
);
const tallies: Tally[] = [];
for await (const pair of pairsIn(corpus)) {
  const strategy = strategies[foldOf(pair)] as Strategy;
  const tally = tallyOf(pair, finish(extractWith({ ...matcherFor(pair.wrapper, pair.page), strategy })));
  const [wrong, lost] = [tally.answers - tally.hits, pair.isCut ? 0 : tally.present - tally.hits];
  if (options.misses && wrong + lost > 0.3)
    console.log(`[${pair.row}] ${pair.name}: ${wrong.toFixed(1)} wrong, ${lost.toFixed(1)} lost`);
  tallies.push(tally);
}
console.log(
  `Cross-validated by site in ${FOLDS} folds. A row with a comma is of edited, relabelled or generated pages.`,
);
console.table(accuracyByRow(tallies));
