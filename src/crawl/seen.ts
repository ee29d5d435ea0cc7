import { deliveredRecords, type Fields } from '../export/tables/reading.ts';
import type { Extraction, Wrapper } from '../wrapper/index.ts';

/** A record's own text. What stands once on the page, such as "Page 2 of 9", does not make it another record. */
function keyOf({ slots, list }: Wrapper, record: Fields): string {
  const own = slots.filter(({ scope }) => !list || scope !== 'page').map(({ name }) => record[name]);
  return JSON.stringify(own.map((field) => field?.value ?? field?.candidates[0]?.raw ?? field?.raw ?? null));
}

/** The values of each of a page's records, as plain text that a run can store. */
export function recordKeys(wrapper: Wrapper, extraction: Extraction): string[] {
  return deliveredRecords(extraction).map((record) => keyOf(wrapper, record));
}

/** The extraction with only the records at these places. */
export function withRecordsAt(extraction: Extraction, places: number[]): Extraction {
  const { records, list } = extraction;
  const kept = <Item>(items: Item[]): Item[] => places.map((at) => items[at] as Item);
  return { ...extraction, records: kept(records), ...(list && { list: { ...list, paths: kept(list.paths) } }) };
}

/** The extraction without the records that have these keys. Twins within one page are two records, and stay. */
export function withoutSeen(wrapper: Wrapper, extraction: Extraction, seen: ReadonlySet<string>): Extraction {
  const places = extraction.records.flatMap((record, at) => (seen.has(keyOf(wrapper, record)) ? [] : at));
  return withRecordsAt(extraction, places);
}
