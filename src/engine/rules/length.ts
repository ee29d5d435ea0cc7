import { digitShare } from '../text/words.ts';
import type { RuleKind, RuleOf } from './kind.ts';

/** Codes and numbers keep their length far better than prose does. */
function rangeAround(text: string): { min: number; max: number } {
  const spread = digitShare(text) > 0.4 ? 2 : 3;
  return { min: Math.min(text.length, Math.max(1, Math.floor(text.length / spread))), max: text.length * spread + 5 };
}

export const length: RuleKind<RuleOf<'length'>> = {
  check: ({ min, max }, { text }) => text.length >= min && text.length <= max,
  suggest: ({ text }) => ({ kind: 'length', ...rangeAround(text) }),
  widen(rule, { text }) {
    const { min, max } = rangeAround(text);
    return { ...rule, min: Math.min(rule.min, min), max: Math.max(rule.max, max) };
  },
};
