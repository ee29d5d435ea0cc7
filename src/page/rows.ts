import type { Page, PageNode, Target } from './page.ts';

/** A record's nodes: one, or a span of siblings. A page is one record, of its root. */
export type Row = [PageNode, ...PageNode[]];

/** A node or an attribute, in the record that it belongs to. */
export interface RowTarget extends Target {
  readonly row: Row;
}

export const endOf = (row: Row): number => (row.at(-1) as PageNode).end;
export const holds = (row: Row, { id }: PageNode): boolean => row[0].id <= id && id < endOf(row);
export const rowText = (page: Page, row: Row): string =>
  page.text.slice(row[0].textStart, (row.at(-1) as PageNode).textEnd);
export const lengthOf = (row: Row): number => (row.at(-1) as PageNode).textEnd - row[0].textStart;

export const byPlace = (a: PageNode, b: PageNode): number => a.id - b.id;

/** The records that start at these nodes, which are in page order. A start that holds another is only a container. */
export function rowsFrom(starts: readonly PageNode[], run: boolean | undefined): Row[] {
  const inner = starts.filter((start, at) => !((starts[at + 1]?.id ?? start.end) < start.end));
  return inner.map((start, at) => {
    const row: Row = [start];
    const next = inner[at + 1]?.id ?? Number.POSITIVE_INFINITY;
    const siblings = run ? (start.parent?.children ?? []) : [];
    for (let node = siblings[start.index + 1]; node && node.end <= next; node = siblings[node.index + 1])
      row.push(node);
    return row;
  });
}

/** The record that holds a node, among records in page order. */
export function rowHolding(rows: readonly Row[], node: PageNode): Row | undefined {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (endOf(rows[middle] as Row) <= node.id) low = middle + 1;
    else high = middle;
  }
  const row = rows[low];
  return row && holds(row, node) ? row : undefined;
}

/** How many records are worked on between two pauses. */
export const RECORDS_PER_STEP = 100;

/** The nodes from the record's top level down to the cell's own. */
export function lineOf({ node, row }: RowTarget): PageNode[] {
  const line: PageNode[] = [];
  for (let at: PageNode | null = node; at && at !== row[0].parent; at = at.parent) line.push(at);
  return line.reverse();
}

/** Whether the record is a whole page, as it is for a wrapper with no list. */
export const isWholePage = ([first]: Row): boolean => !first.parent;
