import { CURRENCIES, DOUBTFUL_SIGNS } from './lexicon/currencies.ts';

/** Latin, Greek, Cyrillic, Hebrew, Arabic and Devanagari letters, spelled out since Python has no `\p{L}`. */
export const LETTER = '[A-Za-zÀ-ÖØ-öø-ɏͰ-ԯא-תء-يپ-ۓऄ-हḀ-ỹ]';
/** Unicode's currency symbols. */
const SYMBOL = '[$¢-¥֏؋৳฿៛₠-⃀﷼＄￠￡￥￦]';

const escaped = (text: string): string => text.replace(/[$.]/g, '\\$&');

/** A pattern for any of these, the longest first, and never within a word. */
export function anyWord(words: readonly string[]): string {
  const sorted = [...new Set(words)].sort((a, b) => b.length - a.length);
  const isLetter = new RegExp(`^${LETTER}`);
  const [lettered, others] = [
    sorted.filter((word) => isLetter.test(word)),
    sorted.filter((word) => !isLetter.test(word)),
  ];
  const whole = `(?<!${LETTER})(?:${lettered.map(escaped).join('|')})(?!(?<=${LETTER})${LETTER})`;
  return `(?:${[whole, ...others.map(escaped)].join('|')})`;
}

export type Style = keyof typeof CURRENCIES;

/** Each way to write a currency, with the codes that it may stand for and the style of the commonest. */
export const SIGNS = new Map<string, { codes: string[]; style: Style }>();
for (const [style, currencies] of Object.entries(CURRENCIES)) {
  for (const [code, signs] of Object.entries(currencies)) {
    for (const sign of [code, ...signs.split(' ')]) {
      if (!SIGNS.get(sign)?.codes.push(code)) SIGNS.set(sign, { codes: [code], style: style as Style });
    }
  }
}

const signsOf = (words: string[]): string => `(?:${anyWord(words)}|${SYMBOL})`;

/** Whatever may be a currency, in a text that is to be read as a sum. */
export const ANY_CURRENCY = signsOf([...SIGNS.keys()]);
/** What makes a text a price. */
export const SURE_CURRENCY = signsOf([...SIGNS.keys()].filter((sign) => !DOUBTFUL_SIGNS.includes(sign)));
