import { ramp } from '../../../text/likeness.ts';

/** One piece of evidence for or against a column, or a set of records. */
export interface ListSignal<Comparison> {
  /** Structure makes up p, and text makes up t. */
  readonly family: 'structure' | 'text';
  /** The weight that fitting draws it to, in log-odds. Its sign is kept. */
  readonly prior: number;
  /** What a high measure means, for someone who does not program. */
  readonly reason: string | ((comparison: Comparison) => string);
  /** From 0 to 1. */
  measure(comparison: Comparison): number | boolean;
}

/** Returns the function that makes signals of one kind of comparison. */
export const signalsOf =
  <Comparison>() =>
  (
    family: ListSignal<Comparison>['family'],
    prior: number,
    reason: ListSignal<Comparison>['reason'],
    measure: ListSignal<Comparison>['measure'],
  ): ListSignal<Comparison> => ({ family, prior, reason, measure });

/** A value's share of `most`, from 0 to 1. */
export const capped = (value: number, most: number): number => ramp(value, 0, most);
