/** FNV-1a, folded to 24 bits: enough to compare texts, and short in a wrapper file. */
export function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return ((value >>> 24) ^ value) & 0xffffff;
}
