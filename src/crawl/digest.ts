/**
 * A text as a number of 53 bits, so that a run remembers a row in a few bytes. Among a million rows, the odds that
 * any two share a digest by chance are under one in ten thousand.
 */
export function digest(text: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
