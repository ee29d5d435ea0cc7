import { childWrapper, type Extraction, isDelivered, recordFinder, type Wrapper } from '../../wrapper/index.ts';
import { columnNames, type TableOptions } from './columns.ts';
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

/** Cells by column name. A child list is an array of rows, or null when it is withheld. */
export interface Row {
  [column: string]: Cell | Row[];
}

/** What a record gives a row: a cell for each slot, the rows of each child list, and whatever is not ok. */
interface Content {
  cells: Cell[];
  lists: (Row[] | null)[];
  statuses: string[];
}

/** A row's status is the first of these that applies to any of its values. */
const WORST_FIRST = ['detail failed', 'uncertain', 'missing', 'repaired'];

function statusesOf({ slots }: Wrapper, extraction: Extraction, record: Fields): string[] {
  return slots.flatMap((slot) => {
    const field = record[slot.name];
    return field && isNotable(slot, field, extraction) ? [field.status] : [];
  });
}

/** Returns the function that gives one child list's part of each parent's row. */
function childReader(wrapper: Wrapper, extraction: Extraction, name: string) {
  const [child, list] = [childWrapper(wrapper, name), extraction.children?.[name]];
  const parentOf = recordFinder(extraction);
  const doubtful = new Set(
    list?.skipped?.flatMap(({ status, path }) => (status === 'uncertain' ? parentOf(path) : [])),
  );
  return (parent: Fields, at: number): { rows: Row[] | null; statuses: string[] } => {
    const { status = 'missing', records = [] } = parent[name] ?? {};
    if (!isDelivered({ status })) return { rows: null, statuses: [status] };
    const own = records.flatMap((record) => statusesOf(child, { ...extraction, list }, record));
    return {
      rows: records.map((record) => Object.fromEntries(child.slots.map(({ name }) => [name, cellOf(record[name])]))),
      statuses: [records.length ? status : 'ok', doubtful.has(at) ? 'uncertain' : 'ok', ...own],
    };
  };
}

function contentsOf(wrapper: Wrapper, extraction: Extraction): Content[] {
  const readers = wrapper.children?.map(({ name }) => childReader(wrapper, extraction, name)) ?? [];
  return deliveredRecords(extraction).map((record, at) => {
    const children = readers.map((read) => read(record, at));
    return {
      cells: wrapper.slots.map(({ name }) => cellOf(record[name])),
      lists: children.map(({ rows }) => rows),
      statuses: [
        extraction.list?.status ?? 'ok',
        ...statusesOf(wrapper, extraction, record),
        ...children.flatMap(({ statuses }) => statuses),
      ],
    };
  });
}

/** A detail page that is itself a list gives each slot's values together, and each child list's records. */
function detailContent(wrapper: Wrapper | undefined, detail: Detail | undefined): Content {
  const empty: Content = { cells: [], lists: [], statuses: [] };
  if (!wrapper || !detail) return empty;
  if ('error' in detail || detail.page === 'other') return { ...empty, statuses: ['detail failed'] };
  const contents = contentsOf(wrapper, detail);
  if (!detail.list) return contents[0] ?? empty;
  return {
    cells: wrapper.slots.map((_, at) => contents.flatMap(({ cells }) => cells[at] ?? [])),
    lists: wrapper.children?.map((_, at) => contents.flatMap(({ lists }) => lists[at] ?? [])) ?? [],
    statuses: [detail.list.status, ...contents.flatMap(({ statuses }) => statuses)],
  };
}

/** One row for each record, in page order, with its child lists nested. Only values that are `ok` or `repaired` appear. */
export function rowsOf(wrapper: Wrapper, reading: Reading, { provenance = true }: TableOptions = {}): Row[] {
  const names = columnNames(wrapper);
  const [ownLists, detailLists] = [names.ownLists, names.detailLists].map((lists) => lists.map(({ name }) => name));
  const named = (columns: string[] = [], cells: Row[string][]) => columns.map((name, at) => [name, cells[at] ?? null]);
  return contentsOf(wrapper, reading.extraction).map((own, at) => {
    const record = reading.extraction.records[at] as Fields;
    const detail = detailContent(wrapper.detail?.wrapper, detailOf(wrapper, reading, record));
    const status = WORST_FIRST.find((each) => own.statuses.includes(each) || detail.statuses.includes(each)) ?? 'ok';
    return Object.fromEntries([
      ...named(names.own, own.cells),
      ...named(ownLists, own.lists),
      ...named(names.detail, detail.cells),
      ...named(detailLists, detail.lists),
      ...named(provenance ? names.provenance : [], [reading.source, status]),
    ]);
  });
}
