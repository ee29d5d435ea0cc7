import { remembered } from '../common/memo.ts';
import { type Cleaned, PATTERNS, plainDigits, withheld } from './cleaned.ts';
import { conventionsOf, MONTH_LANGUAGES, monthNames } from './locale.ts';

/** Slow the first time for each language. */
export const monthNamesIn = remembered(monthNames);
const TIMES = new RegExp(PATTERNS.time, 'g');

function monthsIn(words: string[], locale: string): number[] {
  const isNamed = (name: string): boolean =>
    words.some((word) => name === word || (word.length > 2 && name.startsWith(word)));
  return monthNamesIn(locale).flatMap((names, at) => (names.some(isNamed) ? [at + 1] : []));
}

/** The one month that the words name. */
function monthOf(words: string[], locale: string | undefined): number | undefined {
  for (const language of locale ? [locale, ...MONTH_LANGUAGES] : MONTH_LANGUAGES) {
    const months = monthsIn(words, language);
    if (months.length) return months.length === 1 ? months[0] : undefined;
  }
  return undefined;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

function isoDate(year: string, month: string | number, day: string): string | undefined {
  const iso = `${year}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
  const date = new Date(`${iso}T00:00Z`);
  return /^(1\d|2[01])/.test(year) && date.toJSON()?.startsWith(iso) ? iso : undefined;
}

/** The one date in a text, as `2026-03-04`. A time of day is dropped. */
export function readDate(text: string, locale: string | undefined, isSlotsLocale: boolean): Cleaned<string> {
  const plain = plainDigits(text).replace(TIMES, ' ');
  const [, a = '', b = '', c = ''] = PATTERNS.numericDate.exec(plain) ?? [];
  const [, lead = '', first = '', between = '', last = ''] = PATTERNS.namedDate.exec(plain) ?? [];
  let value: string | undefined;
  if ([a, c].some((year) => PATTERNS.hijriYear.test(year))) return withheld(text, 'may be of another calendar');
  if (a.length === 4) value = isoDate(a, b, c);
  else if (c.length === 4) {
    const readings = { day: isoDate(c, b, a), month: isoDate(c, a, b) };
    value = readings.day ?? readings.month;
    if (readings.day && readings.month && readings.day !== readings.month) {
      const order = locale && conventionsOf(locale).first;
      // Those who put the month first do not write dots, so such a page declares the wrong language.
      const isOdd = order === 'month' && !isSlotsLocale && plain.includes(`${a}.`);
      if (!order || isOdd)
        return withheld(text, `could be ${readings.day} or ${readings.month}; set the slot’s locale`);
      value = readings[order];
    }
  } else if (a) return withheld(text, 'has no four-digit year');
  else if (first && !PATTERNS.apart.test(between)) {
    const month = monthOf(wordsOf(between), locale) ?? monthOf(wordsOf(lead).slice(-1), locale);
    if (month) value = first.length === 4 ? isoDate(first, month, last) : isoDate(last, month, first);
  }
  return value ? { value } : withheld(text, 'is not one date with its day, month and year');
}
