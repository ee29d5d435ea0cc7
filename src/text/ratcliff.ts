/** Longer texts are compared by their starts, since the comparison is cubic at worst. */
const COMPARED_LENGTH = 300;

/** For each place in one text, the length of the common run that ends there. */
const runs = new Uint16Array(COMPARED_LENGTH + 1);

function matchingCharacters(a: string, b: string): number {
  let longest = 0;
  let endInA = 0;
  let endInB = 0;
  runs.fill(0, 0, b.length + 1);
  for (let i = 0; i < a.length; i++) {
    const code = a.charCodeAt(i);
    for (let j = b.length; j > 0; j--) {
      const run = code === b.charCodeAt(j - 1) ? (runs[j - 1] as number) + 1 : 0;
      runs[j] = run;
      if (run < longest || (run === longest && endInA !== i + 1)) continue;
      longest = run;
      endInA = i + 1;
      endInB = j;
    }
  }
  if (!longest) return 0;
  const left = matchingCharacters(a.slice(0, endInA - longest), b.slice(0, endInB - longest));
  return left + longest + matchingCharacters(a.slice(endInA), b.slice(endInB));
}

/** The most that two texts of these lengths can be alike. */
export function likenessBound(first: string, second: string): number {
  const [a, b] = [Math.min(first.length, COMPARED_LENGTH), Math.min(second.length, COMPARED_LENGTH)];
  return a === b ? 1 : (2 * Math.min(a, b)) / (a + b);
}

/** Ratcliff/Obershelp: twice the characters in recursively longest common runs, over both lengths. */
export function ratcliffObershelp(first: string, second: string): number {
  const [a, b] = [first.slice(0, COMPARED_LENGTH), second.slice(0, COMPARED_LENGTH)];
  return a === b ? 1 : (2 * matchingCharacters(a, b)) / (a.length + b.length);
}
