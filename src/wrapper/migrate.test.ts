import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { extract, parseDocument, readWrapper, rowsOf, writeWrapper } from '../index.ts';

// Version 0.1.0 wrote these wrappers, and read these rows with them.
const read = (file) => readFileSync(new URL(`fixtures/released/${file}`, import.meta.url), 'utf8');

test.each(JSON.parse(read('rows.json')))(
  '$wrapper of format 1 gives its rows on $page',
  async ({ wrapper: file, page, rows }) => {
    const wrapper = readWrapper(read(file));
    const extraction = extract(wrapper, await parseDocument(read(page), { url: 'http://127.0.0.1:4780/products' }));
    // Detail pages were not followed.
    const given = rowsOf({ ...wrapper, detail: undefined }, { source: page, extraction }, { provenance: false });
    expect(given).toEqual(rows);
    expect(readWrapper(writeWrapper(wrapper))).toEqual(wrapper);
  },
);
