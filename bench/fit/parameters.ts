import type { Family, Signal } from '../../src/match/score.ts';
import { GONE_SIGNALS } from '../../src/match/signals/gone.ts';
import { SIGNALS } from '../../src/match/signals/index.ts';
import { RECORDS_SIGNALS } from '../../src/match/signals/records.ts';

export interface Parameter {
  name: string;
  family?: Family;
  /** For each of a weight's five cases. Undefined where it is not used. */
  priors: (number | undefined)[];
}

const ofSignals = (signals: Record<string, Pick<Signal, 'family' | 'prior'>>): Parameter[] =>
  Object.entries(signals).map(
    ([
      name,
      {
        family,
        prior: [one, many],
      },
    ]) => ({ name, family, priors: [one, one, many, many, many].map((prior) => prior || undefined) }),
  );

/** Everything that has a weight. What speaks for "gone" has no family and no sign. */
export const PARAMETERS: Parameter[] = [
  ...ofSignals(SIGNALS),
  ...Object.keys(GONE_SIGNALS).map((name) => ({ name, priors: name === 'gone' ? [0, 0, 0, 0, 0] : [0, 0] })),
  ...ofSignals(RECORDS_SIGNALS),
  { name: 'listGone', priors: [undefined, undefined, 0, 0, 0] },
];
