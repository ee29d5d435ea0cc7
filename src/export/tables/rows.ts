import type { Extraction, Wrapper } from '../../wrapper/index.ts';
import { columnsOf, type TableOptions } from './columns.ts';
import {
  type Cell,
  cellOf,
  type Detail,
  deliveredRecords,
  detailOf,
  type Fields,
  isNotable,
  type Reading,
} from './reading.ts';

/** Cells by column name. */
export type Row = Record<string, Cell>;

/** A row's status is the first of these that applies to any of its values. */
const WORST_FIRST = ['detail failed', 'uncertain', 'missing', 'repaired'];

function statusesOf({ slots }: Wrapper, extraction: Extraction, record: Fields): string[] {
  const notable = slots.flatMap((slot) => {
    const field = record[slot.name];
    return field && isNotable(slot, field, extraction) ? [field.status] : [];
  });
  return [...notable, extraction.list?.status ?? 'ok'];
}

function readDetail(wrapper: Wrapper, detail: Detail | undefined): { cells: Cell[]; statuses: string[] } {
  const cells = wrapper.slots.map(() => null);
  if (!detail) return { cells, statuses: [] };
  if ('error' in detail || detail.page === 'other') return { cells, statuses: ['detail failed'] };
  const records = deliveredRecords(detail);
  const column = (name: string): Cell =>
    wrapper.list ? records.flatMap((record) => cellOf(record[name]) ?? []) : cellOf(records[0]?.[name]);
  return {
    cells: wrapper.slots.map(({ name }) => column(name)),
    statuses: [detail.list?.status ?? 'ok', ...records.flatMap((record) => statusesOf(wrapper, detail, record))],
  };
}

/** One row for each record, in page order. Only values that are `ok` or `repaired` appear. */
export function rowsOf(wrapper: Wrapper, reading: Reading, options?: TableOptions): Row[] {
  const columns = columnsOf(wrapper, options);
  return deliveredRecords(reading.extraction).map((record) => {
    const detail = wrapper.detail && readDetail(wrapper.detail.wrapper, detailOf(wrapper, reading, record));
    const statuses = [...statusesOf(wrapper, reading.extraction, record), ...(detail?.statuses ?? [])];
    const cells = [
      ...wrapper.slots.map(({ name }) => cellOf(record[name])),
      ...(detail?.cells ?? []),
      reading.source,
      WORST_FIRST.find((status) => statuses.includes(status)) ?? 'ok',
    ];
    return Object.fromEntries(columns.map((column, at) => [column, cells[at] ?? null]));
  });
}
