import * as v from 'valibot';
import { format } from './format.ts';
import { formatting } from './formatting.ts';
import type { RuleKey, RuleKind } from './kind.ts';
import { length } from './length.ts';
import { pattern } from './pattern.ts';
import { prefix } from './prefix.ts';
import { similarity } from './similarity.ts';
import { suffix } from './suffix.ts';

export { FORMAT_WORDS } from './format.ts';
export type { RuleKey, Sample } from './kind.ts';

/** In the order in which they are suggested and shown. */
export const RULE_KINDS = { length, prefix, suffix, format, formatting, pattern, similarity };

type Kinds = typeof RULE_KINDS;

/** A suggested rule is evidence. A pinned one, which includes any that the user wrote, is a veto. */
export type Rule = {
  [Kind in keyof Kinds]: Kinds[Kind] extends RuleKind<infer Values> ? { kind: Kind; pinned?: boolean } & Values : never;
}[keyof Kinds];

export const kindOfRule = ({ kind }: Pick<Rule, 'kind'>) => RULE_KINDS[kind] as unknown as RuleKind<object>;

export const keysOfRule = (kind: Rule['kind']): [string, RuleKey][] => Object.entries(RULE_KINDS[kind].keys);

export const RuleSchema = v.variant(
  'kind',
  (Object.keys(RULE_KINDS) as Rule['kind'][]).map((kind) =>
    v.object({
      kind: v.literal(kind),
      ...Object.fromEntries(keysOfRule(kind).map(([name, { schema }]) => [name, schema])),
      pinned: v.optional(v.boolean()),
    }),
  ),
) as v.GenericSchema as v.GenericSchema<Rule>;

export const describeRule = (rule: Rule): string => kindOfRule(rule).describe(rule);

/** Throws an `InputError` for a rule that has its keys but makes no sense, such as a mistyped pattern. */
export function validateRules(rules: readonly Rule[]): void {
  for (const rule of rules) kindOfRule(rule).validate?.(rule);
}
