import { KEPT } from '../../model/index.ts';
import { ratcliffObershelp } from '../text/similarity.ts';
import type { RuleKind, RuleOf } from './kind.ts';

const LEAST = 0.6;

export const similarity: RuleKind<RuleOf<'similarity'>> = {
  check: (rule, { text }) => ratcliffObershelp(rule.text, text) >= rule.least,
  // One example cannot tell whether its text changes. A second that differs drops the rule.
  suggest: ({ text }) =>
    text ? { kind: 'similarity', text: text.slice(0, KEPT.exampleLength), least: LEAST } : undefined,
};
