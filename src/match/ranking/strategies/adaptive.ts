import { cached } from '../../../common/memo.ts';
import { DEFAULT_ALPHA } from '../../../wrapper/index.ts';
import { doubtAbout } from '../doubts/index.ts';
import type { Comparison, Inquiry, Precedent } from '../inquiry.ts';
import { templateSearch } from '../searches/template.ts';
import { wholePageSearch } from '../searches/whole-page.ts';
import { GONE_SIGNALS } from '../signals/gone.ts';
import { SIGNALS } from '../signals/index.ts';
import { isFoundByName } from '../signals/selector.ts';
import type { Strategy } from '../strategy.ts';
import { WEIGHTS } from '../weights.ts';

/** A weight after a redesign, and on the labelled template. A page in between gets a blend. */
export type Weight = readonly [redesigned: number, sameTemplate: number];

export interface Weights {
  readonly signals: Record<string, Weight>;
  readonly gone: Record<string, Weight>;
}

/** The log-odds between an R of 0 and an R of 1. */
export const SHARPNESS = 60;
/** The sums at which p and t are a half. */
export const MIDPOINT = { structure: 3, text: 1 };
/** The least confidence for each status. `trusted` is for a selector that names its value, on its own template. */
const THRESHOLDS = { trusted: 0.2, ok: 0.5, repaired: 0.8, gone: 0.75, verified: 0.97 };

/** Squeezes a sum into 0 to 1, so that at the default alpha a weight is about what it adds to the log-odds. */
export const squash = (total: number, share: number): number => 1 / (1 + Math.exp((-4 * total) / (share * SHARPNESS)));

const sum = (terms: number[]): number => terms.reduce((total, term) => total + term, 0);
const blend = ([redesigned, same]: Weight, sameTemplate: number): number =>
  redesigned + sameTemplate * (same - redesigned);

export function confidenceNeeded({ option, sameTemplate }: Comparison): number {
  if (!option.strict?.alone) return THRESHOLDS.repaired;
  return isFoundByName(option) && sameTemplate === 1 ? THRESHOLDS.trusted : THRESHOLDS.ok;
}

export function goneMeasures(inquiry: Inquiry): number[] {
  return Object.values(GONE_SIGNALS).map((measure) => measure(inquiry.precedents[0] as Precedent, inquiry));
}

function adaptiveWith(weights: Weights): Strategy {
  const listed = (names: object, table: Record<string, Weight>): Weight[] =>
    Object.keys(names).map((name) => table[name] ?? [0, 0]);
  const [signalWeights, goneWeights] = [listed(SIGNALS, weights.signals), listed(GONE_SIGNALS, weights.gone)];
  const nearby = templateSearch(3, 12);
  return {
    verification: {
      searches: [nearby],
      passes: ([best]) => best?.comparison.sameTemplate === 1 && best.confidence >= THRESHOLDS.verified,
    },
    searches: [nearby, wholePageSearch],
    signals: Object.values(SIGNALS),
    weigh: cached(({ sameTemplate }: Precedent) => signalWeights.map((weight) => blend(weight, sameTemplate))),
    scale: (structure, text) => ({
      p: squash(structure - MIDPOINT.structure, 1 - DEFAULT_ALPHA),
      t: squash(text - MIDPOINT.text, DEFAULT_ALPHA),
    }),
    chances(scored, inquiry) {
      const { sameTemplate } = inquiry.precedents[0] as Precedent;
      const gone = sum(
        goneMeasures(inquiry).map((measure, at) => measure * blend(goneWeights[at] as Weight, sameTemplate)),
      );
      const oddsOf = (score: number): number => Math.exp(SHARPNESS * (score - 0.5) - gone);
      // "Gone" was fitted at the default alpha. Another alpha shares the rest out anew, and does not change its chance.
      const present = sum(scored.map(({ p, t }) => oddsOf((1 - DEFAULT_ALPHA) * p + DEFAULT_ALPHA * t)));
      const odds = scored.map(({ score }) => oddsOf(score));
      const share = present / (1 + present) / sum(odds);
      return odds.map((each) => each * share);
    },
    doubt: doubtAbout,
    status([{ confidence, comparison, doubt }], gone) {
      if (!doubt && confidence >= confidenceNeeded(comparison))
        return comparison.option.strict?.alone ? 'ok' : 'repaired';
      return gone >= THRESHOLDS.gone ? 'missing' : 'uncertain';
    },
  };
}

export const adaptive = adaptiveWith(WEIGHTS);
