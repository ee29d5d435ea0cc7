// Fits the adaptive strategy's weights to a corpus folder, and reports them cross-validated by site.
// Usage: npm run fit -- CORPUS [--write] [--families] [--misses]

import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { SIGNALS } from '../src/match/ranking/signals/index.ts';
import { adaptive, type Weights } from '../src/match/ranking/strategies/adaptive.ts';
import { hash } from '../src/text/hash.ts';
import { sitesIn } from './corpus.ts';
import { generatedSites } from './fit/generated.ts';
import { fitWeights, weightsOf } from './fit/model.ts';
import { relabelled } from './fit/relabel.ts';
import { accuracyByRow, accuracyOf, calibrationOf, describeMiss, type Outcome, outcomeOf } from './fit/report.ts';
import { type Sample, samplesOf } from './fit/samples.ts';
import { weightLines } from './text.ts';

const FOLDS = 4;
const GENERATED_SITES = 80;
const flag = { type: 'boolean' } as const;
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: flag, families: flag, misses: flag },
});
const [corpus] = positionals;
if (!corpus) throw new Error('Usage: npm run fit -- CORPUS [--write] [--families] [--misses]');

const samples: Sample[] = [];
for (const site of [...sitesIn(corpus), ...generatedSites(GENERATED_SITES)].filter(({ repeats }) => !repeats)) {
  for (const each of [site, ...(await relabelled(site))]) samples.push(...(await samplesOf(each, adaptive)));
}

/** Years in a name mark versions of one site, which must not be split between folds. */
const foldOf = ({ site }: Sample): number => hash(site.replace(/-\d+/g, '')) % FOLDS;

function crossValidate(without?: Parameters<typeof fitWeights>[1]): Outcome[] {
  return Array.from({ length: FOLDS }, (_, fold) => {
    const point = fitWeights(
      samples.filter((sample) => foldOf(sample) !== fold),
      without,
    );
    return samples.filter((sample) => foldOf(sample) === fold).map((sample) => outcomeOf(point, sample));
  }).flat();
}

function print({ signals, gone }: Weights): string {
  return `// Written by \`npm run fit -- CORPUS --write\`. Each pair is a weight after a redesign and on the labelled template.
import type { Weights } from '../src/match/ranking/strategies/adaptive.ts';

export const WEIGHTS: Weights = {
  signals: {\n${weightLines(signals)}  },
  gone: {\n${weightLines(gone)}  },
};
`;
}

const outcomes = crossValidate();
const isReal = ({ sample }: Outcome): boolean => !sample.row.includes(',');
if (options.misses)
  for (const miss of outcomes.filter(({ kind }) => kind !== 'hit' && kind !== 'absent'))
    console.log(describeMiss(miss));
console.log(
  `Accuracy, cross-validated by site in ${FOLDS} folds. A row with a comma is of edited, relabelled or generated pages.`,
);
console.table(accuracyByRow(outcomes));
console.log('Calibration on real pages');
console.table(calibrationOf(outcomes.filter(isReal)));

if (options.families) {
  const f1ByRow = (all: Outcome[]): object => ({
    ...Object.fromEntries(Object.entries(accuracyByRow(all.filter(isReal))).map(([row, { F1 }]) => [row, F1])),
    all: accuracyOf(all.filter(isReal)).F1,
  });
  const families = [...new Set(Object.values(SIGNALS).map(({ family }) => family))];
  console.log('F1 when fitted without one family of evidence');
  console.table({
    none: f1ByRow(outcomes),
    ...Object.fromEntries(families.map((family) => [family, f1ByRow(crossValidate(family))])),
  });
}
if (options.write)
  writeFileSync(new URL('../src/match/ranking/weights.ts', import.meta.url), print(weightsOf(fitWeights(samples))));
