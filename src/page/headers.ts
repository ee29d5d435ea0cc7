import { fold } from '../text/words.ts';
import { perNode } from './derived.ts';
import { cellsByColumn, columnOf, isCell } from './grid.ts';
import { innermost } from './leaves.ts';
import { ancestorsOf, attributeOf, type Page, type PageNode, textLength, textOf } from './page.ts';
import { Trait } from './traits.ts';

const SORT_MARK = / ?[▲▼△▽↑↓⇅]$/;
const MOST_HEADER_ROWS = 3;
/** How far above a value its cell may be. */
const CELL_REACH = 4;

/** A table's header rows. All but the last name groups of columns. */
const headerRowsOf = perNode((table: PageNode): PageNode[] => {
  const section = table.children.find(({ tag }) => tag === 'thead' || tag === 'tbody') ?? table;
  const rows = section.children.slice(0, MOST_HEADER_ROWS).filter(({ tag }) => tag === 'tr');
  const isBold = (cell: PageNode): boolean => Boolean(innermost(cell).traits & Trait.bold);
  const isHeader = (row: PageNode): boolean => section.tag === 'thead' || row.children.filter(isCell).every(isBold);
  const hasGroups = (row: PageNode): boolean => new Set(cellsByColumn(row)).size < cellsByColumn(row).length;
  const end = rows.findIndex((row, at) => !isHeader(row) || (at > 0 && !hasGroups(rows[at - 1] as PageNode)));
  return end < 0 ? rows : rows.slice(0, end);
});

const roleOf = (node: PageNode): string => attributeOf(node, 'role') ?? '';
const CELL_ROLE = /^(cell|gridcell|rowheader)$/;

interface Place {
  readonly rows: PageNode[];
  readonly column: number;
}

/** In a table that only its roles declare. */
function placeInGrid(cell: PageNode, row: PageNode): Place | undefined {
  let header = ancestorsOf(row).find((node) => /^(table|grid)$/.test(roleOf(node)));
  while (header && roleOf(header) !== 'row') header = header.children.find(textLength);
  const fits =
    header?.children.length === row.children.length && header.children.some((each) => roleOf(each) === 'columnheader');
  return header && fits ? { rows: [header], column: cell.index } : undefined;
}

const cellsOf = (row: PageNode): (PageNode | undefined)[] => (row.tag === 'tr' ? cellsByColumn(row) : row.children);

/** The header rows above the cell that holds a node, when they have its row's columns, and its column. */
function placeInTable(node: PageNode): Place | undefined {
  let cell: PageNode | null = node;
  for (let up = 0; cell && !isCell(cell) && !CELL_ROLE.test(roleOf(cell)); up++)
    cell = up < CELL_REACH ? cell.parent : null;
  const row = cell?.parent;
  if (cell && row && !isCell(cell)) return placeInGrid(cell, row);
  const table = row?.parent?.tag === 'table' ? row.parent : row?.parent?.parent;
  const rows = table ? headerRowsOf(table) : [];
  const last = rows.at(-1);
  if (!cell || !row || !last || rows.includes(row)) return undefined;
  const headers = cellsByColumn(last);
  const fits = headers.length === cellsByColumn(row).length && headers[0] !== headers.at(-1);
  return fits || (headers.length === 1 && row.children.length === 1) ? { rows, column: columnOf(cell) } : undefined;
}

const headersAt = (rows: PageNode[], column: number): PageNode[] =>
  [...new Set(rows.map((row) => cellsOf(row)[column]))].filter((cell) => cell !== undefined);

/** The header cell above the cell that holds a node, in a table that has a header row. */
export function columnHeader(node: PageNode): PageNode | undefined {
  const place = placeInTable(node);
  return place && headersAt(place.rows, place.column).at(-1);
}

/** A title across the whole table is no part of a column's name. */
const nameAt = (page: Page, rows: PageNode[], column: number): string =>
  headersAt(rows, column)
    .filter((cell) => textLength(cell) && (cell.parent === rows.at(-1) || cell.parent?.children.length !== 1))
    .map((cell) => textOf(page, cell).replace(SORT_MARK, ''))
    .join(' ');

/** What a node's column is called: its header, after those of the groups that it is in. */
export function columnName(page: Page, node: PageNode): string | undefined {
  const place = placeInTable(node);
  return place && nameAt(page, place.rows, place.column);
}

/** Whether some column of the table that holds a node has this name. */
export function hasColumnNamed(page: Page, node: PageNode, name: string): boolean {
  const { rows = [] } = placeInTable(node) ?? {};
  const last = rows.at(-1);
  return Boolean(last && cellsOf(last).some((_, column) => fold(nameAt(page, rows, column)) === fold(name)));
}
