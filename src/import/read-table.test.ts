import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/universal';
import { seeded, unlessRefused } from '../common/fixtures/fuzz.ts';
import { LIMITS } from '../wrapper/index.ts';
import { readTable } from './read-table.ts';

const SHEET = 'xl/worksheets/sheet1.xml';
const cells = [
  ['name', 'price', 'added'],
  ['Café', 0.1 + 0.2, { value: new Date('2026-03-04'), format: 'dd/mm/yyyy' }],
  ['007', null, 'soon'],
];
const workbook = new Uint8Array(await (await writeXlsxFile(cells).toBlob()).arrayBuffer());
const files = unzipSync(workbook);
const edited = (edit) => zipSync({ ...files, [SHEET]: strToU8(edit(strFromU8(files[SHEET]))) }, { level: 1 });

test('a workbook gives the cells that its CSV would', async () => {
  expect(await readTable(workbook)).toEqual(
    await readTable(strToU8('name,price,added\nCafé,0.3,2026-03-04\n007,,soon')),
  );
});

test.each([
  ['cells', 'limit of 10000000 cells', () => edited((xml) => xml.replace('r="C3"', 'r="XFD1048576"'))],
  ['bytes', '50 MB', () => edited((xml) => xml + ' '.repeat(LIMITS.documentBytes))],
  ['other files', 'no Excel workbook', () => zipSync({ 'a.txt': strToU8('a') })],
  ['the old format', 'Save it as .xlsx', () => Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0)],
])('a workbook is refused for its %s', async (_, message, bytes) => {
  await expect(readTable(bytes())).rejects.toThrow(message);
});

test('a damaged workbook gives texts or is refused', async () => {
  const file = fc
    .tuple(fc.nat(), fc.nat(255), fc.boolean())
    .map(([at, byte, isInSheet]) =>
      isInSheet
        ? edited((xml) => xml.slice(0, at % xml.length) + String.fromCharCode(byte) + xml.slice((at % xml.length) + 1))
        : workbook.with(at % workbook.length, byte),
    );
  const property = fc.asyncProperty(file, async (bytes) => {
    for (const cell of (await unlessRefused(() => readTable(bytes)))?.flat() ?? []) expect(cell).toBeTypeOf('string');
  });
  await fc.assert(property, seeded(200));
});
