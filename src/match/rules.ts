import { mean, spread } from '../common/collections.ts';
import { innermost } from '../page/leaves.ts';
import type { PageNode } from '../page/page.ts';
import { Trait } from '../page/traits.ts';
import { kindOfRule, RULE_KINDS, type Rule, type Sample } from '../wrapper/index.ts';

interface TextAt {
  text: string;
  node: PageNode;
}

/** An element inside a node may give its text a style: `<td><b>9</b></td>` is bold. */
const sampleOf = ({ text, node }: TextAt): Sample => ({
  text,
  hasStyle: (style) => Boolean(innermost(node).traits & Trait[style]),
});

export const checkRule = (rule: Rule, text: string, node: PageNode): boolean =>
  kindOfRule(rule).check(rule, sampleOf({ text, node }));

export const failedRules = (rules: Rule[], { text, node }: TextAt): Rule[] =>
  rules.filter((rule) => !checkRule(rule, text, node));

/** The rules that a changed text may be expected to keep. */
export const lastingRules = (rules: Rule[]): Rule[] => rules.filter(({ kind }) => kind !== 'similarity');

/** Whether a rule that the user wrote or pinned forbids the value. */
export const isForbidden = (rules: Rule[], { text, node }: TextAt): boolean =>
  rules.some((rule) => rule.pinned && !checkRule(rule, text, node));

export function suggestRules(value: TextAt): Rule[] {
  return Object.entries(RULE_KINDS).flatMap(([kind, { suggest }]) => {
    const values = suggest?.(sampleOf(value));
    return values ? ({ kind, ...values } as Rule) : [];
  });
}

/** The rules, loosened or dropped so that they admit a further example. A pinned one stays, as evidence only. */
export function widenRules(rules: Rule[], value: TextAt): Rule[] {
  return rules.flatMap((rule) => {
    if (checkRule(rule, value.text, value.node)) return rule;
    if (rule.pinned) return { ...rule, pinned: false };
    const looser = kindOfRule(rule).widen?.(rule, sampleOf(value));
    return looser ? { ...rule, ...looser } : [];
  });
}

/** The share of the rules that a column fails, by a few of its values. */
export const failedShare = (rules: Rule[], values: readonly TextAt[]): number =>
  mean(spread(values, 3), (value) => failedRules(rules, value).length / (rules.length || 1));
