import { type Page, textLength, textOf } from '../../page/page.ts';
import { LOST } from '../../text/lost.ts';
import type { Table } from './table.ts';

const LONGEST = 3000;
/** With less than this left, a cell could be any text. */
const LEAST_LEFT = 3;

/** What no encoding changes. A no-break space is among what may be lost, so spaces do not count. */
const asciiOf = (text: string): string => text.replace(/[^!-~]/g, '');

/**
 * The table with the characters that its encoding lost put back from the page, where just one text fits. Excel saves
 * a CSV in the computer's own encoding, and does not say which that is.
 */
export function withCellsMended(page: Page, table: Table): Table {
  if (!table.columns.some(({ cells }) => cells.some((cell) => cell.includes(LOST)))) return table;
  const texts = new Map<string, Set<string>>();
  for (const node of page.nodes) {
    for (const text of [
      textLength(node) <= LONGEST ? textOf(page, node) : '',
      ...node.attributes.map(({ value }) => value),
    ]) {
      texts.set(asciiOf(text), (texts.get(asciiOf(text)) ?? new Set<string>()).add(text));
    }
  }
  function mended(cell: string): string {
    const fitting = cell.includes(LOST) && asciiOf(cell).length >= LEAST_LEFT ? texts.get(asciiOf(cell)) : undefined;
    const [only, other] = fitting ?? [];
    return only !== undefined && other === undefined ? only : cell;
  }
  return { ...table, columns: table.columns.map(({ name, cells }) => ({ name, cells: cells.map(mended) })) };
}

/** Says so when characters are still lost. */
export function lostNotes({ columns }: Table): string[] {
  const isDamaged = columns.some(({ name, cells }) => [name, ...cells].some((text) => text.includes(LOST)));
  return isDamaged
    ? ['The file is not in UTF-8, and some of its characters are lost. Save it as “CSV UTF-8” or .xlsx.']
    : [];
}
