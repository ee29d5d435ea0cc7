import type { Rule } from '../../wrapper/index.ts';

/** The rules, with those of some kinds put in place of all others of their kind. */
export const replaceRules = (rules: Rule[], byKind: Record<string, Rule[]>): Rule[] => [
  ...rules.filter(({ kind }) => !byKind[kind]),
  ...Object.values(byKind).flat(),
];
