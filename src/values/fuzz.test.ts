import fc from 'fast-check';
import { expect, test } from 'vitest';
import { madeOf, seeded } from '../common/fixtures/fuzz.ts';
import { readDate } from './date.ts';
import { readNumber } from './number.ts';

const locale = fc.constantFrom(
  ...'en-US en-GB en-IN de de-CH de-AT fr es-ES es-MX it pt-BR pt-PT nl pl sv da fi cs ru tr ja zh ko hu'.split(' '),
);

/** A value may be withheld, so the share that is given must be checked too. */
function expectRightOrWithheld(cases, read, least) {
  let given = 0;
  const settings = seeded(1000);
  const property = fc.property(cases, (input) => {
    const { text, result, expected } = read(input);
    if ('value' in result) expect(result.value, text).toBe(expected);
    given += Number('value' in result);
  });
  fc.assert(property, settings);
  expect(given / settings.numRuns).toBeGreaterThan(least);
}

test('a number as any locale writes it is read back or withheld', () => {
  const style = fc.constantFrom(
    {},
    { useGrouping: false },
    ...['EUR', 'USD', 'CHF', 'SEK', 'BRL'].map((currency) => ({ style: 'currency', currency })),
  );
  const cases = fc.tuple(locale, style, fc.integer({ min: -1e9, max: 1e9 }), fc.nat(3), fc.boolean());
  expectRightOrWithheld(
    cases,
    ([tag, options, digits, places, isKnown]) => {
      const expected = digits / 10 ** places;
      const format = new Intl.NumberFormat(tag, {
        ...options,
        minimumFractionDigits: places,
        maximumFractionDigits: places,
      });
      const text = format.format(expected).replace(/\s/g, ' ');
      return { text, expected, result: readNumber(text, { language: isKnown ? tag : undefined }) };
    },
    0.85,
  );
});

test('a date as any locale writes it is read back or withheld', () => {
  const style = fc.record({
    dateStyle: fc.constantFrom('full', 'long', 'medium', 'short'),
    timeStyle: fc.constantFrom(undefined, 'short', 'medium'),
  });
  const day = fc.date({ min: new Date('1900-01-01'), max: new Date('2100-01-01'), noInvalidDate: true });
  expectRightOrWithheld(
    fc.tuple(locale, style, day, fc.boolean()),
    ([tag, options, date, isKnown]) => {
      const text = new Intl.DateTimeFormat(tag, { ...options, timeZone: 'UTC' }).format(date).replace(/\s/g, ' ');
      return {
        text,
        expected: date.toJSON().slice(0, 10),
        result: readDate(text, { language: isKnown ? tag : undefined }),
      };
    },
    0.55,
  );
});

test('any text gives a finite number, a real day or a cause', () => {
  const text = madeOf([..."0123456789.,' -−/:$€(k年٣", '2026', '000', 'May', ' 3 ', 'pm'], 9);
  const property = fc.property(text, fc.option(locale, { nil: undefined }), (written, tag) => {
    const [number, date] = [readNumber(written, { language: tag }), readDate(written, { language: tag })];
    expect(Boolean(number.cause) || Number.isFinite(number.value)).toBe(true);
    expect(Boolean(date.cause) || new Date(date.value).toJSON().startsWith(date.value)).toBe(true);
  });
  fc.assert(property, seeded(2000));
});
