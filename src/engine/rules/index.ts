import type { Rule } from '../../model/index.ts';
import type { PageNode } from '../page/page.ts';
import { prefix, suffix } from './affix.ts';
import { format } from './format.ts';
import { formatting } from './formatting.ts';
import type { RuleKind, RuleOf, Sample } from './kind.ts';
import { length } from './length.ts';
import { pattern } from './shape.ts';
import { similarity } from './similarity.ts';

const KINDS: { [Kind in Rule['kind']]: RuleKind<RuleOf<Kind>> } = {
  length,
  prefix,
  suffix,
  format,
  formatting,
  pattern,
  similarity,
};

const kindOf = (rule: Rule): RuleKind<Rule> => KINDS[rule.kind] as RuleKind<Rule>;

export const checkRule = (rule: Rule, text: string, node: PageNode): boolean =>
  kindOf(rule).check(rule, { text, node });

export const failedRules = (rules: Rule[], { text, node }: Sample): Rule[] =>
  rules.filter((rule) => !checkRule(rule, text, node));

/** Whether a rule that the user wrote or pinned forbids the value. */
export const isVetoed = (rules: Rule[], { text, node }: Sample): boolean =>
  rules.some((rule) => rule.pinned && !checkRule(rule, text, node));

export function suggestRules(sample: Sample): Rule[] {
  return Object.values(KINDS).flatMap((kind) => kind.suggest(sample) ?? []);
}

/** The rules, loosened or dropped so that they admit a further example. A pinned one stays, as evidence only. */
export function widenRules(rules: Rule[], sample: Sample): Rule[] {
  return rules.flatMap((rule) => {
    if (checkRule(rule, sample.text, sample.node)) return rule;
    return rule.pinned ? { ...rule, pinned: false } : (kindOf(rule).widen?.(rule, sample) ?? []);
  });
}
