import { ramp, ratio } from './likeness.ts';
import { ratcliffObershelp } from './ratcliff.ts';
import { fold } from './words.ts';

/** "Colour" and "Color" are above this likeness, and "Weight" and "Shipping weight" below. */
export const SAME_CAPTION = 0.8;
/** The share of the shorter caption that must stand in the longer one. */
const LEAST_FOUND = 0.65;

export const bare = (caption: string): string => caption.replace(/[\s:：]+$/, '');

/**
 * Whether the longer caption has the same words, by their first letters: "Height" is not "Weight". A further word may
 * change the meaning, as in "Rent per m²" and "Shipping weight". After two words it seldom does.
 */
function hasSameWords(short: string, long: string): boolean {
  const [fewer, more] = [short.split(' '), long.split(' ')];
  if (more.length === fewer.length) return fewer.every((word, at) => word[0] === more[at]?.[0]);
  return fewer.length > 1 && more.length === fewer.length + 1 && long.startsWith(short);
}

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
  return hasSameWords(short, long) ? alike : Math.min(alike, SAME_CAPTION - 0.05);
}
