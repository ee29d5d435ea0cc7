import { MONTH_LANGUAGES } from '../../../text/lexicon/calendar.ts';
import { amountIn } from '../../../values/amount.ts';
import { columnFor } from '../../../values/clean.ts';
import { PATTERNS } from '../../../values/cleaned.ts';
import type { Context } from '../../../values/context.ts';
import { readCurrency } from '../../../values/currency.ts';
import { monthsIn, readDate, wordsOf } from '../../../values/date.ts';
import { knownLocale, monthNames } from '../../../values/locale.ts';
import { readNumber } from '../../../values/number.ts';
import type { Slot } from '../../../wrapper/index.ts';
import { Code } from './python.ts';

// The spider has none of the engine's reasoning about numbers and dates. It is told what the engine makes of the
// labelled texts, and withholds what is written otherwise.

type Converter = (texts: readonly string[], context: Context) => Code;

const SUM = /^(\D*)\d[\d., ]*?(?:([.,])\d\d)?(\D*)$/;

/** A short step serves sums with one currency sign, whose cents show that `thousands` is no decimal point. */
function amountStep(texts: readonly string[], thousands: string): Code | undefined {
  const sums = texts.map((text) => SUM.exec(text) ?? []);
  const [sign = '', ...otherSigns] = new Set(sums.map(([, before = '', , after = '']) => (before + after).trim()));
  const decimal = [...new Set(sums.flatMap(([, , mark]) => mark ?? []))].join('');
  const isPlain = !otherSigns.length && PATTERNS.money.exec(sign)?.[0] === sign;
  return isPlain && ['. ,', ', .'].includes(`${decimal} ${thousands}`)
    ? new Code('amount', [sign], { thousands, decimal })
    : undefined;
}

const number: Converter = (texts, context) => {
  const [frame = '0'] = texts.filter((text) => PATTERNS.number.test(text));
  const [thousands, decimal] = [1234, 1.234].map((value) =>
    [...'.,'].filter((mark) => {
      const read = readNumber(frame.replace(PATTERNS.number, `1${mark}234`), context);
      return 'value' in read && Math.abs(read.value) === value;
    }),
  );
  const amount = amountStep(texts, thousands?.join('') ?? '');
  if (amount) return amount;
  const units = texts.map(amountIn).flatMap((amount) => {
    const isPlain =
      typeof amount !== 'string' && ![PATTERNS.cents, PATTERNS.maybeCents].some((each) => each.test(amount.after));
    return isPlain ? (amount.after.trimStart().split(' ')[0] as string).replace(/s+$/, '') : [];
  });
  return new Code('number', [], {
    units: units.some(Boolean) ? [...new Set(['', ...units])] : undefined,
    thousands: thousands?.join('') || undefined,
    decimal: decimal?.[0],
  });
};

const currency: Converter = (texts, context) => {
  const codes = texts.flatMap((text): [string, string][] => {
    const read = readCurrency(text, context);
    return 'value' in read ? [[text.replace(/[\d\s.,'’]/g, ''), read.value]] : [];
  });
  return new Code('currency', [new Map(codes)]);
};

const date: Converter = (texts, context) => {
  const words = texts.flatMap(wordsOf);
  // One labelled "April" or "November" does not tell the language, so each that has it counts.
  const languages = new Set([
    context.locale ?? 'en',
    ...MONTH_LANGUAGES.filter((each) => monthsIn(words, each).length),
  ]);
  const months = monthNames('en').map((_, at) =>
    [...new Set([...languages].flatMap((each) => monthNames(each)[at] ?? []))].join(' '),
  );
  const read = readDate('03/04/2026', context);
  const first = 'value' in read ? (read.value.endsWith('03') ? 'day' : 'month') : undefined;
  return new Code('date', [months.join()], { first });
};

const CONVERTERS = { number, currency, date };

export function conversionOf(slot: Slot, type: keyof typeof CONVERTERS): Code {
  const examples = columnFor(slot, () => slot.examples.map(({ value }) => value));
  const locale = slot.clean?.locale && knownLocale(slot.clean.locale);
  const step = CONVERTERS[type](examples.texts(), {
    locale,
    examples,
    isAttribute: Boolean(slot.locators[0]?.attribute),
  });
  return slot.literals?.length ? new Code('or_as_written', [slot.literals, step]) : step;
}
