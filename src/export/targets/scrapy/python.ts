const WIDTH = 110;

/** Data as a Python literal. JSON's strings are Python's too, so names and page text can only be data. */
export function printPython(data: unknown, indent = ''): string {
  if (data === null || data === undefined) return 'None';
  if (typeof data === 'boolean') return data ? 'True' : 'False';
  if (typeof data !== 'object') return JSON.stringify(data);
  const inner = `${indent}    `;
  const [open, close] = Array.isArray(data) ? '[]' : '{}';
  const items = Object.entries(data)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => (Array.isArray(data) ? '' : `${JSON.stringify(key)}: `) + printPython(item, inner));
  const flat = open + items.join(', ') + close;
  if (flat.length + inner.length < WIDTH && !flat.includes('\n')) return flat;
  return `${open}\n${items.map((item) => `${inner}${item},\n`).join('')}${indent}${close}`;
}

/** A set of words, on as few lines as they need. */
export const printWords = (words: Iterable<string>): string =>
  `set("""${[...words].join(' ').replace(/(.{70,90}) /g, '$1\n    ')}""".split())`;
