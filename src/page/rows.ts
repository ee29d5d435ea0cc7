import { overlap } from '../text/likeness.ts';
import { perNode } from './derived.ts';
import type { Page, PageNode, Target } from './page.ts';
import { contains, textLength } from './page.ts';

/** A record's nodes: one, or a span of siblings. A page is one record, of its root. */
export type Row = [PageNode, ...PageNode[]] & {
  /** In a thread: the records within it, which are no part of it, and the one that it is in. */
  holes?: PageNode[];
  outer?: Row;
};

/** A node or an attribute, in the record that it belongs to. */
export interface RowTarget extends Target {
  readonly row: Row;
}

export const endOf = (row: Row): number => (row.at(-1) as PageNode).end;
export const holds = (row: Row, node: PageNode): boolean =>
  row[0].id <= node.id && node.id < endOf(row) && !row.holes?.some((hole) => contains(hole, node));
export const rowText = (page: Page, row: Row): string =>
  page.text.slice(row[0].textStart, (row.at(-1) as PageNode).textEnd);
export const lengthOf = (row: Row): number =>
  (row.at(-1) as PageNode).textEnd -
  row[0].textStart -
  (row.holes?.reduce((sum, hole) => sum + textLength(hole), 0) ?? 0);

export const byPlace = (a: PageNode, b: PageNode): number => a.id - b.id;

/** The share of their parts that two nested nodes must have in common to be records of one thread. */
const THREADED = 0.6;
const MOST_PARTS = 40;

/** The tags and classes of the elements with text in a node, leaving out those like itself and what only holds them. */
const ownParts = perNode((top: PageNode): Set<string> => {
  const parts = new Set<string>();
  const kindOf = (node: PageNode): string => `${node.tag} ${node.classes[0] ?? ''}`;
  const isOwn = (node: PageNode): boolean => {
    if (node.tag === '#text' || parts.size > MOST_PARTS) return textLength(node) > 0;
    const hasOwnText = (node === top || kindOf(node) !== kindOf(top)) && node.children.filter(isOwn).length > 0;
    if (hasOwnText && node !== top) parts.add(kindOf(node));
    return hasOwnText;
  };
  isOwn(top);
  return parts;
});

/** Whether a node within a record is a record like it, as a reply to a comment is. */
export const isThreaded = (outer: PageNode, inner: PageNode): boolean =>
  outer.tag === inner.tag &&
  outer.tag !== 'tr' &&
  outer.classes[0] === inner.classes[0] &&
  ownParts(inner).size > 0 &&
  overlap(ownParts(outer), ownParts(inner)) >= THREADED;

/** The records that start at these nodes, in page order. A start that holds another of a different build is only a container. */
export function rowsFrom(starts: readonly PageNode[], run: boolean | undefined): Row[] {
  const own = starts.filter((start, at) => {
    const next = starts[at + 1];
    return !next || next.id >= start.end || isThreaded(start, next);
  });
  let open: Row | undefined;
  return own.map((start, at) => {
    const row: Row = [start];
    const next = own[at + 1]?.id ?? Number.POSITIVE_INFINITY;
    const siblings = run ? (start.parent?.children ?? []) : [];
    for (let node = siblings[start.index + 1]; node && node.end <= next; node = siblings[node.index + 1])
      row.push(node);
    while (open && endOf(open) <= start.id) open = open.outer;
    if (open) {
      row.outer = open;
      open.holes ??= [];
      open.holes.push(start);
    }
    open = row;
    return row;
  });
}

/** The record that holds a node, among records in page order. */
export function rowHolding(rows: readonly Row[], node: PageNode): Row | undefined {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((rows[middle] as Row)[0].id <= node.id) low = middle + 1;
    else high = middle;
  }
  let row = rows[low - 1];
  while (row && !holds(row, node)) row = row.outer;
  return row;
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
