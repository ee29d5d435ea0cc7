import { childColumn } from './columns.ts';
import type { Row } from './rows.ts';

// A row holds a child list as an array of rows. A column that is none of its keys, such as `reviews.author`, names a
// slot of that list.

export const isChildList = (cell: Row[string] | undefined): cell is Row[] =>
  Array.isArray(cell) && cell.every((item) => typeof item === 'object');

/** The key of the child list that a column lies in. */
function listOf(row: Row, column: string): string | undefined {
  if (Object.hasOwn(row, column)) return undefined;
  const holders = Object.keys(row).filter(
    (key) => column.startsWith(childColumn(key, '')) && (row[key] === null || isChildList(row[key])),
  );
  return holders.sort((a, b) => b.length - a.length)[0];
}

/** The row's keys that the columns name, or lie in. */
export const keysOf = (columns: string[], row: Row): string[] => [
  ...new Set(columns.map((column) => listOf(row, column) ?? column)),
];

/** The rows of a spreadsheet: a parent's values repeat for each record of the child list that the columns lie in. */
export function flatRows(columns: string[], rows: Row[]): Row[] {
  return rows.flatMap((row) => {
    const list = columns.map((column) => listOf(row, column)).find((key) => key !== undefined);
    const children = list && (row[list] as Row[] | null);
    if (!children || !children.length) return [row];
    return children.map((child) => ({
      ...row,
      ...Object.fromEntries(Object.entries(child).map(([slot, cell]) => [childColumn(list, slot), cell])),
    }));
  });
}
