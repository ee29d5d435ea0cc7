import { percent } from '../../text/phrases.ts';
import { likenessBound, ratcliffObershelp } from '../../text/ratcliff.ts';
import { KEPT } from '../limits.ts';
import { type RuleKind, shareKey, textKey } from './kind.ts';

const LEAST = 0.6;

export const similarity: RuleKind<{ text: string; least: number }> = {
  title: 'Similar to',
  keys: { text: textKey('Text'), least: shareKey('Least') },
  describe: ({ text, least }) => `is ${percent(least)} like “${text}”`,
  check: (rule, { text }) =>
    likenessBound(rule.text, text) >= rule.least && ratcliffObershelp(rule.text, text) >= rule.least,
  // One example cannot tell whether its text changes. A second that differs drops the rule.
  suggest: ({ text }) => (text ? { text: text.slice(0, KEPT.exampleLength), least: LEAST } : undefined),
};
