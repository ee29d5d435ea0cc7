import * as v from 'valibot';
import { InputError } from '../../common/errors.ts';
import { keysOfRule, type Rule, type RuleKey, validateRules } from '../../wrapper/index.ts';

/** All the rules of each kind that an edit has changed. */
export type RulesByKind = Record<string, Rule[]>;

/** The rules, with those of some kinds put in place of all others of their kind. */
export const replaceRules = (rules: Rule[], byKind: RulesByKind): Rule[] => [
  ...rules.filter(({ kind }) => !byKind[kind]),
  ...Object.values(byKind).flat(),
];

/** The edit that adds a rule, removes one, or puts one in place of another. */
export function ruleEdit(rules: Rule[], old: Rule | undefined, rule: Rule | undefined): RulesByKind {
  const gone = [old, rule].map((each) => JSON.stringify(each));
  const next = [...rules.filter((other) => !gone.includes(JSON.stringify(other))), ...(rule ? [rule] : [])];
  const kinds = [old?.kind, rule?.kind].filter((kind) => !!kind);
  return Object.fromEntries(kinds.map((kind) => [kind, next.filter((other) => other.kind === kind)]));
}

/** What a form for a kind of rule starts with: the rule's own values, or else each list's first choice. */
export function textsOf(kind: Rule['kind'], rule: Rule | undefined): Record<string, string> {
  const known: Record<string, unknown> = rule?.kind === kind ? rule : {};
  return Object.fromEntries(
    keysOfRule(kind).map(([name, { input }]) => [name, String(known[name] ?? ('type' in input ? '' : input[0]))]),
  );
}

function wanted({ input }: RuleKey): string {
  if (!('type' in input)) return `one of ${input.join(', ')}`;
  if (input.type === 'text') return 'a shorter text';
  const range = input.max === undefined ? `of ${input.min} or more` : `from ${input.min} to ${input.max}`;
  return `a ${input.step ? '' : 'whole '}number ${range}`;
}

/** The rule that a form's texts make. One that the user wrote is pinned. Throws an `InputError` that says what is wrong. */
export function ruleFrom(kind: Rule['kind'], texts: Record<string, string>): Rule {
  const values = keysOfRule(kind).map(([name, key]) => {
    const text = texts[name];
    if (!text) throw new InputError(`Fill in “${key.label}”, or cancel the rule.`);
    const value = 'type' in key.input && key.input.type === 'number' ? Number(text) : text;
    if (!v.is(key.schema, value)) throw new InputError(`“${key.label}” must be ${wanted(key)}.`);
    return [name, value];
  });
  const rule = { kind, ...Object.fromEntries(values), pinned: true };
  validateRules([rule]);
  return rule;
}
