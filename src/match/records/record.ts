import type { Task } from '../../common/task.ts';
import { attributeOf, type Page, type PageNode, type Target } from '../../page/page.ts';
import { checkedSteps, locate, matchesStep, walkBounded } from '../../selectors/locate.ts';
import type { Locator, RecordLocator, Step } from '../../wrapper/index.ts';
import { unevenCells } from './grid.ts';

/** A record's nodes: one, or a run of siblings. */
export type Row = [PageNode, ...PageNode[]];

/** A value that is known to belong to a record. */
export interface Cell extends Target {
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

export function rowsAt(page: Page, locator: RecordLocator): Row[] {
  const starts = locate(page, locator).map(({ node }) => node);
  return rowsFrom(starts, locator.run);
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

/** What steps from a record's first node find, never beyond the record. */
export function walkWithin(page: Page, steps: readonly Step[], row: Row): PageNode[] {
  const [first] = steps;
  if (first?.axis !== 'following-sibling') return walkBounded(page, steps, row[0]).filter((node) => holds(row, node));
  // Walking the axis itself would pass over all later records whenever a value is absent.
  const members = row.filter((node, at) => at && matchesStep(page, node, first));
  return (first.position ? members.slice(first.position - 1, first.position) : members)
    .flatMap((member) => (steps.length > 1 ? walkBounded(page, steps.slice(1), member) : member))
    .filter((node) => holds(row, node));
}

/** Whether a step from a table row takes a cell by its place. */
export const isCellStep = (step?: Step): boolean =>
  step?.axis === 'child' && step.tag === 'td' && !step.tests && Boolean(step.position);

/** The cell that a locator starts at, in a table whose spans move cells about. Null when its column has none here. */
export function cellByColumn(locator: Locator, row: Row): PageNode | null | undefined {
  const first = checkedSteps(locator)?.[0];
  const cells = row.length === 1 && isCellStep(first) ? unevenCells(row[0]) : undefined;
  return cells && (cells[locator.column ?? (first?.position as number) - 1] ?? null);
}

/** What a slot's locator finds in a record. */
export function targetsIn(page: Page, locator: Locator, row: Row): Target[] {
  const steps = checkedSteps(locator);
  if (!steps) return locate(page, locator, row[0]).filter(({ node }) => holds(row, node));
  const { attribute } = locator;
  const cell = cellByColumn(locator, row);
  const nodes =
    cell === undefined
      ? walkWithin(page, steps, row)
      : cell?.parent === row[0]
        ? walkBounded(page, steps.slice(1), cell)
        : [];
  return (attribute ? nodes.filter((node) => attributeOf(node, attribute) !== undefined) : nodes).map((node) => ({
    node,
    attribute,
  }));
}

/** How many records are worked on between two pauses. */
export const RECORDS_PER_STEP = 100;

export function* filterInSteps<Item>(items: readonly Item[], keeps: (item: Item) => boolean): Task<Item[]> {
  const kept: Item[] = [];
  for (const [at, item] of items.entries()) {
    if (at % RECORDS_PER_STEP === RECORDS_PER_STEP - 1) yield;
    if (keeps(item)) kept.push(item);
  }
  return kept;
}
