const [CAPITAL, SMALL, UNCASED, BLANK, SIGN] = [1, 2, 3, 4, 5];

function classify(character: string): number {
  if (/[\p{N}\s]/u.test(character)) return BLANK;
  if (!/\p{L}/u.test(character)) return SIGN;
  return /\p{Lo}/u.test(character) ? UNCASED : character.toLowerCase() === character ? SMALL : CAPITAL;
}

/** The class of each character that has been met, by its code. */
const classes = new Uint8Array(0x10000);

/** How many words of a text have cased letters, how many of those start with a capital, and how many signs it has. */
export function letteringOf(text: string): { words: number; capitals: number; signs: number; isCaseless: boolean } {
  const counts = { words: 0, capitals: 0, signs: 0, isCaseless: false };
  let isCounted = false;
  for (let at = 0, before = BLANK; at < text.length; at++) {
    const code = text.charCodeAt(at);
    // The second half of a character that takes two codes.
    if (code >= 0xdc00 && code <= 0xdfff) continue;
    classes[code] ||= classify(text.charAt(at));
    const kind = classes[code] as number;
    if (kind === SIGN) counts.signs++;
    if (kind === UNCASED) counts.isCaseless = true;
    if (kind === CAPITAL && before >= BLANK) counts.capitals++;
    if (kind < UNCASED && !isCounted) counts.words++;
    isCounted = kind < UNCASED || (kind === UNCASED && isCounted);
    before = kind;
  }
  return counts;
}
