import { allMatches, type Cleaned, PATTERNS, plainDigits, withheld } from './cleaned.ts';

const EXACT_DIGITS = 15;

/** The number that the digits make with this decimal separator, if they make one. */
function readWith(digits: string, decimal: string): number | undefined {
  const [whole = '', fraction = '0', ...more] = digits.split(decimal);
  if (more.length || !PATTERNS.grouped.test(whole) || /\D/.test(fraction)) return undefined;
  return Number(`${whole.replace(/\D/g, '')}.${fraction}`);
}

/** The one number in a text. `decimal` is asked only when the digits can be read in two ways. */
export function readNumber(text: string, decimal: () => string | undefined): Cleaned<number> {
  const plain = plainDigits(text);
  const [match, ...others] = allMatches(PATTERNS.number, plain);
  if (PATTERNS.fraction.test(plain)) return withheld(text, 'holds a fraction');
  if (!match) return withheld(text, 'holds no number');
  if (others.length) return withheld(text, 'holds more than one number; keep one with a pattern');

  let [before, digits] = [plain.slice(0, match.index), match[0]];
  const after = plain.slice(match.index + digits.length);
  if (PATTERNS.barePoint.test(before)) [before, digits] = [before.slice(0, -1), `0${before.at(-1)}${digits}`];
  if (PATTERNS.scale.test(after) || (PATTERNS.money.test(plain) && PATTERNS.moneyScale.test(after))) {
    return withheld(text, 'is an abbreviated number');
  }
  if (PATTERNS.maybeMinus.test(before) || /^[-−](?: |$)/.test(after))
    return withheld(text, 'may or may not be negative');
  if (digits.replace(/\D/g, '').length > EXACT_DIGITS) return withheld(text, 'has more digits than a number keeps');

  const [point, comma] = [readWith(digits, '.'), readWith(digits, ',')];
  const isAmbiguous = point !== undefined && comma !== undefined && point !== comma;
  const separator = isAmbiguous ? decimal() : undefined;
  if (isAmbiguous && !separator) return withheld(text, `could be ${point} or ${comma}; set the slot’s locale`);
  const value = separator === ',' ? comma : (point ?? comma);
  if (value === undefined) return withheld(text, 'is not written as a number');
  return { value: value && PATTERNS.minus.test(before) ? -value : value };
}
