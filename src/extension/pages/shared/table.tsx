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
}

export function Table({ label, columns, rows }: TableProps) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="table" aria-label={label} tabIndex={0}>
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
          {rows.slice(0, ROWS_DRAWN).map((row, at) => (
            <tr key={at}>
              {columns.map((column) => (
                <td key={column} dir="auto" title={shownCell(row[column])}>
                  {shownCell(row[column]) || <span class="muted">–</span>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > ROWS_DRAWN && <p class="muted">and {rows.length - ROWS_DRAWN} more</p>}
    </section>
  );
}
