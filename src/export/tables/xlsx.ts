import { InputError } from '../../common/errors.ts';
import type { Value } from '../../wrapper/index.ts';
import { flatLines, type TableFormat } from './format.ts';

/** Excel's own limits. Past them it calls the file damaged. */
const MOST = { rows: 1_048_575, characters: 32_767 };

/** Excel reads `_x0041_` as the character of that code, unless its first underscore is itself so written. */
const asWritten = (cell: Value | null): Value | null =>
  typeof cell === 'string' ? cell.replace(/_(?=x[0-9a-fA-F]{4}_)/g, '_x005F_') : cell;

export const xlsx: TableFormat = {
  title: 'Excel',
  mediaType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  open(columns) {
    const lines: (Value | null)[][] = [];
    return {
      add(rows) {
        for (const line of flatLines(columns, rows)) lines.push(line.map(asWritten));
        return '';
      },
      async end() {
        if (lines.length > MOST.rows) throw new InputError(`Excel holds ${MOST.rows} rows at most. Use CSV or JSON.`);
        const long = lines.findIndex((line) => line.some((cell) => String(cell).length > MOST.characters));
        if (long >= 0) {
          throw new InputError(
            `Row ${long + 1} has a value over Excel’s ${MOST.characters} characters. Use CSV or JSON.`,
          );
        }
        const { default: writeXlsxFile } = await import('write-excel-file/universal');
        const header = columns.map((value) => ({ value, fontWeight: 'bold' as const }));
        const sheet = { stickyRowsCount: 1, columns: columns.map(() => ({ width: 24 })) };
        return new Uint8Array(await (await writeXlsxFile([header, ...lines], sheet).toBlob()).arrayBuffer());
      },
    };
  },
};
