export const repeated = (count: number, make: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => make(at)).join('');

/** A table of weights, as the entries of an object literal in a generated file. */
export const weightLines = (table: object): string =>
  Object.entries(table)
    .map(([name, pair]) => `    ${name}: [${pair.join(', ')}],\n`)
    .join('');
