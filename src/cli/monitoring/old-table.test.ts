import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awkwardText, damaged, seeded, unlessRefused } from '../../common/fixtures/fuzz.ts';
import { compareRows } from '../../export/changes/compare.ts';
import { tableFile } from '../../export/index.ts';
import { useFiles } from '../fixtures/files.ts';
import { readOldTable } from './old-table.ts';

const fileOf = useFiles();

const WRAPPER = { list: {}, slots: ['name', 'note', 'price'].map((name) => ({ name })) };
const COLUMNS = ['name', 'note', 'price', 'source', 'status'];
const FORMAT = fc.constantFrom('csv', 'json', 'jsonl', 'xlsx');
const ROWS = fc
  .array(
    fc.record({
      note: fc.oneof(awkwardText, fc.constant(null), fc.array(awkwardText, { maxLength: 2 })),
      price: fc.oneof(fc.double({ min: -1e22, max: 1e22, noNaN: true }), fc.integer(), fc.constant(null)),
    }),
    { minLength: 1, maxLength: 4 },
  )
  .map((rows) => rows.map((row, at) => ({ name: `Part ${at}`, ...row, source: 'list', status: 'ok' })));

const bytesOf = async (format, rows) => Buffer.from(await (await tableFile(format, COLUMNS, rows)).arrayBuffer());

async function changesSince(bytes, now) {
  const { rows } = await readOldTable(fileOf(bytes));
  return compareRows(WRAPPER, rows, now, { key: ['name'], isComplete: true }).rows;
}

test('against a table that Limpet wrote, in any format, the one row that changed is all that differs', () =>
  fc.assert(
    fc.asyncProperty(ROWS, FORMAT, async (rows, format) => {
      const now = rows.with(0, { ...rows[0], note: 'Changed' });
      expect(await changesSince(await bytesOf(format, rows), now)).toMatchObject([
        { change: 'changed', name: 'Part 0', changed: ['note'] },
      ]);
    }),
    seeded(150),
  ));

test('a damaged table is compared or refused', async () => {
  const rows = [
    { name: 'Rope', note: ['a', 'b "c"'], price: 1.5, source: 'list', status: 'ok' },
    { name: 'Oar', note: null, price: 2, source: 'list', status: 'ok' },
  ];
  for (const format of ['csv', 'json', 'jsonl']) {
    let compared = 0;
    const property = fc.asyncProperty(damaged(await bytesOf(format, rows)), async (bytes) => {
      compared += Number(Boolean(await unlessRefused(() => changesSince(bytes, rows))));
    });
    await fc.assert(property, seeded(100));
    expect(compared, format).toBeGreaterThan(0);
  }
});

test('JSON of any shape is compared or refused', () => {
  const row = fc.dictionary(fc.constantFrom(...COLUMNS, 'change', 'read_at'), fc.jsonValue({ maxDepth: 2 }));
  return fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(row, row, fc.jsonValue({ maxDepth: 1 }))), async (rows) => {
      const now = [{ name: 'Rope', note: 'Hemp', price: 1, source: 'list', status: 'ok' }];
      await unlessRefused(() => changesSince(JSON.stringify(rows), now));
    }),
    seeded(200),
  );
});
