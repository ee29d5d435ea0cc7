import { MORE_MONTH_LANGUAGES } from '../text/lexicon/calendar.ts';
import { amountIn, fromCents, valuesOf } from './amount.ts';
import { allMatches, PATTERNS, plainDigits } from './cleaned.ts';
import { dayOfTimestamp, isoDate, monthOf, monthsIn, withoutTimes } from './date.ts';

/** A longer text is prose that mentions a sum or a date. */
const LONGEST = 120;
const MONTH = '[\\p{L}\\p{M}]{2,}';
const NUMERIC = /(?<!\d)(\d{1,4}) ?(?:[-/.年년]|tháng|thg) ?(\d\d?) ?(?:[-/.,月월]|năm) ?(\d{1,4})(?!\d)/iu;
/** Each has the groups of a day, a month's name and a year. Short words between them are "of" and "de". */
const NAMED = [
  `(?<!\\d)(?<day>\\d\\d?)(?:st|nd|rd|th|er|[.º°])?[ /-]?(?:(?:of|de) |d[’']|ב)?(?<month>${MONTH})[.׳॰]?[,،]?[ /-]?(?:del? )?(?<year>\\d{4})`,
  `(?<month>${MONTH})\\.? ?(?<day>\\d\\d?)(?:st|nd|rd|th)?,? (?<year>\\d{4})`,
  `(?<year>\\d{4})\\.?(?: m\\.| gada)?[ -](?<month>${MONTH})\\.?[ -](?<day>\\d\\d?)(?!\\d)`,
].map((source) => new RegExp(source, 'iu'));
const ZONED_TIME = /(\d\d?):(\d\d)(?::[\d.]+)? ?([ap]m)? ?(?:GMT|UTC)?([-+−])(\d\d?):?(\d\d)?(?!\d)/i;
const SCRIPTS = Object.entries(MORE_MONTH_LANGUAGES).map(([script, languages]) => ({
  letters: new RegExp(`\\p{Script=${script}}`, 'u'),
  languages,
}));
const MINUTE = 60_000;

function monthsNamed(word: string): number[] {
  const month = monthOf([word]);
  const more = month ? [] : (SCRIPTS.find(({ letters }) => letters.test(word))?.languages ?? []);
  return month ? [month] : more.flatMap((language) => monthsIn([word], language));
}

function writtenDays(text: string): string[] {
  const plain = withoutTimes(text);
  const numeric = allMatches(NUMERIC, plain).flatMap(([whole, a = '', b = '', c = '']) => {
    const year = c.length === 2 && !whole.includes(',') ? `20${c}` : c;
    return a.length === 4 ? [isoDate(a, b, c)] : [isoDate(year, b, a), isoDate(year, a, b)];
  });
  const named = (/\d{4}/.test(plain) ? NAMED : [])
    .flatMap((pattern) => allMatches(pattern, plain))
    .flatMap(({ groups: { day = '', month = '', year = '' } = {} }) =>
      monthsNamed(month.toLowerCase()).map((number) => isoDate(year, number, day)),
    );
  return [...numeric, ...named].filter((day) => day !== undefined);
}

/** The day that it then is in UTC, when the text has a time with an offset. */
function inUtc(day: string, text: string): string {
  const [time, hours, minutes, half, sign, zoneHours, zoneMinutes = 0] = ZONED_TIME.exec(text) ?? [];
  if (!time) return day;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const offset = (sign === '+' ? 1 : -1) * (60 * Number(zoneHours) + Number(zoneMinutes));
  return new Date(Date.parse(day) + (60 * hour + Number(minutes) - offset) * MINUTE).toJSON().slice(0, 10);
}

/** The text, or of several numbers the only one with a currency, as in "€12.90 incl. 19% VAT". */
function sumIn(text: string): string {
  const numbers = allMatches(PATTERNS.number, text);
  const pieces = numbers.map(({ 0: digits, index }) => {
    const [before] = /[^\d\s]* ?$/.exec(text.slice(0, index)) as RegExpExecArray;
    const [after] = /^ ?[^\d\s]*/.exec(text.slice(index + digits.length)) as RegExpExecArray;
    return before + digits + after;
  });
  const [sum, ...others] = pieces.filter((piece) => PATTERNS.money.test(piece));
  return numbers.length > 1 && sum && !others.length ? sum : text;
}

function amountsOf(text: string): number[] {
  const whole = amountIn(text);
  const amount = typeof whole === 'string' ? amountIn(sumIn(text)) : whole;
  if (typeof amount === 'string') return [];
  return PATTERNS.cents.test(amount.after) ? valuesOf(amount).map(fromCents) : valuesOf(amount);
}

/**
 * Keys for all that a collapsed text may mean, such as `amount 1299` and `day 2026-03-04`. Two texts that share a key
 * may say the same, and two that have keys and share none do not. A text with no number or date has none.
 */
export function meaningOf(text: string, mayBeAmount = true): string[] {
  const plain = text.length <= LONGEST ? plainDigits(text) : '';
  if (!/\d/.test(plain)) return [];
  const written = writtenDays(plain);
  const days = [...written, ...written.map((day) => inUtc(day, plain)), dayOfTimestamp(plain) ?? []].flat();
  const amounts = written.length || !mayBeAmount ? [] : amountsOf(plain);
  return [...new Set([...amounts.map((amount) => `amount ${amount}`), ...days.map((day) => `day ${day}`)])];
}
