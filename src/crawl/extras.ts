import type { Extraction, ListResult } from '../wrapper/index.ts';
import { digest } from './digest.ts';
import type { Given } from './history.ts';
import { valuesOf } from './seen.ts';

/** Says whether to keep a part of a page. Parts with the same key are alike. */
type Keeps = (key: string) => boolean;

/** The extraction with only some of its skipped rows and, if its one record is the page, of that record's children. */
function sifted(extraction: Extraction, keeps: Keeps): Extraction {
  const { list, records, children } = extraction;
  const siftedList = ({ skipped, ...rest }: ListResult, name = ''): ListResult => {
    const kept = skipped?.filter(({ raw }) => keeps(`${name} ${raw}`));
    return kept?.length ? { ...rest, skipped: kept } : rest;
  };
  const siftedPage = (record: Extraction['records'][number]) =>
    Object.entries(record).map(([name, field]) => {
      const kept = field.records?.filter((child) => keeps(JSON.stringify([name, Object.values(child).map(valuesOf)])));
      return [name, kept ? { ...field, records: kept } : field];
    });
  const lists = Object.entries(children ?? {}).map(([name, child]) => [name, siftedList(child, name)]);
  return {
    ...extraction,
    ...(list
      ? { list: siftedList(list) }
      : { records: records.map((record) => Object.fromEntries(siftedPage(record))) }),
    ...(children && { children: Object.fromEntries(lists) }),
  };
}

/**
 * What a list has given besides its records: its skipped rows, and the children of a page that is one record, such as
 * a product with its reviews. A page that grows shows them again at each look.
 */
export class Extras {
  /** By the digest of a key, how many have been given. */
  readonly #counts = new Map<number, number>();
  #given: Given = { rows: 0, doubtful: 0, skipped: 0 };

  /** The extraction without those that have been given. Of several that are alike, the first ones have been. */
  fresh(extraction: Extraction, isNewPage: boolean): Extraction {
    const met = new Map<number, number>();
    const fresh = sifted(extraction, (key) => raise(met, digest(key)) > (this.#counts.get(digest(key)) ?? 0));
    // A page that is one record passes for a new one whenever it gains a child.
    const hasGrown = !extraction.list && [...this.#counts.keys()].every((key) => met.has(key));
    return isNewPage && !hasGrown ? extraction : fresh;
  }

  add(extraction: Extraction): void {
    sifted(extraction, (key) => raise(this.#counts, digest(key)) > 0);
    this.#given = this.given(extraction);
  }

  /** What has been given, with a batch that is about to be. */
  given(batch?: Extraction): Given {
    if (!batch) return this.#given;
    const { rows, doubtful, skipped } = this.#given;
    const own = batch.list?.skipped ?? [];
    return {
      rows: rows + batch.records.length,
      doubtful: doubtful + own.filter(({ status }) => status === 'uncertain').length,
      skipped: skipped + own.length,
    };
  }
}

function raise(counts: Map<number, number>, key: number): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}
