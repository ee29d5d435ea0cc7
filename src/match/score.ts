import { mean } from '../common/collections.ts';
import type { Row } from '../page/rows.ts';
import { isWholePage } from '../page/rows.ts';
import { DEFAULT_ALPHA } from '../wrapper/index.ts';
import type { Comparison, Scope } from './query.ts';

export type Family =
  'selector' | 'path' | 'names' | 'slot name' | 'captions' | 'text' | 'extent' | 'second source' | 'joint';

/** One piece of evidence for or against a candidate. */
export interface Signal<Compared = Comparison> {
  readonly family: Family;
  /**
   * The weights that fitting draws it to, in log-odds, for one record and for many. Their signs are kept, and where
   * one is 0 the signal is not used.
   */
  readonly prior: readonly [one: number, many: number];
  /** From 0 to 1. */
  measure(comparison: Compared): number | boolean;
  /** What a high measure means, for someone who does not program. */
  readonly reason: string | ((comparison: Compared) => string);
}

/** A signal weighs differently after a redesign and on the labelled template, for one record and for many, and in data. */
export type Weight = readonly [page: number, samePage: number, list: number, sameList: number, data: number];
export type Weights = Readonly<Record<string, Weight>>;

/** How far each of these cases holds. The shares add up to 1. */
export function blendOf({ page, rows }: Pick<Scope, 'page' | 'rows'>, sameTemplate: number): Weight {
  if (isWholePage(rows[0] as Row)) return [1 - sameTemplate, sameTemplate, 0, 0, 0];
  return page.cues.names ? [0, 0, 0, 0, 1] : [0, 0, 1 - sameTemplate, sameTemplate, 0];
}

export const weighed = (weight: Weight | undefined, blend: Weight): number =>
  weight
    ? weight[0] * blend[0] + weight[1] * blend[1] + weight[2] * blend[2] + weight[3] * blend[3] + weight[4] * blend[4]
    : 0;

/** The families that make up p. The others make up t. */
export const STRUCTURE: ReadonlySet<Family> = new Set(['selector', 'path', 'names', 'joint']);

/** The log-odds between an R of 0 and an R of 1. */
export const SHARPNESS = 60;
/** The sums at which p and t are a half. */
export const MIDPOINT = { structure: 3, text: 1 };

/** Squeezes a sum into 0 to 1, so that at the default alpha a weight is about what it adds to the log-odds. */
export const squash = (total: number, share: number): number => 1 / (1 + Math.exp((-4 * total) / (share * SHARPNESS)));

export interface Score<Compared = Comparison> {
  readonly comparison: Compared;
  readonly terms: readonly Term<Compared>[];
  /** One for each term. */
  readonly measures: number[];
  readonly p: number;
  readonly t: number;
  /** R = (1 − α)p + αt. */
  readonly score: number;
}

interface Term<Compared> {
  readonly name: string;
  readonly signal: Signal<Compared>;
  readonly weight: number;
  readonly isStructure: boolean;
}

/** Signals with their weights, and how the weighted sums become p and t. */
export interface Model<Compared = Comparison> {
  readonly signals: Readonly<Record<string, Signal<Compared>>>;
  readonly weights: Weights;
  readonly scale?: (structure: number, text: number) => [p: number, t: number];
}

const squashed = (structure: number, text: number): [number, number] => [
  squash(structure - MIDPOINT.structure, 1 - DEFAULT_ALPHA),
  squash(text - MIDPOINT.text, DEFAULT_ALPHA),
];

/** Returns the function that scores a comparison. Given an earlier score, it measures only the joint signals again. */
export function scorer<Compared>(
  { signals, weights, scale = squashed }: Model<Compared>,
  blend: Weight,
  alpha: number,
) {
  const terms: Term<Compared>[] = [];
  for (const name in signals) {
    const [signal, weight] = [signals[name] as Signal<Compared>, weighed(weights[name], blend)];
    if (weight) terms.push({ name, signal, weight, isStructure: STRUCTURE.has(signal.family) });
  }
  return (comparison: Compared, earlier?: Score<Compared>): Score<Compared> => {
    const measures: number[] = [];
    let structure = 0;
    let text = 0;
    for (const { signal, weight, isStructure } of terms) {
      const isKnown = earlier && signal.family !== 'joint';
      const measure = isKnown ? (earlier.measures[measures.length] as number) : Number(signal.measure(comparison));
      measures.push(measure);
      if (isStructure) structure += weight * measure;
      else text += weight * measure;
    }
    const [p, t] = scale(structure, text);
    return { comparison, terms, measures, p, t, score: (1 - alpha) * p + alpha * t };
  };
}

/** Each score's odds against "it is gone". That was fitted at the default alpha, so another only shares the rest anew. */
export function oddsOf(scores: readonly Pick<Score, 'p' | 't' | 'score'>[], gone: number): number[] {
  const odds = (score: number): number => Math.exp(SHARPNESS * (score - 0.5) - gone);
  const present = mean(scores, ({ p, t }) => odds((1 - DEFAULT_ALPHA) * p + DEFAULT_ALPHA * t));
  const share = present / mean(scores, ({ score }) => odds(score));
  return scores.map(({ score }) => share * odds(score));
}
