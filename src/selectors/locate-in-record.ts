import { withinPage } from '../page/derived.ts';
import { unevenCells } from '../page/grid.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import { attributeOf, contains } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { holds, isWholePage, rowsFrom } from '../page/rows.ts';
import type { List, Locator, RecordLocator, Step } from '../wrapper/index.ts';
import { checkedSteps, locate, matchesStep, walkBounded } from './locate.ts';

export const rowsAt = withinPage((page, locator: RecordLocator): Row[] => {
  const starts = locate(page, locator).map(({ node }) => node);
  return rowsFrom(starts, locator.run);
});

/** The records of a list's newest locator that finds any. */
export const currentRows = (page: Page, { locators }: List): Row[] =>
  locators.map((locator) => rowsAt(page, locator)).find(({ length }) => length) ?? [];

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
function cellByColumn(locator: Locator, row: Row): PageNode | null | undefined {
  const first = checkedSteps(locator)?.[0];
  const cells = row.length === 1 && isCellStep(first) ? unevenCells(row[0]) : undefined;
  return cells && (cells[locator.column ?? (first?.position as number) - 1] ?? null);
}

/** What a slot's locator finds in a record. */
export function targetsIn(page: Page, locator: Locator, row: Row): Target[] {
  const steps = checkedSteps(locator);
  if (isWholePage(row)) return locate(page, locator);
  if (!steps) return locate(page, locator, row[0]).filter(({ node }) => holds(row, node));
  const { attribute } = locator;
  const cell = cellByColumn(locator, row);
  const nodes = cell === undefined ? walkWithin(page, steps, row) : cell ? walkBounded(page, steps.slice(1), cell) : [];
  // The text of what holds a reply is partly the reply's.
  const isValue = (node: PageNode): boolean =>
    attribute ? attributeOf(node, attribute) !== undefined : !row.holes?.some((hole) => contains(node, hole));
  return nodes.filter(isValue).map((node) => ({ node, attribute }));
}
