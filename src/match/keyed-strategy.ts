import type { Row } from '../page/rows.ts';
import { kinshipOf, trailOf } from './evidence/keys.ts';
import { isProven, KEY_VETOES } from './key-vetoes.ts';
import type { Comparison } from './query.ts';
import { isOnlyMatch } from './query.ts';
import type { Score, Weights } from './score.ts';
import { oddsOf, type Signal, type Weight } from './score.ts';
import { keyedSearch } from './searches/keyed.ts';
import { extentSignals } from './signals/extent.ts';
import { keySignals } from './signals/keys.ts';
import type { RecordsComparison } from './signals/records.ts';
import { RECORDS_SIGNALS } from './signals/records.ts';
import { selectorSignals } from './signals/selector.ts';
import { slotNameSignals } from './signals/slot-name.ts';
import { textSignals } from './signals/text.ts';
import type { Strategy } from './strategies.ts';
import { VETOES } from './vetoes/index.ts';

const { foundByName, foundByPosition, shadowed } = selectorSignals;
const { sameText, similarText, sameShape, sameFormat, otherFormat, digitsDiffer, repetitive } = textSignals;
const { longer, shorter, sparse } = extentSignals;

/** No corpus has JSON before and after a change to fit weights to, so each signal has its prior for many records. */
const SIGNALS: Record<string, Signal> = {
  ...{ foundByName, foundByPosition, shadowed, slotNameOwn: slotNameSignals.slotNameOwn },
  ...{ sameText, similarText, sameShape, sameFormat, otherFormat, digitsDiffer, repetitive, longer, shorter, sparse },
  ...keySignals,
};
const { listFound, listNamesWithin, listNamesAbove, otherLength, slotsFound, slotsFit } = RECORDS_SIGNALS;
const LIST_SIGNALS: Record<string, Signal<RecordsComparison>> = {
  ...{ listFound, listNamesAbove, otherLength, slotsFound, slotsFit },
  listNamesWithin: { ...listNamesWithin, prior: [0, 5], reason: 'has items with the same keys as before' },
  listKey: {
    family: 'captions',
    prior: [0, 4],
    measure: ({ page, was, rows }) => kinshipOf(page, was.keys?.trail.at(-1), trailOf((rows[0] as Row)[0]).at(-1)),
    reason: 'has the same key as before',
  },
};

const everywhere = (weight: number): Weight => [weight, weight, weight, weight, weight];
const priorsOf = (signals: Record<string, Pick<Signal, 'prior'>>): Weights =>
  Object.fromEntries(Object.entries(signals).map(([name, { prior }]) => [name, everywhere(prior[1])]));

/** The log-odds that a candidate must pass to beat "it is gone". */
const GONE = 3;
/** The least odds of the one value that a selector finds, since a key holds its value whatever that looks like. */
const IN_PLACE = 1000;
/** What the odds of a candidate are multiplied by when its key or its value proves it. */
const PROVEN = 200;

/** The least confidence for any status but `uncertain`. */
const SURE = 0.8;

function oddsFor(comparison: Comparison, odds: number): number {
  const { column } = comparison;
  if (isOnlyMatch(column)) return column.stored?.isShadowed ? 0 : Math.max(odds, IN_PLACE);
  return isProven(comparison) ? PROVEN * Math.max(odds, 1) : odds;
}

/** The adaptive strategy for JSON, where keys stand in for captions, names and layout. */
export const KEYED: Strategy = {
  verification: { applies: () => true, searches: [], passes: () => true },
  searches: [[keyedSearch], [keyedSearch]],
  signals: SIGNALS,
  weights: priorsOf(SIGNALS),
  odds: (scores) => oddsOf(scores, GONE).map((odds, at) => oddsFor((scores[at] as Score).comparison, odds)),
  vetoes: [...Object.values(KEY_VETOES), VETOES.placeholder, VETOES.otherFormat],
  status([{ comparison, confidence, veto }], gone) {
    if (!veto && confidence >= SURE) return isOnlyMatch(comparison.column) ? 'ok' : 'repaired';
    return gone >= SURE ? 'missing' : 'uncertain';
  },
  records: { signals: LIST_SIGNALS, weights: { ...priorsOf(LIST_SIGNALS), listGone: everywhere(GONE) } },
};
