import { LOST } from './lost.ts';
import { SURE_CURRENCY } from './money.ts';

const NUMBER = '[0-9](?:[0-9.,\\u00a0\\u202f ]{0,24}[0-9])?';
/** A wrong encoding loses the sign, and the text is a price all the same. */
const CURRENCY = `(?:${SURE_CURRENCY}|${LOST})`;
const YEAR = '(?:19|20)[0-9]{2}';
const MONTH = '[^\\s0-9,.:;/-]{3,10}\\.?';

/** What a text must contain to have each format. The patterns mean the same in JavaScript and Python. */
export const FORMATS = {
  email: '[^\\s@]{1,64}@[^\\s@]{1,200}\\.[A-Za-z]{2}',
  url: '^(?:https?://|www\\.|\\.{0,2}/)\\S*$',
  price: `${CURRENCY} ?[0-9]|R[ps]\\. ?[0-9]|[0-9](?:[.,][-–])? ?${CURRENCY}`,
  date: [
    `${YEAR} ?[-/.年] ?[0-9]{1,2} ?[-/.月] ?[0-9]{1,2}`,
    '\\b[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:19|20)?[0-9]{2}\\b',
    `\\b[0-9]{1,2}(?:st|nd|rd|th|\\.| de)?[ -]${MONTH},?(?: de)?[ -]${YEAR}`,
    `${MONTH} [0-9]{1,2}(?:st|nd|rd|th)?,? ${YEAR}`,
  ].join('|'),
  number: `^[-+−]?${NUMBER}$`,
} as const;

export type Format = keyof typeof FORMATS;

const PATTERNS = new Map(Object.entries(FORMATS).map(([format, source]) => [format as Format, new RegExp(source)]));
/** A longer text is prose that mentions a price or a date. */
const LONGEST = 60;

export const hasFormat = (text: string, format: Format): boolean =>
  Boolean(PATTERNS.get(format)?.test(text.slice(0, 2000)));

export function formatOf(text: string): Format | undefined {
  if (text.length > LONGEST || !/[\d@]/.test(text)) return hasFormat(text, 'url') ? 'url' : undefined;
  for (const [format, pattern] of PATTERNS)
    if ((format !== 'email' || text.includes('@')) && pattern.test(text)) return format;
  return undefined;
}
