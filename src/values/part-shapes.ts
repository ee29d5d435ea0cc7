import { FORMATS } from '../text/formats.ts';
import { NAME_PARTICLES, NAME_TITLES } from '../text/lexicon/names.ts';
import { SURE_CURRENCY } from '../text/money.ts';
import type { Part } from '../wrapper/index.ts';
import { isAbbreviated } from './amount.ts';
import { VALUE_PATTERNS } from './patterns.ts';

export type Shape = NonNullable<Part['shape']>;

const NUMBER = `[-+−]?${VALUE_PATTERNS.number}`;
const ALPHANUMERIC = '[\\p{L}\\p{N}]';
const CODE = `#?${ALPHANUMERIC}+(?:[-_./:]${ALPHANUMERIC}+)*`;
const PARTICLE = `(?:${NAME_PARTICLES.join('|')}) `;
const INITIALS = `(?:(?:\\p{Lu}|${NAME_TITLES.join('|')})\\. ?)+(?:${PARTICLE})*`;
const NAME_WORD = `(?:${INITIALS})?\\p{Lu}[\\p{L}\\p{M}]*(?:['’-]\\p{L}+)*`;

/** The first that fits a labelled value is its shape. */
const SOURCES: Record<Shape, string> = {
  address: `(?:https?://|www\\.|[^\\s@]+@)[^\\s<>"]*(?:${ALPHANUMERIC}|/)`,
  date: `(?:${FORMATS.date})日?`,
  price: `[-−]?${SURE_CURRENCY}\\.? ?${NUMBER}(?:[.,][-–])?|${NUMBER}(?:[.,][-–])? ?${SURE_CURRENCY}`,
  year: '(?:1[5-9]|20)\\d\\d',
  serial: `(?=(?:[^\\s\\d.,]{0,8}\\d){6})${CODE}`,
  number: NUMBER,
  measure: `${NUMBER} ?[\\p{L}%°](?:(?!\\p{Script=Hiragana})[\\p{L}²³/])*`,
  code: `(?=\\S*\\d)${CODE}`,
  name: `${NAME_WORD}(?: (?:${PARTICLE})*${NAME_WORD})*`,
};

/** A value never ends within a word or a number. */
const END = `(?![\\p{N}\\p{Script=Latin}]|[-–./:,'’]\\p{N})`;
const SHAPES = new Map(
  Object.entries(SOURCES).map(([shape, source]) => [shape as Shape, new RegExp(`^(?:${source})${END}`, 'u')]),
);
/** These show where they end. A further word may belong to any other, as in "X200 Pro". */
const CLOSED: Shape[] = ['address', 'date', 'price', 'year', 'serial'];
/** Another figure follows, as in a range or a sale. */
const SECOND_FIGURE = new RegExp(`^ ?(?:[-–—/~×] ?|\\p{Ll}{1,3} )?(?:${SURE_CURRENCY} ?)?\\d`, 'u');

/** The value of this shape that a text starts with. */
export const leadingValue = (text: string, shape: Shape): string | undefined => SHAPES.get(shape)?.exec(text)?.[0];

export const shapeOfValue = (value: string): Shape | undefined =>
  [...SHAPES.keys()].find((shape) => leadingValue(value, shape) === value);

/** Whether the text after a value may be more of it. */
export function mayGoOn(shape: Shape, value: string, tail: string): boolean {
  if (shape === 'name') return /^ \p{L}/u.test(tail) ? !value.includes(' ') : /^(?:,? \p{Lu}| \d|[:'’])/u.test(tail);
  const isWordBetween = /^ \p{Ll}{1,3} /u.test(tail);
  // "978-… in 1998" is no range, though "€5 to €8" is.
  const isSecond =
    SECOND_FIGURE.test(tail) && (!isWordBetween || Boolean(leadingValue(tail.replace(/^ \S+ /, ''), shape)));
  return (
    isSecond ||
    isAbbreviated(tail, shape === 'price') ||
    (!CLOSED.includes(shape) && /^ (?:\p{Lu}|\p{L}+(?:[,.;]|$))/u.test(tail))
  );
}
