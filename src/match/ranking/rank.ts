import { cached } from '../../common/memo.ts';
import type { Task } from '../../common/task.ts';
import { perPage } from '../../page/derived.ts';
import { attributeOf, type Page } from '../../page/page.ts';
import type { Signature, Slot, Status, Wrapper } from '../../wrapper/index.ts';
import { namesOf } from '../evidence/names.ts';
import { signatureOf } from '../evidence/signature.ts';
import type { Comparison, Family, Inquiry, Neighbour, Option, Search } from './inquiry.ts';
import { keyOf, optionAt, strictOptions, valueKey } from './options.ts';
import { precedentsIn } from './precedents.ts';
import { isRejected } from './rejections.ts';
import type { Ranked, Scored, Strategy } from './strategy.ts';

export interface Ranking {
  readonly inquiry: Inquiry;
  /** Best first. */
  readonly ranked: readonly Ranked[];
  readonly status: Status;
}

export interface RankingOptions {
  strategy: Strategy;
  alpha: number;
}

/** The families that make up p. The others make up t. */
export const STRUCTURE: ReadonlySet<Family> = new Set(['selector', 'path', 'names', 'joint']);
const OPTIONS_PER_STEP = 20;
/** The most confidence that an option in doubt can have. */
const DOUBTED = 0.45;

export function signatureFor(page: Page, slot: Slot, option: Option): Signature {
  return signatureOf(page, option, option.text, option.whole ? undefined : slot.part?.after);
}

/** Slots with no part read a node alike, and so share its signature. */
const sharedSignatures = perPage(() => new Map<string, Signature>());

function signatureIn({ page, slot }: Inquiry, option: Option): Signature {
  if (slot.part) return signatureFor(page, slot, option);
  const [shared, key] = [sharedSignatures(page), keyOf(option)];
  const signature = shared.get(key) ?? signatureFor(page, slot, option);
  shared.set(key, signature);
  return signature;
}

/** Each option that the locators or the searches find, beside each example. */
function* gather(inquiry: Inquiry, searches: readonly Search[]): Task<Comparison[]> {
  const { page, slot, precedents } = inquiry;
  const found = new Map<string, { option: Option; nearness: number }>();
  for (const option of inquiry.strict) {
    if (!found.get(keyOf(option))?.option.strict?.alone)
      found.set(keyOf(option), { option, nearness: searches.length ? 0 : 1 });
  }
  for (const index of [namesOf, ...searches.flatMap(({ indexes = [] }) => indexes)]) {
    index(page);
    yield;
  }
  for (const precedent of precedents) {
    for (const search of searches) {
      for (const { nearness = 0, ...target } of search(inquiry, precedent)) {
        if (target.attribute && attributeOf(target.node, target.attribute) === undefined) continue;
        const known = found.get(keyOf(target));
        const option = known?.option ?? optionAt(page, slot, target);
        if (option) found.set(keyOf(target), { option, nearness: Math.max(nearness, known?.nearness ?? 0) });
      }
      yield;
    }
  }
  const comparisons: Comparison[] = [];
  for (const [at, { option, nearness }] of [...found.values()].entries()) {
    if (at % OPTIONS_PER_STEP === 0) yield;
    if (isRejected(page, slot, option)) continue;
    const now = signatureIn(inquiry, option);
    for (const precedent of precedents) {
      const { example, sketch, sameTemplate, sameContent } = precedent;
      const was = example.signature;
      comparisons.push({
        example,
        sketch,
        sameTemplate,
        sameContent,
        precedent,
        inquiry,
        option,
        nearness,
        was,
        now,
        neighbours: [],
      });
    }
  }
  return comparisons;
}

const structuralSignals = cached(({ signals }: Strategy) => signals.map(({ family }) => STRUCTURE.has(family)));

function scoreOf(comparison: Comparison, measures: number[], { strategy, alpha }: RankingOptions): Scored {
  const weights = strategy.weigh(comparison.precedent);
  let [structure, text] = [0, 0];
  const sides = structuralSignals(strategy);
  for (let at = 0; at < measures.length; at++) {
    const gain = (weights[at] as number) * (measures[at] as number);
    if (sides[at]) structure += gain;
    else text += gain;
  }
  const { p, t } = strategy.scale(structure, text);
  return { comparison, measures, p, t, score: (1 - alpha) * p + alpha * t };
}

/** Each option's best score among the examples. */
function bestOfEach(all: Scored[]): Scored[] {
  const best = new Map<Option, Scored>();
  for (const each of all)
    if (each.score >= (best.get(each.comparison.option)?.score ?? 0)) best.set(each.comparison.option, each);
  return [...best.values()];
}

/** Pools the chances of options with the same value, and puts the best first. */
function order(inquiry: Inquiry, all: Scored[], strategy: Strategy): Ranking {
  const scored = bestOfEach(all);
  const chances = strategy.chances(scored, inquiry);
  const pools = new Map<unknown, number>();
  const poolOf = ({ comparison: { option } }: Scored): unknown => valueKey(inquiry.slot, option);
  for (const [at, each] of scored.entries())
    pools.set(poolOf(each), (pools.get(poolOf(each)) ?? 0) + (chances[at] as number));
  const isStrict = ({ comparison }: Scored): number => Number(Boolean(comparison.option.strict?.alone));
  const sorted = scored
    .map((each): Ranked => {
      const { comparison, measures, p, t, score } = each;
      return { comparison, measures, p, t, score, confidence: Math.min(1, pools.get(poolOf(each)) as number) };
    })
    .sort(
      (a, b) =>
        b.confidence - a.confidence || (poolOf(a) === poolOf(b) ? isStrict(b) - isStrict(a) : 0) || b.score - a.score,
    );
  const [best] = sorted;
  const doubt = best && strategy.doubt?.(best.comparison);
  const ranked = doubt
    ? sorted.map((each) => ({
        ...each,
        ...(poolOf(each) === poolOf(best) && { doubt }),
        confidence: Math.min(each.confidence, DOUBTED),
      }))
    : sorted;
  const gone = 1 - chances.reduce((sum, chance) => sum + chance, 0);
  return { inquiry, ranked, status: ranked.length ? strategy.status(ranked as [Ranked], gone) : 'missing' };
}

function* rankWith(inquiry: Inquiry, searches: readonly Search[], options: RankingOptions): Task<Ranking> {
  const scored: Scored[] = [];
  for (const comparison of yield* gather(inquiry, searches)) {
    const measures = options.strategy.signals.map((signal) => signal.measure(comparison));
    if (scored.push(scoreOf(comparison, measures, options)) % OPTIONS_PER_STEP === 0) yield;
  }
  return order(inquiry, scored, options.strategy);
}

function* rankAlone(inquiry: Inquiry, options: RankingOptions): Task<Ranking> {
  const { verification, searches } = options.strategy;
  if (verification && inquiry.strict.some(({ strict }) => strict?.alone)) {
    const ranking = yield* rankWith(inquiry, verification.searches, options);
    if (ranking.status === 'ok' && verification.passes(ranking.ranked)) return ranking;
  }
  return yield* rankWith(inquiry, searches, options);
}

/** Scores a slot's options again, knowing where the other slots were placed. */
function rankJointly({ inquiry, ranked }: Ranking, neighbours: Neighbour[], options: RankingOptions): Ranking {
  const others = neighbours.filter(({ slot }) => slot !== inquiry.slot);
  const scored = ranked.map(({ comparison, measures }) => {
    comparison.neighbours = others;
    const joint = options.strategy.signals.map((signal, at) =>
      signal.family === 'joint' ? signal.measure(comparison) : (measures[at] as number),
    );
    return scoreOf(comparison, joint, options);
  });
  return order(inquiry, scored, options.strategy);
}

/** Ranks the places where each slot might be: first each by itself, then in the light of the others. */
export function* rankSlots(wrapper: Wrapper, slots: Slot[], page: Page, options: RankingOptions): Task<Ranking[]> {
  if (!slots.length) return [];
  const precedentsOf = precedentsIn(wrapper, page);
  const rankings: Ranking[] = [];
  for (const slot of slots) {
    yield;
    rankings.push(
      yield* rankAlone({ page, slot, precedents: precedentsOf(slot), strict: strictOptions(page, slot) }, options),
    );
  }
  if (!options.strategy.signals.some(({ family }) => family === 'joint')) return rankings;
  const neighbours = rankings.flatMap(({ inquiry: { slot }, ranked: [best] }): Neighbour[] => {
    if (!best) return [];
    const { option, now } = best.comparison;
    return [{ slot, node: option.node, text: option.text, place: now.place, confidence: best.confidence }];
  });
  for (const [at, ranking] of rankings.entries()) {
    yield;
    rankings[at] = rankJointly(ranking, neighbours, options);
  }
  return rankings;
}
