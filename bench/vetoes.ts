// Reports what each veto earns: the wrong values that it stops, and the right ones that it costs.
// Usage: npm run bench:vetoes -- CORPUS [--misses]

import { parseArgs } from 'node:util';
import { finish } from '../src/common/task.ts';
import { extractWith } from '../src/match/extract.ts';
import { MORE_TRAPS, TRAPS, verdictOn } from '../src/match/fixtures/traps.ts';
import { matcherFor, STRATEGIES } from '../src/match/strategies.ts';
import { VETOES } from '../src/match/vetoes/index.ts';
import type { Veto } from '../src/match/vetoes/veto.ts';
import type { Page } from '../src/page/page.ts';
import type { Extraction, Wrapper } from '../src/wrapper/index.ts';
import { pairsIn } from './fit/pairs.ts';
import { tallyOf } from './fit/tally.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' } },
});
const [corpus, ...sets] = positionals;
if (!corpus) throw new Error('Usage: npm run bench:vetoes -- CORPUS [SET...] [--misses]');

const earned = Object.fromEntries(Object.keys(VETOES).map((name) => [name, { stops: 0, costs: 0, traps: 0 }]));
const fired = new Set<string>();

/** Returns the function that extracts with every veto but one, and notes which of them fire. */
const without =
  (left?: string) =>
  (wrapper: Wrapper, page: Page): Extraction => {
    const vetoes = Object.entries<Veto>(VETOES).flatMap(([name, veto]): Veto[] => {
      const noted = <Reason>(reason: Reason): Reason => {
        if (reason && !left) fired.add(name);
        return reason;
      };
      const { ofCell, ofColumn } = veto;
      const noting: Veto = {
        ofCell: (cell, context) => noted(ofCell?.(cell, context)),
        ofColumn: (it) => noted(ofColumn?.(it) ?? false),
      };
      return name === left ? [] : [{ ...veto, ...noting }];
    });
    return finish(extractWith({ ...matcherFor(wrapper, page), strategy: { ...STRATEGIES.adaptive, vetoes } }));
  };

for await (const pair of pairsIn(corpus, sets.length ? sets : undefined)) {
  fired.clear();
  const all = tallyOf(pair, without()(pair.wrapper, pair.page));
  for (const name of fired) {
    const fewer = tallyOf(pair, without(name)(pair.wrapper, pair.page));
    const own = earned[name] as (typeof earned)[string];
    const costs = fewer.hits - all.hits;
    own.stops += fewer.answers - fewer.hits - (all.answers - all.hits);
    own.costs += costs;
    if (options.misses && costs > 0.3) console.log(`${name} costs ${costs.toFixed(1)} on [${pair.row}] ${pair.name}`);
  }
}
const rankOf = (verdict: string): number => ['flagged', 'right'].indexOf(verdict);
for (const trap of [...TRAPS, ...MORE_TRAPS]) {
  fired.clear();
  const rank = rankOf(await verdictOn(trap, without()));
  for (const name of [...fired])
    (earned[name] as (typeof earned)[string]).traps += Math.sign(rank - rankOf(await verdictOn(trap, without(name))));
}
console.table(
  Object.fromEntries(
    Object.entries(earned).map(([name, { stops, costs, traps }]) => [
      name,
      { 'wrong values stopped': Math.round(stops), 'right values lost': Math.round(costs), 'traps bettered': traps },
    ]),
  ),
);
