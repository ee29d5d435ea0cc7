import { DOUBTFUL_SIGNS } from '../text/lexicon/currencies.ts';
import { SIGNS } from '../text/money.ts';
import { allMatches, type Cleaned, PATTERNS, withheld } from './cleaned.ts';
import type { Context } from './context.ts';

/** The currency in a text: its ISO code, or its sign as written when several currencies share that. */
export function readCurrency(text: string, { locale }: Context): Cleaned<string> {
  const found = allMatches(PATTERNS.money, text);
  const isBesideDigits = ({ 0: sign, index }: RegExpExecArray): boolean =>
    /\d ?$/.test(text.slice(0, index).slice(-2)) || /^\.? ?\d/.test(text.slice(index + sign.length));
  const sure = found.filter(([sign]) => !DOUBTFUL_SIGNS.includes(sign));
  const signs = (sure.length ? sure : found.filter((match) => match[0] === text || isBesideDigits(match))).map(
    ([sign]) => sign,
  );
  const [first] = signs;
  if (!first) return withheld(text, 'names no currency');
  const codesOf = (sign: string): string[] => SIGNS.get(sign)?.codes ?? [sign];
  const codes = codesOf(first).filter((code) => signs.every((sign) => codesOf(sign).includes(code)));
  if (!codes.length) return withheld(text, 'names more than one currency; keep one with a pattern');
  // A currency's code starts with its country's.
  const country = locale && new Intl.Locale(locale).region;
  const code = codes.length === 1 ? codes[0] : country && codes.find((each) => each.startsWith(country));
  return { value: code || first };
}
