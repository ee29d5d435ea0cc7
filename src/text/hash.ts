const START = 0x811c9dc5;
const mixed = (value: number, code: number): number => Math.imul(value ^ code, 0x01000193);
const folded = (value: number): number => ((value >>> 24) ^ value) & 0xffffff;

/** FNV-1a, folded to 24 bits: enough to compare texts, and short in a wrapper file. */
export function hash(text: string): number {
  let value = START;
  for (let at = 0; at < text.length; at++) value = mixed(value, text.charCodeAt(at));
  return folded(value);
}

/** Leaves out spaces and the punctuation of ASCII, Latin-1, Unicode's general block and CJK. */
function isLetterOrDigit(code: number): boolean {
  if (code < 0xc0) return (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
  return (code < 0x2000 || code > 0x303f) && code !== 0xff1a;
}

export function hashOfLetters(text: string): number {
  const lower = text.toLowerCase();
  let value = START;
  for (let at = 0; at < lower.length; at++)
    if (isLetterOrDigit(lower.charCodeAt(at))) value = mixed(value, lower.charCodeAt(at));
  return folded(value);
}
