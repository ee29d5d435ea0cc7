import { type Entry, textOf } from './entries.ts';
import type { Layout } from './layout.ts';

const pageOf = ({ row }: Entry, { source }: Layout): string => textOf(row[source]);

/** Without the rows that an earlier page gave too, as when a list slides, or a range runs past the last page. */
export function withoutRepeats(entries: Entry[], layout: Layout): Entry[] {
  if (entries.length < 2) return entries;
  const firstPages = new Map<string, string>();
  return entries.filter((entry) => {
    const [content, page] = [JSON.stringify([entry.key, entry.texts]), pageOf(entry, layout)];
    if (!firstPages.has(content)) firstPages.set(content, page);
    return entry.key === undefined || firstPages.get(content) === page;
  });
}

/** A page that was `read` and gave only repeats, where one of the rows that are `gone` may have stood. */
export function pageInPlaceOf(gone: Entry[], read: Entry[], kept: Entry[], layout: Layout): string | undefined {
  const pagesOf = (entries: Entry[]): Set<string> => new Set(entries.map((entry) => pageOf(entry, layout)));
  const [former, fresh] = [pagesOf(gone), pagesOf(kept)];
  // A table without provenance does not say where its rows stood.
  return [...pagesOf(read)].find((page) => !fresh.has(page) && (former.has(page) || former.has('')));
}
