import { mean } from '../../common/collections.ts';
import type { Page } from '../../page/page.ts';
import type { Row } from '../../page/rows.ts';
import type { Label } from '../../wrapper/index.ts';
import type { Place } from '../occurrences.ts';
import { columnNames } from './column-names.ts';
import type { FoundList } from './find-lists.ts';
import type { SuggestedColumn } from './suggestion.ts';
import { LABELLED_VALUES, labelAt } from './suggestion.ts';
import { seriesFrom } from './text-columns.ts';

const LABELLED_ROWS = 2;

export const isFilledIn = ({ cells }: SuggestedColumn, row: Row): boolean => cells.some((cell) => cell.row === row);

const isExample = (column: SuggestedColumn, row: Row): boolean =>
  column.examples?.includes(row) ?? isFilledIn(column, row);

/** A few records that show every column: those with the usual columns first, so that no odd one is the example. */
export function rowsToLabel({ sample, columns }: FoundList): Row[] {
  const usualness = (row: Row): number =>
    mean(columns, (column) => (isFilledIn(column, row) ? column.cells.length / sample.length - 0.5 : 0));
  const rows = sample.toSorted((a, b) => usualness(b) - usualness(a));
  const chosen = rows.slice(0, LABELLED_ROWS);
  for (const column of columns)
    if (!chosen.some((row) => isExample(column, row))) chosen.push(rows.find((row) => isExample(column, row)) as Row);
  return [...new Set([...chosen, ...columns.flatMap(({ cells, odd }) => (odd ? [cells[0].row, odd] : []))])];
}

/** The clicks that would label each column in some of a list's records. */
export function listLabels(page: Page, { columns, header }: FoundList, rows: Row[]): Label[] {
  const names = columnNames(page, columns, header);
  return columns.flatMap(({ cells, many, examples = rows }, at) =>
    rows.flatMap((row, record) => {
      const places = cells
        .filter((cell) => cell.row === row && examples.includes(row))
        .flatMap((cell): Place[] => (many ? seriesFrom(page, cell).map((node) => ({ node })) : [cell]))
        .slice(0, LABELLED_VALUES);
      return places.map((place) => ({ ...labelAt(page, names[at] as string, place), record, ...(many && { many }) }));
    }),
  );
}
