import type { Status } from '../../wrapper/index.ts';
import type { Comparison, Inquiry, Precedent, Search, Signal } from './inquiry.ts';

export interface Scored {
  readonly comparison: Comparison;
  /** One for each of the strategy's signals. */
  readonly measures: number[];
  readonly p: number;
  readonly t: number;
  /** R = (1 − α)p + αt. */
  readonly score: number;
}

export interface Ranked extends Scored {
  readonly doubt?: string;
  /** That the slot has this text. Options with the same text share one confidence. */
  readonly confidence: number;
}

/** A strategy is data for the one ranking procedure: where to look, what to measure and how to weigh it. */
export interface Strategy {
  readonly searches: readonly Search[];
  /** Tried first, when a locator finds one value. If that value comes out `ok`, the searches are skipped. */
  readonly verification?: { searches: readonly Search[]; passes(ranked: readonly Ranked[]): boolean };
  readonly signals: readonly Signal[];
  /** What each signal adds to, or takes from, an option's score. */
  weigh(precedent: Precedent): readonly number[];
  /** The path score and the text score, from the weighted sums of their signals. */
  scale(structure: number, text: number): { p: number; t: number };
  /** The chance of each option. What is left of 1 is the chance that the value is gone. */
  chances(scored: readonly Scored[], inquiry: Inquiry): number[];
  /** Why an option must not be delivered unasked, however well it scores. */
  doubt?(comparison: Comparison): string | undefined;
  /** For a ranking that is not empty. `ok` and `repaired` deliver its first option. */
  status(ranked: readonly [Ranked, ...Ranked[]], gone: number): Status;
}
