import * as v from 'valibot';

export const STYLES = ['heading', 'bold', 'link'] as const;

/** A value as rules see it. */
export interface Sample {
  /** With its spaces collapsed, before any clean-up. */
  readonly text: string;
  hasStyle(style: (typeof STYLES)[number]): boolean;
}

/** One key of a rule: what a wrapper file may hold there, and how a form asks for it. */
export interface RuleKey<Value = unknown> {
  readonly label: string;
  readonly schema: v.GenericSchema<Value>;
  readonly input: { type: 'text' } | { type: 'number'; min: number; max?: number; step?: number } | readonly string[];
}

export const textKey = (label: string): RuleKey<string> => ({
  label,
  schema: v.pipe(v.string(), v.nonEmpty(), v.maxLength(1000)),
  input: { type: 'text' },
});

export const countKey = (label: string): RuleKey<number> => ({
  label,
  schema: v.pipe(v.number(), v.integer(), v.minValue(0)),
  input: { type: 'number', min: 0 },
});

export const shareKey = (label: string): RuleKey<number> => ({
  label,
  schema: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  input: { type: 'number', min: 0, max: 1, step: 0.01 },
});

export const choiceKey = <Choice extends string>(label: string, choices: readonly Choice[]): RuleKey<Choice> => ({
  label,
  schema: v.picklist(choices),
  input: choices,
});

/** All that Limpet knows of one kind of text rule. `Values` are its keys in a wrapper file. */
export interface RuleKind<Values> {
  /** Its name in a menu. */
  readonly title: string;
  readonly keys: { readonly [Name in keyof Values]: RuleKey<Values[Name]> };
  /** A short phrase that completes "the value …". */
  describe(rule: Values): string;
  check(rule: Values, sample: Sample): boolean;
  /** What one example suggests. */
  suggest?(sample: Sample): Values | undefined;
  /** Looser values that admit a further example too. Without them, a rule that an example fails is dropped. */
  widen?(rule: Values, sample: Sample): Values | undefined;
  /** Throws an `InputError` for values that make no rule. */
  validate?(rule: Values): void;
}
