import { InputError } from '../common/errors.ts';
import { cached } from '../common/memo.ts';
import { renewBudget } from '../page/budget.ts';
import type { Page } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { isWholePage } from '../page/rows.ts';
import type { ExtractOptions, Slot, Status, StrategyName, Wrapper } from '../wrapper/index.ts';
import { DEFAULT_ALPHA } from '../wrapper/index.ts';
import { KEYED } from './keyed-strategy.ts';
import { exampleMatcher } from './matched-examples.ts';
import type { Comparison, Query, Search } from './query.ts';
import { isFoundByName, isOnlyMatch } from './query.ts';
import type { Ranked } from './rank.ts';
import { failedRules, failedShare } from './rules.ts';
import type { Model, Score, Weights } from './score.ts';
import { oddsOf } from './score.ts';
import { canonicalColumns } from './searches/canonical-columns.ts';
import { headingSearch } from './searches/headings.ts';
import { proseSearch } from './searches/prose.ts';
import { subtreeSearch } from './searches/subtree.ts';
import { templateSearch } from './searches/template.ts';
import { secondSourceSearch, wholePageSearch } from './searches/whole-page.ts';
import { goneOdds } from './signals/gone.ts';
import { SIGNALS } from './signals/index.ts';
import { pathSignals } from './signals/path.ts';
import type { RecordsComparison } from './signals/records.ts';
import { RECORDS_SIGNALS } from './signals/records.ts';
import { statusOf } from './status.ts';
import { VETOES } from './vetoes/index.ts';
import type { Veto } from './vetoes/veto.ts';
import { WEIGHTS } from './weights.ts';

/** A strategy is data for the one ranking procedure: where to look, what to measure and how to weigh it. */
export interface Strategy extends Model {
  /** On a page with no list, and in a list's records. */
  readonly searches: readonly [page: readonly Search[], list: readonly Search[]];
  /** Tried first, when a locator finds one column. If that passes, the searches are skipped. */
  readonly verification?: {
    applies(query: Query): boolean;
    searches: readonly Search[];
    passes(best: Ranked): boolean;
  };
  /** The odds of each candidate against the slot's being gone. */
  odds(scores: readonly Score[], query: Query): number[];
  readonly vetoes: readonly Veto[];
  /** For a ranking that is not empty. `ok` and `repaired` deliver its first column. */
  status(ranked: readonly [Ranked, ...Ranked[]], gone: number): Status;
  /** How a list's records are verified and searched for. Without it, the record selector is taken at its word. */
  readonly records?: Model<RecordsComparison>;
}

/** The stored XPath and nothing else. One that finds several values gives none. */
const strict: Strategy = {
  searches: [[], []],
  signals: {},
  weights: {},
  scale: () => [1, 1],
  odds: (scores) => scores.map(() => 1e6),
  vetoes: [],
  status: ([best]) => (isOnlyMatch(best.comparison.column) ? 'ok' : 'uncertain'),
};

const RECORDS_MODEL = { signals: RECORDS_SIGNALS, weights: WEIGHTS };

/** FleXipy's paper always answers, so the statuses need a threshold of ours: for a strict match's t, and for the best R. */
const LEAST_FLEXIPY = 0.5;

const passesFlexipy = ({ comparison, t }: Ranked): boolean => isOnlyMatch(comparison.column) && t >= LEAST_FLEXIPY;

/** FleXipy as published (Adam and Schaer, 2019), with p = 1 − d/dmax and t = 1 − f/n. */
const flexipy: Strategy = {
  verification: { applies: () => true, searches: [], passes: passesFlexipy },
  searches: [
    [templateSearch(6, 1000), subtreeSearch],
    [canonicalColumns, headingSearch],
  ],
  signals: {
    nearOldPath: pathSignals.nearOldPath,
    passesRules: {
      family: 'text',
      prior: [1, 1],
      measure: ({ query: { slot }, column }) => 1 - failedShare(slot.rules, column.cells),
      reason: ({ query: { slot }, cell }) =>
        `passes ${slot.rules.length - failedRules(slot.rules, cell).length} of the slot's ${slot.rules.length} text rules`,
    },
  },
  weights: { nearOldPath: [1, 1, 1, 1, 1], passesRules: [1, 1, 1, 1, 1] },
  scale: (p, t) => [p, t],
  // The paper has no confidence, so the candidates that tie for the best R share that R.
  odds(scores) {
    const top = scores.reduce((most, { score }) => Math.max(most, score), 0);
    const tied = scores.filter(({ score }) => score === top).length;
    return scores.map(({ score }) => (score === top ? score / (1.001 - score) / tied : 0));
  },
  vetoes: [],
  status([best, ...others]) {
    if (passesFlexipy(best)) return 'ok';
    if (best.score < LEAST_FLEXIPY) return 'missing';
    const isTied = others.some(({ score, pool }) => score === best.score && pool !== best.pool);
    return isOnlyMatch(best.comparison.column) || isTied ? 'uncertain' : 'repaired';
  },
  records: RECORDS_MODEL,
};

/** From this confidence on, a stored selector's value needs no search. */
const VERIFIED = 0.97;

/** A column that has lost much of its values may have given way to a fuller one. */
const isThin = ({ profile, nowProfile }: Comparison): boolean => nowProfile.filled < profile.filled / 2;

export function adaptiveWith(weights: Weights): Strategy {
  const nearby = templateSearch(3, 12, 10);
  // A selector that counts may have slid onto a neighbour, and one that names its value cannot.
  const nearbyIfCounted: Search = (query, matched) => (query.stored.some(isFoundByName) ? [] : nearby(query, matched));
  const goneOddsOf = cached((query: Query) => goneOdds(query, weights));
  return {
    verification: {
      applies: ({ rows, examples }) => examples[0].sameTemplate === 1 || !isWholePage(rows[0] as Row),
      searches: [nearbyIfCounted, proseSearch],
      passes: ({ comparison, confidence }) => confidence >= VERIFIED && !isThin(comparison),
    },
    searches: [
      [nearby, wholePageSearch, secondSourceSearch, proseSearch],
      [canonicalColumns, headingSearch],
    ],
    signals: SIGNALS,
    weights,
    odds: (scores, query) => oddsOf(scores, goneOddsOf(query)),
    vetoes: Object.values(VETOES),
    status: statusOf,
    records: { ...RECORDS_MODEL, weights },
  };
}

export const STRATEGIES: Record<StrategyName, Strategy> = { strict, flexipy, adaptive: adaptiveWith(WEIGHTS) };

/** A strategy as it is for one page. */
export const strategyFor = (strategy: Strategy, { cues }: Page): Strategy =>
  strategy === STRATEGIES.adaptive || strategy === KEYED ? (cues.keys ? KEYED : STRATEGIES.adaptive) : strategy;

/** All that stays the same while one wrapper reads one page. */
export interface Matcher {
  readonly wrapper: Wrapper;
  readonly page: Page;
  readonly strategy: Strategy;
  readonly alpha: number;
  examplesOf(slot: Slot): Query['examples'];
}

export function matcherFor(wrapper: Wrapper, page: Page, options: ExtractOptions = {}): Matcher {
  const name = options.strategy ?? wrapper.strategy ?? 'adaptive';
  const alpha = options.alpha ?? wrapper.alpha ?? DEFAULT_ALPHA;
  if (!Object.hasOwn(STRATEGIES, name))
    throw new InputError(`There is no strategy "${name}". Use ${Object.keys(STRATEGIES).join(', ')}.`);
  if (!(alpha >= 0 && alpha <= 1)) throw new InputError(`Alpha must be from 0 to 1, and is ${alpha}.`);
  renewBudget(page);
  return {
    wrapper,
    page,
    strategy: strategyFor(STRATEGIES[name], page),
    alpha,
    examplesOf: exampleMatcher(wrapper, page),
  };
}
