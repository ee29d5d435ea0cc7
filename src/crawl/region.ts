import type { Page, PageNode } from '../page/page.ts';
import { find } from '../page/path.ts';
import type { Extraction } from '../wrapper/index.ts';

/** Where a page's records are. A page with no list has none. */
export interface ListRegion {
  /** The nodes of each record. */
  records: PageNode[][];
  first?: PageNode;
  last?: PageNode;
  holds(node: PageNode): boolean;
}

export function regionOf(page: Page, { list }: Extraction): ListRegion {
  const records = (list?.paths ?? []).map((paths) => paths.flatMap((path) => find(page, path)[0]?.node ?? []));
  const inRecord = new Uint8Array(page.nodes.length);
  for (const { id, end } of records.flat()) inRecord.fill(1, id, end);
  return { records, first: records[0]?.[0], last: records.at(-1)?.at(-1), holds: ({ id }) => inRecord[id] === 1 };
}
