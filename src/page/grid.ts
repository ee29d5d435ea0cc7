import { perNode } from './derived.ts';
import { attributeOf, type PageNode } from './page.ts';

/** The cells of one table section, placed as a browser draws them. */
interface Grid {
  /** For each row, the cell that covers each column. It may be a cell of a row above. */
  readonly rows: Map<PageNode, (PageNode | undefined)[]>;
  /** Some rows are divided otherwise than others, so a cell's place in its row is not its column. */
  readonly isUneven: boolean;
}

const MOST_COLUMNS = 200;

export const isCell = (node: PageNode): boolean => node.tag === 'td' || node.tag === 'th';

export const spanOf = (cell: PageNode, name: 'colspan' | 'rowspan'): number =>
  Math.max(1, Number.parseInt(attributeOf(cell, name) ?? '1', 10) || 1);

const isSpanning = ({ attributes }: PageNode): boolean =>
  attributes.some(({ name, value }) => (name === 'colspan' || name === 'rowspan') && Number(value) > 1);

/** In a row with header cells among the others, a `td`'s position is not its column. */
const isHeaded = (cells: PageNode[]): boolean => ['th', 'td'].every((tag) => cells.some((cell) => cell.tag === tag));

const gridOf = perNode((section: PageNode): Grid | undefined => {
  if (!section.children.some(({ children }) => children.some(isSpanning) || isHeaded(children))) return undefined;
  const rows: Grid['rows'] = new Map();
  const outlines = new Set<string>();
  const hanging: { cell: PageNode; until: number }[] = [];
  for (const [at, row] of section.children.filter(({ tag }) => tag === 'tr').entries()) {
    const starts = hanging.map(({ cell, until }) => (until > at ? cell : undefined));
    const cells = row.children.filter(isCell);
    let [column, outline] = [0, ''];
    for (const cell of cells) {
      while ((hanging[column]?.until ?? 0) > at) column++;
      if (column >= MOST_COLUMNS) break;
      outline += `${cell.tag}${column},`;
      const end = Math.min(MOST_COLUMNS, column + spanOf(cell, 'colspan'));
      for (; column < end; column++) {
        starts[column] = cell;
        hanging[column] = { cell, until: at + spanOf(cell, 'rowspan') };
      }
    }
    rows.set(row, starts);
    if (cells.some(({ tag }) => tag === 'td') && outline !== 'td0,') outlines.add(outline);
  }
  const longest = [...outlines].reduce((a, b) => (b.length > a.length ? b : a), '');
  const isWide = section.children.some(
    ({ children }) => children.length > 1 && children.some((cell) => spanOf(cell, 'colspan') > 1),
  );
  return { rows, isUneven: isWide || [...outlines].some((outline) => !longest.startsWith(outline)) };
});

const startsOf = (row: PageNode | null) =>
  row?.tag === 'tr' && row.parent ? gridOf(row.parent)?.rows.get(row) : undefined;

/** A row's cells by column, when spans make those differ from row to row. */
export function unevenCells(row: PageNode): (PageNode | undefined)[] | undefined {
  return row.tag === 'tr' && row.parent && gridOf(row.parent)?.isUneven ? startsOf(row) : undefined;
}

/** A row's cells by column. */
export const cellsByColumn = perNode((row): (PageNode | undefined)[] => startsOf(row) ?? row.children.filter(isCell));

/** From 0: the column that a cell starts in. */
export const columnOf = (cell: PageNode): number => cellsByColumn(cell.parent as PageNode).indexOf(cell);

/** How many cells of rows above reach down into a row. */
export const cellsFromAbove = (row: PageNode): number =>
  new Set(startsOf(row)?.filter((cell) => cell && cell.parent !== row)).size;
