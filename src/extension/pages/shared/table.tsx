import type { ComponentChildren } from 'preact';
import { isChildList, type Row } from '../../../export/index.ts';
import { count } from '../../../text/phrases.ts';
import { shownValue } from '../../ui/index.ts';

const ROWS_DRAWN = 50;

const shownCell = (cell: Row[string] | undefined): string =>
  isChildList(cell) && cell.length ? count(cell.length, 'record') : shownValue(cell);

interface TableProps {
  label: string;
  columns: string[];
  rows: Row[];
  class?: string;
  /** How many rows are drawn. The rest are counted. */
  most?: number;
  /** Draws a cell, in place of its plain text. */
  cellOf?(row: Row, column: string): ComponentChildren;
}

const plainCell = (row: Row, column: string): ComponentChildren =>
  shownCell(row[column]) || <span class="muted">–</span>;

export function Table({ label, columns, rows, class: kind = '', most = ROWS_DRAWN, cellOf = plainCell }: TableProps) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class={`table ${kind}`.trim()} aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, most).map((row, at) => (
            <tr key={at}>
              {columns.map((column) => (
                <td key={column} dir="auto" title={shownCell(row[column])}>
                  {cellOf(row, column)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > most && <p class="muted">and {rows.length - most} more</p>}
    </section>
  );
}
