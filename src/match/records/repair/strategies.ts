import type { Page } from '../../../page/page.ts';
import { DEFAULT_ALPHA, type StrategyName } from '../../../wrapper/index.ts';
import type { COLUMN_SIGNALS } from './column-signals.ts';
import type { LIST_SIGNALS } from './list-signals.ts';
import type { ListSignal } from './signal.ts';
import { WEIGHTS } from './weights.ts';

/** A weight in HTML, and one in XML, where names say far more. */
export type Weight = readonly [html: number, xml: number];

export interface ListWeights {
  readonly columns: Partial<Record<keyof typeof COLUMN_SIGNALS, Weight>>;
  readonly records: Partial<Record<keyof typeof LIST_SIGNALS, Weight>>;
}

const inBoth = <Name extends string>(table: Record<Name, number>): Record<Name, Weight> =>
  Object.fromEntries(Object.entries(table).map(([name, weight]) => [name, [weight, weight]])) as never;

/** FleXipy knows a value by its path and its text rules alone. */
const FLEXIPY: ListWeights = {
  columns: inBoth({
    foundByName: 6,
    foundByPosition: 6,
    ambiguous: -12,
    shadowed: -6,
    sameTags: 4,
    otherPlace: -3,
    otherColumn: -3,
    sparse: -6,
    failsRules: -20,
    always: 8,
  }),
  records: inBoth({
    foundBySelector: 6,
    sameTag: 2,
    manyRecords: 4,
    inMargin: -4,
    slotsFound: 6,
    slotsFit: 8,
    always: -10,
  }),
};

/** The weights of each strategy. `strict` weighs nothing: it takes what the selectors find. */
export const LIST_STRATEGIES: Record<StrategyName, ListWeights | undefined> = {
  strict: undefined,
  flexipy: FLEXIPY,
  adaptive: WEIGHTS,
};

export interface Settings {
  readonly weights: ListWeights;
  readonly alpha: number;
}

/** The least confidence for each status. `list` is for repaired records, and `sure` is enough to skip the search. */
export const THRESHOLDS = { ok: 0.6, repaired: 0.75, list: 0.8, gone: 0.6, sure: 0.98 };

export interface Score {
  readonly measures: number[];
  /** What each signal added to the odds. */
  readonly gains: number[];
  readonly p: number;
  readonly t: number;
  /** R = (1 − α)p + αt. */
  readonly score: number;
  /** Log-odds against being gone. */
  readonly odds: number;
}

const squash = (sum: number): number => 1 / (1 + Math.exp(-sum / 4));

/** Returns the function that scores a comparison by some signals. */
export function scorer<Comparison>(
  page: Page,
  signals: Record<string, ListSignal<Comparison>>,
  table: Partial<Record<string, Weight>>,
  alpha: number,
): (comparison: Comparison) => Score {
  const shares = { structure: (1 - alpha) / (1 - DEFAULT_ALPHA), text: alpha / DEFAULT_ALPHA };
  const listed = Object.entries(signals).map(([name, { family, measure }]) => ({
    family,
    measure,
    weight: table[name]?.[page.kind === 'xml' ? 1 : 0] ?? 0,
  }));
  return (comparison) => {
    const [measures, gains]: [number[], number[]] = [[], []];
    const sums = { structure: 0, text: 0 };
    for (const { family, measure, weight } of listed) {
      const value = Number(measure(comparison));
      measures.push(value);
      gains.push(value * weight);
      sums[family] += value * weight;
    }
    const [p, t] = [squash(sums.structure), squash(sums.text)];
    const odds = shares.structure * sums.structure + shares.text * sums.text;
    return { measures, gains, p, t, score: (1 - alpha) * p + alpha * t, odds };
  };
}

const MOST_REASONS = { for: 3, against: 2 };

/** The evidence that moved a score most, in words. What speaks against it starts with "but". */
export function reasonsOf<Comparison>(
  signals: Record<string, ListSignal<Comparison>>,
  comparison: Comparison,
  { measures, gains }: Score,
): string[] {
  const effects = Object.values(signals)
    .map(({ reason }, at) => ({ reason, gain: gains[at] as number, measure: measures[at] as number }))
    .filter(({ reason, measure }) => reason && measure >= 0.5)
    .sort((a, b) => Math.abs(b.gain) - Math.abs(a.gain));
  const words = (sign: number, most: number): string[] =>
    effects
      .filter(({ gain }) => Math.sign(gain) === sign)
      .slice(0, most)
      .map(({ reason }) => (typeof reason === 'string' ? reason : reason(comparison)));
  return [...words(1, MOST_REASONS.for), ...words(-1, MOST_REASONS.against).map((reason) => `but ${reason}`)];
}
