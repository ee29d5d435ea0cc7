const WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|\p{L}{2,}/gu;
const ASCII_WORD = /[a-z]{2,}/g;
/** Patterns for any script are several times slower, so each has a twin for plain text. */
const NOT_ASCII = /[^ -~]/;
const STEM_LENGTH = 6;

/** Cut short, so that "ingredient" meets "ingredients" and "publisher" meets "published". */
export function stem(word: string): string {
  return (word.length > 3 && word.endsWith('s') ? word.slice(0, -1) : word).slice(0, STEM_LENGTH);
}

/** The lower-case words of a text. In scripts without spaces each character is a word. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(NOT_ASCII.test(text) ? WORD : ASCII_WORD) ?? [];
}

export const stemsOf = (text: string): string[] => wordsOf(text).map(stem);

/** The words of an identifier such as `recipeTitle`, `total_time` or `card__price`. */
export const identifierWords = (name: string): string[] => wordsOf(name.replace(/([a-z])([A-Z])/g, '$1 $2'));

/** Letters and digits only, in lower case: equal for texts that differ in spacing, case or punctuation. */
export function fold(text: string): string {
  return text.toLowerCase().replace(NOT_ASCII.test(text) ? /[^\p{L}\p{N}]+/gu : /[^a-z0-9]+/g, '');
}

/** Runs of letters become `a` and runs of digits `9`, so "€1,299.00" is "€9,9.9". */
export function shapeOf(text: string): string {
  if (!NOT_ASCII.test(text)) return text.replace(/[a-z]+(?: [a-z]+)*/gi, 'a').replace(/\d+/g, '9');
  return text.replace(/\p{L}[\p{L}\p{M}]*(?: \p{L}[\p{L}\p{M}]*)*/gu, 'a').replace(/\p{N}+/gu, '9');
}
