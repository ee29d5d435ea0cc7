import { InputError } from '../../common/errors.ts';
import { digitShare } from '../../text/digits.ts';
import { countKey, type RuleKind } from './kind.ts';

/** Codes and numbers keep their length far better than prose does. */
function rangeAround(text: string): { min: number; max: number } {
  const spread = digitShare(text) > 0.4 ? 2 : 3;
  return { min: Math.min(text.length, Math.max(1, Math.floor(text.length / spread))), max: text.length * spread + 5 };
}

export const length: RuleKind<{ min: number; max: number }> = {
  title: 'Length',
  keys: { min: countKey('From'), max: countKey('To') },
  describe: ({ min, max }) => `is ${min} to ${max} characters`,
  check: ({ min, max }, { text }) => text.length >= min && text.length <= max,
  suggest: ({ text }) => rangeAround(text),
  widen(rule, { text }) {
    const { min, max } = rangeAround(text);
    return { min: Math.min(rule.min, min), max: Math.max(rule.max, max) };
  },
  validate({ min, max }) {
    if (min > max) throw new InputError('The shortest length is above the longest.');
  },
};
