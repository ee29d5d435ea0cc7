import { GENERATED_NAME, STATE_NAME, UTILITY_NAME, VAGUE_NAME } from './lexicon/class-names.ts';
import { identifierWords } from './words.ts';

/** `Card_title__yZRS_`: five or six characters of hash that are no word. */
const CSS_MODULE = /^[^_]+_[^_].*__(?![a-z]+$|[A-Z][a-z]+$)[\w-]{5,6}$/;

/** Digits as a hash has them, as in `x9k2`. */
const SCATTERED_DIGITS = /\d{3}|\d[a-z]+\d|[a-z]\d+[a-z]|(?:^|[-_:])\d+[a-z]{3}/i;
/** A piece with no vowel, as `kfmwq`. */
const UNSPEAKABLE = /(?:^|[-_:])(?:(?![-_:aeiouy])[ -~]){5,}(?:$|[-_:])/i;

/** Whether a piece of a name has too many capitals to be words, as `bdVaJa` has. */
function isHumped(piece: string): boolean {
  const humps = piece.match(/[A-Z]/g)?.length ?? 0;
  return piece.length >= 5 && /[a-z]/.test(piece) && humps >= 2 && piece.length / humps <= 3;
}

export function isGenerated(name: string): boolean {
  if (GENERATED_NAME.test(name) || CSS_MODULE.test(name) || SCATTERED_DIGITS.test(name)) return true;
  return UNSPEAKABLE.test(name) || (/[A-Z]/.test(name) && name.split(/[-_:]+/).some(isHumped));
}

/** How far an id or a class can be trusted to stay: 0 is a name with meaning, and 1 one that will change. */
export function fragility(name: string): number {
  if (name.length > 60 || isGenerated(name)) return 1;
  if (STATE_NAME.test(name)) return 0.9;
  if (UTILITY_NAME.test(name) || /\d\D+\d/.test(name)) return 0.8;
  if (/\d/.test(name)) return 0.5;
  if (name.length <= 2) return 0.4;
  if (VAGUE_NAME.test(name)) return 0.25;
  return identifierWords(name).length > 4 ? 0.15 : 0;
}
