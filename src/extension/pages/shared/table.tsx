import type { Row } from '../../../export/index.ts';

const ROWS_DRAWN = 50;

interface TableProps {
  label: string;
  columns: string[];
  rows: Row[];
}

export function Table({ label, columns, rows }: TableProps) {
  const textOf = (row: Row, column: string): string => [row[column] ?? []].flat().join('; ').slice(0, 300);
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
                <td key={column} dir="auto" title={textOf(row, column)}>
                  {textOf(row, column) || <span class="muted">–</span>}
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
