import { digitShare } from '../text/words.ts';
import { formatOf } from './format.ts';
import type { RuleKind, RuleOf } from './kind.ts';
import { matchPattern } from './pattern.ts';

/** A code such as "AB-1041" or a phone number, as a pattern of its character classes. */
function classPattern(text: string): string {
  const pieces = text.match(/[A-Za-z]+|\d+|./g) ?? [];
  const classOf = (piece: string): string =>
    /\d/.test(piece) ? '\\d+' : /[A-Za-z]/.test(piece) ? '[A-Za-z]+' : piece.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
  return `^${pieces.map(classOf).join('')}$`;
}

export const pattern: RuleKind<RuleOf<'pattern'>> = {
  check: (rule, { text }) => matchPattern(rule.pattern, text) !== null,
  suggest({ text }) {
    const digits = digitShare(text);
    if (!digits || formatOf(text)) return undefined;
    if (digits >= 0.4 && text.length <= 24) return { kind: 'pattern', pattern: classPattern(text) };
    return text.length <= 60 && digits > 0.05 ? { kind: 'pattern', pattern: '\\d' } : undefined;
  },
  widen: (rule, { text }) => (/\d/.test(text) ? { ...rule, pattern: '\\d' } : undefined),
};
