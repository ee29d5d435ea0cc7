import { commonest, groupBy, mean } from '../../common/collections.ts';
import { isCell } from '../../page/grid.ts';
import { firstAfter, nodesByTag } from '../../page/lookups.ts';
import { ancestorsOf, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import type { Row } from '../../page/rows.ts';
import { isMost } from './suggestion.ts';

const SAMPLE_ROWS = 8;

const tableOf = (row: PageNode): PageNode | undefined => ancestorsOf(row).find(({ tag }) => tag === 'table');

/** The rows without those of a table that has other columns than most of them have. */
export function withoutOtherTables(rows: Row[]): Row[] {
  if (rows[0]?.[0].tag !== 'tr') return rows;
  const widthOf = ([row]: Row): number => row.children.length;
  const usual = widthOf(commonest(rows, widthOf)[0] as Row);
  const tables = [...groupBy(rows, ([row]) => row.parent).values()];
  return tables
    .filter((own) => own.some((row) => widthOf(row) === usual))
    .flat()
    .sort(([a], [b]) => a.id - b.id);
}

/**
 * The row that heads a table's records, which may be the first of them. It has header cells or, whatever its markup,
 * words over every column of figures.
 */
export function headerRowOf(page: Page, rows: Row[]): PageNode | undefined {
  const [[first], ...others] = rows.slice(0, SAMPLE_ROWS) as [Row, ...Row[]];
  if (first.tag !== 'tr') return undefined;
  const body = others.map(([row]) => row.children.filter(isCell));
  const hasDigit = (cell: PageNode | undefined): boolean => cell !== undefined && /\d/.test(textOf(page, cell));
  const isHeader = (row: PageNode | undefined): boolean => {
    const cells = row && tableOf(row) === tableOf(first) ? row.children.filter(isCell) : [];
    if (!isMost(body, ({ length }) => length === cells.length) || !isMost(cells, (cell) => textLength(cell) > 0))
      return false;
    const overFigures = cells.filter((_, at) => mean(body, (own) => hasDigit(own[at])) === 1);
    return (
      cells.every(({ tag }) => tag === 'th') || (body.length > 2 && overFigures.length > 0 && !cells.some(hasDigit))
    );
  };
  const all = nodesByTag(page, 'tr');
  return [all[firstAfter(all, first.id) - 2], first].find(isHeader);
}
