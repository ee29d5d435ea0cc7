import { remembered } from '../common/memo.ts';
import type { Task } from '../common/task.ts';
import { mapInSteps } from '../common/task.ts';
import type { Row } from '../page/rows.ts';
import { isWholePage } from '../page/rows.ts';
import type { Slot, Status } from '../wrapper/index.ts';
import type { Bid } from './assign.ts';
import { assign, chancesOf } from './assign.ts';
import { isNonValue } from './cells.ts';
import { commonShare } from './evidence/profile.ts';
import { gather } from './gather.ts';
import { poolsOf } from './pools.ts';
import type { Cell, Column, Comparison, Query, Scope, Search } from './query.ts';
import { isFoundByName, isOnlyMatch } from './query.ts';
import type { Score } from './score.ts';
import { blendOf, scorer } from './score.ts';
import { nonValueColumn } from './searches/non-values.ts';
import { storedColumns } from './searches/stored.ts';
import type { Matcher } from './strategies.ts';
import type { Objection } from './vetting.ts';
import { objectionToColumn } from './vetting.ts';

export interface Ranked extends Score {
  /** Against the slot's being gone, before the other slots have their say. */
  readonly odds: number;
  /** Equal for columns with the same values, which share one confidence. */
  readonly pool: unknown;
  /** That the slot has these values. */
  readonly confidence: number;
  /** Why it must not be delivered unasked, however well it scores. */
  readonly veto?: string;
}

export interface Ranking {
  readonly query: Query;
  /** Best first. */
  readonly ranked: readonly Ranked[];
  /** The chance that the slot is in none of the records. */
  readonly gone: number;
  readonly status: Status;
}

export interface RankOptions extends Pick<Scope, 'isRough'> {
  /** The slots' locators were written for other records, so what they find is not trusted without a search. */
  readonly isNew?: boolean;
}

const SCORES_PER_STEP = 20;
/** The most confidence that a vetoed candidate can have. */
export const VETOED = 0.45;
/** A slot that so few of the labelled records had may well be absent from all of another page's. */
const RARE = 0.25;
const UNLIKELY = 0.02;
const NEGLIGIBLE = 0.01;
const CERTAIN = 1e6;

/** A candidate that is ruled out has no odds, and its veto. */
type VettedBid = Score & Bid & Pick<Ranked, 'veto'>;
type Scorer = (comparison: Comparison, earlier?: Score) => Score;

function scorerFor({ strategy, alpha }: Matcher, scope: Scope): Scorer {
  const scorerAt = remembered((sameTemplate: number) => scorer(strategy, blendOf(scope, sameTemplate), alpha));
  return (comparison, earlier) => scorerAt(comparison.sameTemplate)(comparison, earlier);
}

function objectionTo(comparison: Comparison): Objection | undefined {
  const { query, neighbours } = comparison;
  if (comparison.vetted?.neighbours !== neighbours)
    comparison.vetted = {
      neighbours,
      objection: query.nonValue ? undefined : objectionToColumn(query.vetoes, comparison),
    };
  return comparison.vetted.objection;
}

/** Pools the chances of columns with the same values, puts the best first, and decides. */
function rankingOf({ strategy }: Matcher, query: Query, bids: readonly VettedBid[], chances: number[]): Ranking {
  const pools = poolsOf(query.slot, bids);
  const totals = new Map<Column, number>();
  for (const [at, pool] of pools.entries()) totals.set(pool, (totals.get(pool) ?? 0) + (chances[at] as number));
  // Within a pool the stored column leads, unless another has many more of the values.
  const leads = ({ comparison: { column }, pool }: Ranked): number =>
    Number(
      isOnlyMatch(column) &&
        1.5 * column.cells.length >= (pool as Column).cells.length &&
        (column.cells.length > 1 || isFoundByName(column) || column.cells[0].text === (pool as Column).cells[0].text),
    );
  // Of a date and the line around it, the one that reads as the example did.
  const fits = ({ comparison: { profile, nowProfile, column } }: Ranked): number =>
    isFoundByName(column) || column.cells.length > 1 ? 1 : commonShare(profile.formats, nowProfile.formats);
  // Among the unlikely, one that was ruled out may be what the user wants to see.
  const likelihood = ({ confidence }: Ranked): number => (confidence < UNLIKELY ? 0 : confidence);
  const sorted = bids
    .map(({ comparison, terms, measures, p, t, score, odds, veto }, at): Ranked => {
      const pool = pools[at] as Column;
      return {
        comparison,
        terms,
        measures,
        p,
        t,
        score,
        odds,
        veto,
        pool,
        confidence: veto ? 0 : Math.min(1, totals.get(pool) as number),
      };
    })
    .sort(
      (a, b) =>
        likelihood(b) - likelihood(a) ||
        (likelihood(a) && a.pool === b.pool ? fits(b) - fits(a) || leads(b) - leads(a) : 0) ||
        b.score - a.score,
    );
  const [best] = sorted;
  const veto = best && objectionTo(best.comparison)?.reason;
  const ranked = veto
    ? sorted.map((each) => ({
        ...each,
        ...(each.pool === best.pool && { veto }),
        confidence: Math.min(each.confidence, VETOED),
      }))
    : sorted;
  const gone = Math.max(0, 1 - chances.reduce((sum, chance) => sum + chance, 0));
  return {
    query,
    ranked,
    gone,
    status: query.nonValue ? 'ok' : best ? strategy.status(ranked as [Ranked], gone) : 'missing',
  };
}

/** Each column's best score among the examples, with its odds, the best first. */
function bidsOf({ strategy }: Matcher, query: Query, scores: readonly Score[]): VettedBid[] {
  const best = new Map<Column, Score>();
  for (const each of scores.toSorted((a, b) => b.score - a.score))
    if (!best.has(each.comparison.column)) best.set(each.comparison.column, each);
  // The user has said what a non-value means, however unlike a value it is.
  const odds = query.nonValue
    ? [...best.keys()].map(({ cells }) => (isNonValue(query.slot, cells[0].text) ? CERTAIN : 0))
    : strategy.odds([...best.values()], query);
  const bids = [...best.values()].map((each, at): VettedBid => Object.assign(each, { odds: odds[at] as number }));
  // Vetting is dear, so it stops where a candidate can no longer matter beside the best that stands.
  let standing = 1;
  for (const bid of bids) {
    if (bid.odds < NEGLIGIBLE * standing) break;
    const objection = objectionTo(bid.comparison);
    if (objection?.rulesOut) Object.assign(bid, { odds: 0, veto: objection.reason });
    else standing = Math.max(standing, bid.odds);
  }
  return bids;
}

function* rankBy(matcher: Matcher, query: Query, score: Scorer, searches: readonly Search[]): Task<Ranking> {
  const scores = yield* mapInSteps(yield* gather(query, searches), SCORES_PER_STEP, (each) => score(each));
  const bids = bidsOf(matcher, query, scores);
  return rankingOf(matcher, query, bids, chancesOf(bids.map(({ odds }) => odds)));
}

function* rankAlone(matcher: Matcher, query: Query, score: Scorer, { isNew }: RankOptions): Task<Ranking> {
  const rankWith = (searches: readonly Search[]): Task<Ranking> => rankBy(matcher, query, score, searches);
  if (query.nonValue) return yield* rankWith([() => [query.nonValue as Column]]);
  const { verification, searches } = matcher.strategy;
  const isPage = isWholePage(query.rows[0] as Row);
  const isRare = !query.stored.length && query.examples.every(({ profile }) => profile.filled < RARE);
  if (verification?.applies(query) && !isNew && (isRare || query.stored.some(isOnlyMatch))) {
    const ranking = yield* rankWith(isPage ? verification.searches : []);
    if (isRare || (ranking.status === 'ok' && verification.passes(ranking.ranked[0] as Ranked))) return ranking;
  }
  return yield* rankWith(searches[isPage ? 0 : 1]);
}

/** Ranks the columns of some records for each slot: first each slot by itself, then in the light of the others. */
export function* rankSlots(
  matcher: Matcher,
  slots: readonly Slot[],
  rows: readonly Row[],
  options: RankOptions = {},
): Task<Ranking[]> {
  const scope: Scope = { page: matcher.page, rows, slots, vetoes: matcher.strategy.vetoes, isRough: options.isRough };
  const score = scorerFor(matcher, scope);
  const stored = yield* storedColumns(scope);
  const alone: Ranking[] = [];
  for (const [at, slot] of slots.entries()) {
    const query = { ...scope, slot, examples: matcher.examplesOf(slot), stored: stored[at] as Column[] };
    alone.push(yield* rankAlone(matcher, { ...query, nonValue: nonValueColumn(query) }, score, options));
  }
  const placed = alone.flatMap(({ ranked: [best] }) => best ?? []);
  const bids = yield* mapInSteps(alone, 1, ({ query, ranked }) => {
    const neighbours = placed.filter(({ comparison }) => comparison.query !== query);
    for (const { comparison } of ranked) comparison.neighbours = neighbours;
    return bidsOf(
      matcher,
      query,
      ranked.map((each) => score(each.comparison, each)),
    );
  });
  const chances = assign(bids);
  return yield* mapInSteps(alone, 1, ({ query }, at) => rankingOf(matcher, query, bids[at] as [], chances[at] as []));
}

/** The best column of each slot that is more likely to be in the records than to be gone. */
export const placedColumns = (rankings: readonly Ranking[]): { slot: Slot; cells: readonly Cell[] }[] =>
  rankings.flatMap(({ query: { slot }, ranked: [best], gone }) =>
    best && gone < 0.5 ? { slot, cells: best.comparison.column.cells } : [],
  );
