import type { TableFormat } from './format.ts';
import { keysOf } from './nesting.ts';
import type { Row } from './rows.ts';

/** Written key by key, since an object would put a column named `2024` before the others. */
function print(columns: string[], row: Row): string {
  const pairs = keysOf(columns, row).map((key) => `${JSON.stringify(key)}:${JSON.stringify(row[key] ?? null)}`);
  return `{${pairs.join()}}`;
}

export const json: TableFormat = {
  title: 'JSON',
  mediaType: 'application/json',
  open(columns) {
    let count = 0;
    return {
      add: (rows) => rows.map((row) => `${count++ ? ',' : '['}\n  ${print(columns, row)}`).join(''),
      end: async () => (count ? '\n]\n' : '[]\n'),
    };
  },
};

export const jsonl: TableFormat = {
  title: 'JSON Lines',
  mediaType: 'application/jsonl',
  open: (columns) => ({
    add: (rows) => rows.map((row) => `${print(columns, row)}\n`).join(''),
    end: async () => '',
  }),
};
