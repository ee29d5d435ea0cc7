import { deliveredRecords, type Fields } from '../export/tables/reading.ts';
import { type Extraction, type Field, recordFinder, type Wrapper } from '../wrapper/index.ts';

/** What a field holds, whether or not it is given. */
export const valuesOf = (field: Field | undefined): unknown =>
  field?.value ?? field?.candidates[0]?.raw ?? field?.raw ?? null;

/** A record's own text. What stands once on the page, such as "Page 2 of 9", does not make it another record. */
function keyOf({ slots, list, children = [] }: Wrapper, record: Fields): string {
  const own = slots.filter(({ scope }) => !list || scope !== 'page');
  const lists = children.map((child) =>
    record[child.name]?.records?.map((each) => child.slots.map(({ name }) => valuesOf(each[name]))),
  );
  return JSON.stringify([...own.map(({ name }) => valuesOf(record[name])), ...lists]);
}

/** The values of each of a page's records, as plain text that a run can store. */
export function recordKeys(wrapper: Wrapper, extraction: Extraction): string[] {
  return deliveredRecords(extraction).map((record) => keyOf(wrapper, record));
}

/** The extraction with only the records at these places, and what their child lists have within them. */
export function withRecordsAt(extraction: Extraction, places: number[]): Extraction {
  const { records, list, children } = extraction;
  const kept = <Item>(items: Item[]): Item[] => places.map((at) => items[at] as Item);
  const [placeOf, wanted] = [recordFinder(extraction), new Set([...places, -1])];
  const lists = Object.entries(children ?? {}).map(([name, child]) => {
    const paths = child.paths.filter(([path = '']) => wanted.has(placeOf(path)));
    return [name, { ...child, paths, skipped: child.skipped?.filter(({ path }) => wanted.has(placeOf(path))) }];
  });
  return {
    ...extraction,
    records: kept(records),
    ...(list && { list: { ...list, paths: kept(list.paths) } }),
    ...(children && { children: Object.fromEntries(lists) }),
  };
}

/** The extraction without the records that have these keys. Twins within one page are two records, and stay. */
export function withoutSeen(wrapper: Wrapper, extraction: Extraction, seen: ReadonlySet<string>): Extraction {
  const places = extraction.records.flatMap((record, at) => (seen.has(keyOf(wrapper, record)) ? [] : at));
  return withRecordsAt(extraction, places);
}
