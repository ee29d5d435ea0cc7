import { digitShare } from '../../text/digits.ts';
import { formatOf } from '../../text/formats.ts';
import { matchPattern } from '../../text/regex.ts';
import { type RuleKind, textKey } from './kind.ts';

/** A code such as "AB-1041" or a phone number, as a pattern of its character classes. */
function classPattern(text: string): string {
  const pieces = text.match(/[A-Za-z]+|\d+|./g) ?? [];
  const classOf = (piece: string): string =>
    /\d/.test(piece) ? '\\d+' : /[A-Za-z]/.test(piece) ? '[A-Za-z]+' : piece.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
  return `^${pieces.map(classOf).join('')}$`;
}

/** A JavaScript regular expression that must match somewhere. */
export const pattern: RuleKind<{ pattern: string }> = {
  title: 'Regular expression',
  keys: { pattern: textKey('Pattern') },
  describe: (rule) => `matches ${rule.pattern}`,
  check: (rule, { text }) => matchPattern(rule.pattern, text) !== null,
  suggest({ text }) {
    const digits = digitShare(text);
    if (!digits || formatOf(text)) return undefined;
    if (digits >= 0.4 && text.length <= 24) return { pattern: classPattern(text) };
    return text.length <= 60 && digits > 0.05 ? { pattern: '\\d' } : undefined;
  },
  widen: (_, { text }) => (/\d/.test(text) ? { pattern: '\\d' } : undefined),
  validate: (rule) => matchPattern(rule.pattern, ''),
};
