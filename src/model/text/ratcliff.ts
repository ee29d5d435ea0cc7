/** Longer texts are compared by their starts, since the comparison is cubic at worst. */
const COMPARED_LENGTH = 300;

function matchingCharacters(a: string, b: string): number {
  let [longest, endInA, endInB] = [0, 0, 0];
  const runs = new Uint16Array(b.length + 1);
  for (let i = 0; i < a.length; i++) {
    for (let j = b.length; j > 0; j--) {
      const run = a.charCodeAt(i) === b.charCodeAt(j - 1) ? (runs[j - 1] as number) + 1 : 0;
      runs[j] = run;
      if (run > longest || (run === longest && endInA === i + 1)) [longest, endInA, endInB] = [run, i + 1, j];
    }
  }
  if (!longest) return 0;
  const left = matchingCharacters(a.slice(0, endInA - longest), b.slice(0, endInB - longest));
  return left + longest + matchingCharacters(a.slice(endInA), b.slice(endInB));
}

/** Ratcliff/Obershelp: twice the characters in recursively longest common runs, over both lengths. */
export function ratcliffObershelp(first: string, second: string): number {
  const [a, b] = [first.slice(0, COMPARED_LENGTH), second.slice(0, COMPARED_LENGTH)];
  return a === b ? 1 : (2 * matchingCharacters(a, b)) / (a.length + b.length);
}
