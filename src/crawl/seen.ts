import { deliveredRecords, type Fields } from '../export/tables/reading.ts';
import type { Extraction, Wrapper } from '../wrapper/index.ts';

/** A record's own text. What stands once on the page, such as "Page 2 of 9", does not make it another record. */
function keyOf({ slots, list }: Wrapper, record: Fields): string {
  const own = slots.filter(({ scope }) => !list || scope !== 'page').map(({ name }) => record[name]);
  return JSON.stringify(own.map((field) => field?.value ?? field?.candidates[0]?.raw ?? field?.raw ?? null));
}

/** What `withoutSeen` needs to know of a page's records, as plain text that a run can store. */
export function recordKeys(wrapper: Wrapper, extraction: Extraction): string[] {
  return deliveredRecords(extraction).map((record) => keyOf(wrapper, record));
}

/** The extraction without the records that earlier pages gave. Twins within one page are two records, and stay. */
export function withoutSeen(wrapper: Wrapper, extraction: Extraction, seen: ReadonlySet<string>): Extraction {
  const { records, list } = extraction;
  const isNew = records.map((record) => !seen.has(keyOf(wrapper, record)));
  const kept = <Item>(items: Item[]): Item[] => items.filter((_, at) => isNew[at]);
  return { ...extraction, records: kept(records), ...(list && { list: { ...list, paths: kept(list.paths) } }) };
}
