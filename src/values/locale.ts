import { remembered } from '../common/memo.ts';

export type Decimal = '.' | ',';
/** Which comes first in a date such as 03/04/2026. */
export type Order = 'day' | 'month';

/** How a language writes numbers and dates. What it leaves open, as English leaves 03/04, is absent. */
export interface Conventions {
  decimal?: Decimal;
  first?: Order;
}

const CALENDAR = { timeZone: 'UTC', calendar: 'gregory' } as const;

/** The tag in its standard form. Undefined when Intl does not know it, and would answer for the machine's own. */
export function knownLocale(tag: string): string | undefined {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(tag.trim().replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}

export const conventionsOf = remembered((locale: string): Conventions => {
  const number = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(1.5);
  const decimal = number.find(({ type }) => type === 'decimal')?.value === ',' ? ',' : '.';
  const [first] = new Intl.DateTimeFormat(locale, CALENDAR).formatToParts(0).filter(({ type }) => type !== 'literal');
  return {
    // Spanish and English differ by country, so without one they settle nothing.
    ...(locale !== 'es' && { decimal }),
    ...(locale !== 'en' && (first?.type === 'day' || first?.type === 'month') && { first: first.type }),
  };
});

/** For each month, its names in lower case: long and short, alone and as a date inflects them. Slow at first. */
export const monthNames = remembered((locale: string): string[][] => {
  const formats = (['long', 'short'] as const).flatMap((month) =>
    [{ month }, { month, day: 'numeric' } as const].map(
      (parts) => new Intl.DateTimeFormat(locale, { ...CALENDAR, ...parts }),
    ),
  );
  return Array.from({ length: 12 }, (_, month) => {
    const parts = formats.flatMap((format) => format.formatToParts(Date.UTC(2000, month, 15)));
    const names = parts.filter(({ type }) => type === 'month').map(({ value }) => value.toLowerCase());
    return [...new Set(names.map((name) => name.replace(/^(de |d’)|[.׳॰]$/g, '')))].filter((name) => !/\d/.test(name));
  });
});
