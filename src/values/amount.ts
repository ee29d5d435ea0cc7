import { ANY_CURRENCY, LETTER } from '../text/money.ts';
import { allMatches, PATTERNS, plainDigits } from './cleaned.ts';
import type { Decimal } from './locale.ts';

const EXACT_DIGITS = 15;
/** A word for a currency may have a full stop, as in Rs.500, which is no decimal point. */
const CURRENCIES = new RegExp(`${ANY_CURRENCY}(?:(?<=${LETTER})\\.)?`, 'g');
/** The currency in place of the point, as in 19€99. With a space the cents must end the text. */
const CENTS_AFTER_SIGN =
  /^([^\d€$£]*)(\d+(?:[.,' ]\d{3})*)(?: (?=. \d\d$))?([€$£])(?:[.,]| (?=\d\d$))?(\d\d)(?! ?%)([^\d€$£]*)$/;
/** A space after the point, left by markup that sets the cents apart. */
const CENTS_AFTER_SPACE = /(\d[.,]) (\d\d)(?= ?¤|\*?$)/;

/** A number as it is written, before it is settled which separator is the decimal one. */
export interface Amount {
  digits: string;
  /** What it is with each decimal separator, where that makes a number. */
  readings: Partial<Record<Decimal, number>>;
  /** Its currency, as written. */
  sign?: string;
  /** The text that follows the digits. */
  after: string;
}

function readWith(digits: string, decimal: Decimal): number | undefined {
  const [whole = '', fraction = '0', ...more] = digits.split(decimal);
  if (more.length || !PATTERNS.grouped.test(whole) || /\D/.test(fraction)) return undefined;
  return Number(`${whole.replace(/\D/g, '')}.${fraction}`);
}

/** The cents take the separator that the thousands have left free. */
const withCentsJoined = (text: string): string =>
  text.replace(
    CENTS_AFTER_SIGN,
    (_, lead, units, sign, cents, tail) => `${lead}${units}${units.includes('.') ? ',' : '.'}${cents}${sign}${tail}`,
  );

/** The one number in a text, or why there is none. */
export function amountIn(text: string): Amount | string {
  const written = withCentsJoined(plainDigits(text));
  const sign = PATTERNS.money.exec(written)?.[0];
  const plain = sign ? written.replace(CURRENCIES, '¤').replace(CENTS_AFTER_SPACE, '$1$2') : written;
  const [match, ...others] = allMatches(PATTERNS.number, plain);
  if (PATTERNS.fraction.test(plain)) return 'holds a fraction';
  if (!match) return 'holds no number';
  if (others.length) return 'holds more than one number; keep one with a pattern';

  let [before, digits] = [plain.slice(0, match.index), match[0]];
  const after = written.slice(written.search(/\d\D*$/) + 1);
  if (PATTERNS.barePoint.test(before)) [before, digits] = [before.slice(0, -1), `0${before.at(-1)}${digits}`];
  if (/¤\.\.$/.test(before)) return 'is not written as a number';
  if (isAbbreviated(after, Boolean(sign))) return 'is an abbreviated number';
  if (PATTERNS.maybeMinus.test(before) || /^[-−](?: |$)/.test(after)) return 'may or may not be negative';
  if (digits.replace(/\D/g, '').length > EXACT_DIGITS) return 'has more digits than a number keeps';

  const signed = (value?: number): number | undefined => (value && PATTERNS.minus.test(before) ? -value : value);
  const readings = { '.': signed(readWith(digits, '.')), ',': signed(readWith(digits, ',')) };
  return (readings['.'] ?? readings[',']) === undefined
    ? 'is not written as a number'
    : { digits, readings, sign, after };
}

/** Whether what follows a number multiplies it. */
export const isAbbreviated = (after: string, isMoney: boolean): boolean =>
  PATTERNS.letterScale.test(after) ||
  PATTERNS.scale.test(after.toLowerCase()) ||
  (isMoney && PATTERNS.moneyScale.test(after));

/** The different numbers that an amount may be: one, or two as with 1.299. */
export const valuesOf = ({ readings }: Amount): number[] => [
  ...new Set(Object.values(readings).filter((value) => value !== undefined)),
];

/** Dividing by 100 would leave binary noise, as with 1.1¢. */
export const fromCents = (cents: number): number => Number((cents / 100).toPrecision(EXACT_DIGITS));
