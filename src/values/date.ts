import { cached } from '../common/memo.ts';
import { MONTH_LANGUAGES } from '../text/lexicon/calendar.ts';
import { type Cleaned, PATTERNS, plainDigits, withheld } from './cleaned.ts';
import { type ColumnTexts, type Context, unanimous } from './context.ts';
import { conventionsOf, monthNames, type Order } from './locale.ts';

const TIMES = new RegExp(`${PATTERNS.time.source}|${PATTERNS.dottedTime.source}`, 'g');
/** Seconds or milliseconds since 1970, from 2001 on. */
const UNIX_TIME = /^([12]\d{9})(?:\d{3}|\.\d+)?$/;
/** ISO 8601 without its separators, as in 20260304T103000Z. */
const COMPACT_DATE = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:T\d{4}[\dZ.+-]*|\d{6})?$/;

/** The months that the words name in one language, from 1. */
export function monthsIn(words: string[], locale: string): number[] {
  const isNamed = (name: string): boolean =>
    words.some((word) => name === word || (word.length > 2 && name.startsWith(word)));
  return monthNames(locale).flatMap((names, at) => (names.some(isNamed) ? [at + 1] : []));
}

/** The one month that the words name. */
export function monthOf(words: string[], locale?: string): number | undefined {
  for (const language of locale ? [locale, ...MONTH_LANGUAGES] : MONTH_LANGUAGES) {
    const months = monthsIn(words, language);
    if (months.length) return unanimous(months);
  }
  return undefined;
}

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

export const withoutTimes = (text: string): string => plainDigits(text).replace(TIMES, ' ');

/** The day as `2026-03-04`, if there is such a day. */
export function isoDate(year: string, month: string | number, day: string): string | undefined {
  if (!/^(1\d|2[01])/.test(year)) return undefined;
  const iso = `${year}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
  return new Date(`${iso}T00:00Z`).toJSON()?.startsWith(iso) ? iso : undefined;
}

/** The day of a timestamp that is all digits. Unix time has no zone, so its day is that in UTC. */
export function dayOfTimestamp(text: string): string | undefined {
  const [, seconds] = UNIX_TIME.exec(text) ?? [];
  const [, year = '', month = '', day = ''] = COMPACT_DATE.exec(text) ?? [];
  return seconds ? new Date(Number(seconds) * 1000).toJSON().slice(0, 10) : isoDate(year, month, day);
}

/** The orders of a column's dates that have only one reading, such as 25/12/2026. With two, the column is mixed. */
const ordersIn = cached((column: ColumnTexts): Order[] => {
  const orders = column.texts().flatMap((text): Order[] => {
    const [, a = '', b = '', year = ''] = PATTERNS.numericDate.exec(withoutTimes(text)) ?? [];
    const [day, month] = [isoDate(year, b, a), isoDate(year, a, b)];
    return day && !month ? ['day'] : month && !day ? ['month'] : [];
  });
  return [...new Set(orders)];
});

function orderOf(hasDots: boolean, { locale, column, language, examples }: Context): Order | undefined {
  const chosen = locale && conventionsOf(locale).first;
  if (chosen) return chosen;
  const own = column ? ordersIn(column) : [];
  const declared = language && !locale ? conventionsOf(language).first : undefined;
  // Those who put the month first do not write dots, so such a page declares the wrong language.
  const believed = declared === 'month' && hasDots ? undefined : declared;
  return unanimous(own.length ? own : [believed, ...(examples ? ordersIn(examples) : [])]);
}

/** The one date in a text, as `2026-03-04`. A time of day is dropped. */
export function readDate(text: string, context: Context): Cleaned<string> {
  const plain = withoutTimes(text);
  const [, a = '', b = '', c = ''] = PATTERNS.numericDate.exec(plain) ?? [];
  const [, lead = '', first = '', between = '', last = ''] = PATTERNS.namedDate.exec(plain) ?? [];
  let value = dayOfTimestamp(text);
  if (value) return { value };
  if ([a, c].some((year) => PATTERNS.hijriYear.test(year))) return withheld(text, 'may be of another calendar');
  if (a.length === 4) value = isoDate(a, b, c);
  else if (c.length === 4) {
    const readings = { day: isoDate(c, b, a), month: isoDate(c, a, b) };
    value = readings.day ?? readings.month;
    if (readings.day && readings.month && readings.day !== readings.month) {
      const order = orderOf(plain.includes(`${a}.`), context);
      if (!order) return withheld(text, `could be ${readings.day} or ${readings.month}; set the slot’s locale`);
      value = readings[order];
    }
  } else if (a) return withheld(text, 'has no four-digit year');
  else if (first && !PATTERNS.apart.test(between)) {
    const locale = context.locale ?? context.language;
    const month = monthOf(wordsOf(between), locale) ?? monthOf(wordsOf(lead).slice(-1), locale);
    if (month) value = first.length === 4 ? isoDate(first, month, last) : isoDate(last, month, first);
  }
  return value ? { value } : withheld(text, 'is not one date with its day, month and year');
}
