import { ramp, ratio } from './likeness.ts';
import { ratcliffObershelp } from './ratcliff.ts';
import { fold } from './words.ts';

/** "Colour" and "Color" are above this likeness, and "Weight" and "Shipping weight" below. */
export const SAME_CAPTION = 0.8;
/** The share of the shorter caption that must stand in the longer one. */
const LEAST_FOUND = 0.65;

export const bare = (caption: string): string => caption.replace(/[\s:：]+$/, '');

/** Two words are one when they differ only in spelling or number. "Bedrooms" and "Bathrooms" are below this. */
const SAME_WORD = 0.85;
/** What is left of the likeness of two captions that each have a word that the other lacks. */
const CONTRADICTED = 0.4;

const TOKEN = /\p{L}+|\p{N}+/gu;

const isSameWord = (a: string, b: string): boolean =>
  a === b || (!/\d/.test(a + b) && a[0] === b[0] && ratcliffObershelp(a, b) >= SAME_WORD);

const unsharedWords = (words: string[], others: string[]): number =>
  words.filter((word) => !others.some((other) => isSameWord(word, other))).length;

const LONGEST_ABBREVIATION = 4;

/** Whether a header is cut short, as "W" and "Pts" are from "Won" and "Points". */
function abbreviates(short: string, long: string): boolean {
  const [letters, word] = [fold(short), fold(long)];
  if (!letters || letters.length > LONGEST_ABBREVIATION || /[\d ]/.test(long)) return false;
  return (
    word.startsWith(letters) ||
    (!/.[aeiou]/.test(letters) && new RegExp(`^${[...letters].join('.*?')}`, 'u').test(word))
  );
}

/** How alike two captions are, as "Colour" and "Color:" or "Price" and "Our price". */
export function captionLikeness(one: string, other: string): number {
  const [short, long] = [one, other].map((each) => bare(each).toLowerCase()).sort((a, b) => a.length - b.length) as [
    string,
    string,
  ];
  if (short !== long && abbreviates(short, long)) return SAME_CAPTION;
  const found = (ratcliffObershelp(short, long) * (short.length + long.length)) / (2 * short.length);
  if (short.length < 2 || found < LEAST_FOUND) return 0;
  const alike = ramp(found * Math.sqrt(ratio(short.length, long.length)), 0.3, 0.8);
  if (fold(short) === fold(long)) return 1;
  const [fewer, more] = [short.match(TOKEN) ?? [], long.match(TOKEN) ?? []];
  if (unsharedWords(fewer, more) && unsharedWords(more, fewer)) return CONTRADICTED * alike;
  // A further word may change the meaning, as in "Rent per m²" and "Shipping weight". After two words it seldom does.
  const isLengthened = fewer.length > 1 && long.startsWith(short) && /^ \p{L}{3,}$/u.test(long.slice(short.length));
  return unsharedWords(more, fewer) && !isLengthened ? Math.min(alike, SAME_CAPTION - 0.05) : alike;
}
