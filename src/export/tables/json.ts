import type { TableFormat } from './format.ts';

export const json: TableFormat = {
  title: 'JSON',
  mediaType: 'application/json',
  open(columns) {
    let count = 0;
    return {
      add: (rows) => rows.map((row) => `${count++ ? ',' : '['}\n  ${JSON.stringify(row, columns)}`).join(''),
      end: async () => (count ? '\n]\n' : '[]\n'),
    };
  },
};

export const jsonl: TableFormat = {
  title: 'JSON Lines',
  mediaType: 'application/jsonl',
  open: (columns) => ({
    add: (rows) => rows.map((row) => `${JSON.stringify(row, columns)}\n`).join(''),
    end: async () => '',
  }),
};
