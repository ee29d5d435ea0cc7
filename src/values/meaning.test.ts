import { expect, test } from 'vitest';
import { meaningOf } from './meaning.ts';

test.each([
  ['Now only 1.299,00 €', ['amount 1299']],
  ['1299.00', ['amount 1299']],
  ['$1,299', ['amount 1299', 'amount 1.299']],
  ['99¢', ['amount 0.99']],
  ['12,90 € incl. 19% VAT', ['amount 12.9']],
  ['$120 $60', []],
  ['1.2k', []],
  ['Oak stool', []],
  ['03/04/26', ['day 2026-04-03', 'day 2026-03-04']],
  ['2026-03-04T23:30:00-05:00', ['day 2026-03-04', 'day 2026-03-05']],
  ['2026-03-04T00:30:00.000+0100', ['day 2026-03-04', 'day 2026-03-03']],
  ['2026-03-04T23:30:00Z', ['day 2026-03-04']],
  ['Updated Wed., Mar. 4th, 2026 at 5:10 p.m. · 5 min read', ['day 2026-03-04']],
  ['Published 4 March 2026, updated 6 March 2026', ['day 2026-03-04', 'day 2026-03-06']],
  ['1772582400', ['amount 1772582400', 'day 2026-03-04']],
])('%s', (text, keys) => expect(meaningOf(text)).toEqual(keys));

const LANGUAGES = 'en-US en-GB de fr es it pt nl pl cs hr ro hu sv da fi tr id vi ru uk el ar-EG he hi ja zh ko';

test.each(LANGUAGES.split(' '))('a day as %s writes it', (language) => {
  for (const dateStyle of ['full', 'long', 'medium'] as const) {
    const format = new Intl.DateTimeFormat(language, { dateStyle, timeStyle: 'short', timeZone: 'UTC' });
    for (const day of ['2026-01-09', '2026-06-14', '2026-11-30']) {
      const text = format.format(new Date(`${day}T10:30Z`)).replace(/\s/g, ' ');
      expect(meaningOf(text), text).toContain(`day ${day}`);
    }
  }
});
