import { FORMATS, type Format } from '../../model/index.ts';
import type { RuleKind, RuleOf } from './kind.ts';

const PATTERNS = new Map(Object.entries(FORMATS).map(([format, source]) => [format as Format, new RegExp(source)]));
/** A longer text is prose that mentions a price or a date. */
const LONGEST = 60;

export const hasFormat = (text: string, format: Format): boolean =>
  Boolean(PATTERNS.get(format)?.test(text.slice(0, 2000)));

export function formatOf(text: string): Format | undefined {
  if (text.length > LONGEST || !/[\d@]/.test(text)) return hasFormat(text, 'url') ? 'url' : undefined;
  for (const [format, pattern] of PATTERNS) if (pattern.test(text)) return format;
  return undefined;
}

export const format: RuleKind<RuleOf<'format'>> = {
  check: (rule, { text }) => hasFormat(text, rule.format),
  suggest({ text }) {
    const found = formatOf(text);
    return found && { kind: 'format', format: found };
  },
};
