import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { columnsOf, copyableTable, reviewOf, rowsOf, TABLE_FORMATS, tableFile } from './index.ts';

const field = (status, value = null, more = {}) => ({ status, value, raw: null, path: null, candidates: [], ...more });
const ok = (value) => field('ok', value);
const slots = (...names) => names.map((name) => ({ name }));
const health = (status) => ({ status, candidates: [] });
const listOf = (records, columns = {}, status = 'ok') => ({
  page: 'expected',
  records,
  list: { ...health(status), paths: [], slots: columns },
});

describe('rows', () => {
  const wrapper = { slots: slots('title', 'price') };
  const candidates = [{ raw: ' €5\n', confidence: 0.5, xpath: './b' }];
  const extraction = listOf(
    [
      { title: ok('A'), price: field('missing') },
      { title: field('repaired', 'B'), price: ok(2) },
      { title: field('repaired', 'C'), price: field('uncertain', '€5', { candidates }) },
    ],
    { title: health('repaired'), price: health('ok') },
  );
  const reading = { source: 'a.html', extraction };

  test('carry their source and worst status, and no uncertain value', () => {
    expect(rowsOf(wrapper, reading)).toEqual([
      { title: 'A', price: null, source: 'a.html', status: 'ok' },
      { title: 'B', price: 2, source: 'a.html', status: 'repaired' },
      { title: 'C', price: null, source: 'a.html', status: 'uncertain' },
    ]);
    expect(rowsOf(wrapper, reading, { provenance: false })[1]).toEqual({ title: 'B', price: 2 });
  });

  test('the review lists what was repaired or withheld', () => {
    expect(reviewOf(wrapper, reading)).toMatchObject([
      { source: 'a.html', record: 2, slot: 'title', status: 'repaired', value: 'B' },
      { record: 3, slot: 'title' },
      { record: 3, slot: 'price', status: 'uncertain', value: null, candidates: ['“€5” (50%) at ./b'] },
    ]);
  });

  test.each([
    { ...extraction, page: 'other' },
    { ...extraction, list: { ...extraction.list, status: 'uncertain' } },
  ])('a page or list that was not recognised gives a review entry and no rows', (extraction) => {
    expect(rowsOf(wrapper, { source: 'a', extraction })).toEqual([]);
    expect(reviewOf(wrapper, { source: 'a', extraction })).toHaveLength(1);
  });

  test('a detail page adds columns, and one that fails flags its row', () => {
    const wrapper = { slots: slots('status', 'link'), detail: { slot: 'link', wrapper: { slots: slots('link') } } };
    const extraction = listOf(['/a', '/b', '/c'].map((link) => ({ status: ok('new'), link: ok(link) })));
    const details = { '/a': { page: 'expected', records: [{ link: ok('x') }] }, '/b': { error: 'HTTP 500' } };
    const reading = { source: 's', extraction, details };
    expect(columnsOf(wrapper)).toEqual(['status', 'link', 'detail_link', 'source', 'limpet_status']);
    expect(rowsOf(wrapper, reading).map((row) => [row.link, row.detail_link, row.limpet_status])).toEqual([
      ['/a', 'x', 'ok'],
      ['/b', null, 'detail failed'],
      ['/c', null, 'detail failed'],
    ]);
    expect(reviewOf(wrapper, reading)[0]).toMatchObject({ record: 2, cause: '/b: HTTP 500' });
  });
});

describe('files', () => {
  const values = ['Crème 日本', '=1+1', '+1', '-a', '@b', '-5.5', -5, 'a;=1', 'say "hi", twice', ['x', 'y']];
  const columns = ['=name', 'none'];
  const rows = values.map((value) => ({ '=name': value, none: null }));
  const bytesOf = async (format, rows) => Buffer.from(await (await tableFile(format, columns, rows)).arrayBuffer());

  test('CSV opens in Excel, and holds no formula', async () => {
    const text = (await bytesOf('csv', rows)).toString();
    expect(text).toMatch(/^\uFEFF'=name,none\r\nCrème 日本,\r\n/);
    expect(text).toContain('"a;=1"');
    const cells = parse(text, { bom: true, from_line: 3 }).map(([cell]) => cell);
    expect(cells).toEqual(["'=1+1", '+1', "'-a", "'@b", '-5.5', '-5', 'a;=1', 'say "hi", twice', 'x; y']);
    expect(copyableTable(columns, rows.slice(1, 2))).toBe("'=name\tnone\n'=1+1\t\n");
  });

  test.each([
    ...['+3.2%', '-', '-0,5 %', '-$5.50', '-.5'].map((text) => [text, '']),
    ...['+1+1', '-2*A1', '+1-555-0100', '+15550100123', '-1+cmd|a', '- a', '=5'].map((text) => [text, "'"]),
  ])('the formula guard gives %s the prefix "%s"', (text, prefix) => {
    expect(copyableTable(['a'], [{ a: text }])).toBe(`a\n${prefix}${text}\n`);
  });

  test('XLSX holds text and numbers, and no formula', async () => {
    const files = unzipSync(await bytesOf('xlsx', rows));
    const sheet = strFromU8(files['xl/worksheets/sheet1.xml']);
    expect(sheet).toContain('<v>-5</v>');
    expect(sheet).not.toContain('<f>');
    expect(strFromU8(files['xl/sharedStrings.xml'])).toMatch(/Crème 日本.*>=1\+1</);
    await expect(bytesOf('xlsx', [{ '=name': 'x'.repeat(40_000) }])).rejects.toThrow(/Row 1 .* 32767/);
  });

  test('XLSX keeps text that looks like one of its escapes', async () => {
    const files = unzipSync(await bytesOf('xlsx', [{ '=name': 'photo_x1200_b' }]));
    expect(strFromU8(files['xl/sharedStrings.xml'])).toContain('photo_x005F_x1200_b');
  });

  test('an unknown format is refused with the known ones', async () => {
    await expect(bytesOf('xls', rows)).rejects.toThrow('There is no format "xls". Use csv, xlsx, json, jsonl.');
  });

  test('JSON keeps values as they are', async () => {
    expect(JSON.parse(await bytesOf('json', rows))).toEqual(rows);
    expect(JSON.parse(await bytesOf('json', []))).toEqual([]);
    expect((await bytesOf('jsonl', rows)).toString().trim().split('\n').map(JSON.parse)).toEqual(rows);
  });

  test.each(['csv', 'json', 'jsonl'])('%s is the same when it is streamed', async (format) => {
    const writer = TABLE_FORMATS[format].open(columns);
    const chunks = [writer.add([]), writer.add(rows.slice(0, 3)), writer.add(rows.slice(3)), await writer.end()];
    expect(chunks[1]).toContain('Crème');
    expect(chunks.join('')).toBe((await bytesOf(format, rows)).toString());
  });
});
