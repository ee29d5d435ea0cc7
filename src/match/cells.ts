import { isScalar } from '../page/json.ts';
import { nestOf, outermost } from '../page/leaves.ts';
import type { Page, Target } from '../page/page.ts';
import { attributeOf, contains, textLength } from '../page/page.ts';
import type { Row, RowTarget } from '../page/rows.ts';
import { readTarget } from '../page/shown-text.ts';
import { Trait } from '../page/traits.ts';
import { seriesAround } from '../selectors/group.ts';
import { givesWayTo, headingOver } from '../selectors/headings.ts';
import { targetsIn } from '../selectors/locate-in-record.ts';
import { fold } from '../text/words.ts';
import { cutPart } from '../values/part.ts';
import type { Locator, Slot } from '../wrapper/index.ts';
import { NEXT_SLOT } from '../wrapper/index.ts';
import type { Cell, Column, Query } from './query.ts';
import { isForbidden } from './rules.ts';

/** Nested nodes with the same text are one value. */
export const keyOf = ({ node, attribute }: Target): string =>
  attribute ? `${node.id}@${attribute}` : `${outermost(node).id}`;

/** A target as the slot would read it. Undefined when a pinned rule forbids it, and for a JSON object or array. */
export function cellAt(
  page: Page,
  slot: Pick<Slot, 'part' | 'rules'>,
  { node, attribute, row }: RowTarget,
): Cell | undefined {
  if (page.cues.keys && !isScalar(node)) return undefined;
  const all = readTarget(page, { node, attribute });
  const part = slot.part && cutPart(all, slot.part);
  const text = part ?? all;
  return isForbidden(slot.rules, { text, node })
    ? undefined
    : { node, attribute, row, text, whole: Boolean(slot.part && !part) };
}

/** A target that the user chose. That overrules the slot's rules, which then widen to admit it. */
export const chosenCell = (page: Page, { part }: Slot, target: RowTarget): Cell =>
  cellAt(page, { part, rules: [] }, target) as Cell;

/** A button or a picture may have been labelled for its place alone. */
const needsText = ({ examples }: Slot): boolean =>
  !examples.length || examples.some(({ signature }) => signature.length > 0);

/** The values that a locator gives in one record. Unless the slot has many, repeats of one text are one value. */
export function cellsIn(
  page: Page,
  slot: Slot,
  locator: Locator,
  row: Row,
  targets = (slot.scope === 'heading' ? headingOver : targetsIn)(page, locator, row),
): Cell[] {
  const cells: Cell[] = [];
  for (const { node, attribute } of targets) {
    const cell = cellAt(page, slot, { node, attribute, row });
    if (!cell || (!cell.text && needsText(slot)) || (cell.whole && !locator.whole)) continue;
    if (slot.many || !cell.text || cell.text !== cells[0]?.text) cells.push(cell);
    else if (cells[0].node.traits & Trait.hidden) cells[0] = cell;
  }
  return cells;
}

/** What the first of some locators that finds anything gives in one record. Of headings in two builds, it is the nearer. */
export function firstCellsIn(page: Page, slot: Slot, locators: readonly Locator[], row: Row): Cell[] {
  if (slot.scope === 'heading') {
    const [first, ...others] = locators.flatMap((locator) => cellsIn(page, slot, locator, row));
    return first ? [others.find((other) => givesWayTo(page, first, other)) ?? first] : [];
  }
  for (const locator of locators) {
    const cells = cellsIn(page, slot, locator, row);
    if (cells.length) return cells;
  }
  return [];
}

/** Equal for cells that give the same value. A paging control's value is where it leads. */
export function valueKey({ name }: Slot, cell: Cell): string {
  const hrefs = name === NEXT_SLOT ? nestOf(cell.node).map((node) => attributeOf(node, 'href')) : undefined;
  return hrefs?.find(Boolean) ?? (cell.text || `#${keyOf(cell)}`);
}

/** Of the records that both columns have a cell in, the share in which the two are related. */
export function shareRelated(a: Column, b: Column, areRelated: (ours: Cell, theirs: Cell) => boolean): number {
  let both = 0;
  let related = 0;
  for (const ours of a.cells) {
    for (const theirs of b.cells) if (theirs.row === ours.row && ++both && areRelated(ours, theirs)) related++;
  }
  return related / (both || 1);
}

export const areNested = (a: Target, b: Target): boolean => contains(a.node, b.node) || contains(b.node, a.node);

/** A search's finds on a page with no list, each as a column of one cell. */
export function loneColumns({ page, slot, rows }: Query, found: (Target & { nearness?: number })[]): Column[] {
  return found.flatMap(({ node: own, attribute, nearness = 0 }) => {
    const series = slot.many && !attribute && textLength(own) ? seriesAround(page, own) : undefined;
    const node = series?.[0] ?? own;
    const exists = !attribute || attributeOf(node, attribute) !== undefined;
    const cell = exists && cellAt(page, slot, { node, attribute, row: rows[0] as Row });
    return cell ? { cells: [cell], series, nearness } : [];
  });
}

/** Whether the user has said that this text stands where the slot has no value. */
export const isNonValue = ({ nonValues }: Slot, text: string): boolean =>
  Boolean(nonValues?.some((each) => fold(each) === fold(text) && (fold(text) || each === text)));

export const followed = (cell: Cell): Cell => ({ ...cell, isFollowed: true });
