/** A pattern whose first group is the whole match. That moves its own groups up by one, and so their references. */
export function wholeMatch(pattern: string): string {
  return `(${pattern.replace(/\\([1-9]\d*|.)/g, (written, code: string) => (/^[1-9]/.test(code) ? `\\${Number(code) + 1}` : written))})`;
}
