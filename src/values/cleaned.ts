import { cached } from '../common/memo.ts';
import { quote } from '../text/phrases.ts';
import type { Value } from '../wrapper/index.ts';
import { VALUE_PATTERNS } from './patterns.ts';

/** A value, or why it is withheld. */
export type Cleaned<Type extends Value = Value> = { value: Type } | { cause: string };

export const PATTERNS = Object.fromEntries(
  Object.entries(VALUE_PATTERNS).map(([name, source]) => [name, new RegExp(source)]),
) as Record<keyof typeof VALUE_PATTERNS, RegExp>;

const globalTwinOf = cached((pattern: RegExp) => new RegExp(pattern, `${pattern.flags}g`));

/** Up to the first empty match. `matchAll` would copy the pattern each time, which costs more than the search. */
export function allMatches(pattern: RegExp, text: string): RegExpExecArray[] {
  const twin = globalTwinOf(pattern);
  twin.lastIndex = 0;
  const matches: RegExpExecArray[] = [];
  for (let match = twin.exec(text); match?.[0]; match = twin.exec(text)) matches.push(match);
  return matches;
}

export const withheld = (text: string, why: string): { cause: string } => ({ cause: `${quote(text)} ${why}.` });

/** Writes Arabic, Persian and full-width digits, separators and hyphens in ASCII, without marks of direction. */
export function plainDigits(text: string): string {
  if (/^[ -ÿ]*$/.test(text)) return text;
  return text
    .replace(/[٠-٩۰-۹０-９]/g, (digit) => String(digit.charCodeAt(0) & 15))
    .replace(/[٫．]/g, '.')
    .replace(/[٬，]/g, ',')
    .replace(/[－‐‑]/g, '-')
    .replace(/[\u200e\u200f\u061c]/g, '');
}
