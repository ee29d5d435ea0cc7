import { mapInSteps, type Task } from '../../common/task.ts';
import { buildLikeness, buildOf, steadyClasses } from '../../page/builds.ts';
import { columnHeader } from '../../page/headers.ts';
import { isItem } from '../../page/json.ts';
import {
  ancestorsOf,
  attributeOf,
  contains,
  type Page,
  type PageNode,
  type Target,
  textLength,
  textOf,
} from '../../page/page.ts';
import { peersOf } from '../../page/peers.ts';
import { endOf, holds, RECORDS_PER_STEP, type Row, type RowTarget, rowHolding } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import { routeToRecords } from '../../selectors/json.ts';
import { recordLocator } from '../../selectors/records.ts';
import type { Locator, RecordLocator, Slot } from '../../wrapper/index.ts';
import { printJsonPath } from '../../wrapper/index.ts';
import { cellsIn, chosenCell } from '../cells.ts';
import { appearanceOf, resemblance } from '../evidence/appearance.ts';
import { hasAdvertBadge, isNamedAdvert, nonDataKindOf, nonDataKindsAmong } from '../records/non-data.ts';
import { columnLocators } from './column.ts';

/** XMLMiner's instance node, as the records that it stands for. */
export interface Instance {
  /** The first node of each labelled record. */
  readonly starts: PageNode[];
  /** All that are built like those, in page order. */
  readonly rows: Row[];
  readonly run: boolean;
}

/** Where some of a slot's values are known to be. */
export interface LabelledCells {
  readonly slot: Slot;
  readonly targets: Target[];
}

/** A sure record scores 1, so none is given up to be rid of one that the user left out. */
const EXCLUDED = -0.9;
const JUDGED_SINGLY = 40;
const SAME_BUILD = 0.7;

/** The first record after a heading or, in JSON, where the order of keys says nothing, the first in the same item. */
function rowUnder(rows: readonly Row[], heading: PageNode): Row | undefined {
  const group = ancestorsOf(heading).find((node) => isItem(node) && rows.some(([start]) => contains(node, start)));
  return rows.find(([start]) => start.id > (group ?? heading).id);
}

/** Each target with its record. */
export function inRows(rows: readonly Row[], targets: Target[], scope?: Slot['scope']): RowTarget[] {
  return targets.flatMap(({ node, attribute }) => {
    const row = scope === 'heading' ? rowUnder(rows, node) : rowHolding(rows, node);
    return row ? [{ node, attribute, row }] : [];
  });
}

/** The slots' locators, and a function for the share of the slots that a record has a fitting value for. */
function* filledShare(
  page: Page,
  { rows }: Instance,
  labelled: LabelledCells[],
): Task<[Locator[], (row: Row) => number]> {
  yield;
  const firstId = ({ targets }: LabelledCells): number => targets[0]?.node.id ?? 0;
  const inOrder = labelled.toSorted((a, b) => firstId(a) - firstId(b));
  const columns = yield* mapInSteps(inOrder, 1, ({ slot, targets }) => {
    const cells = inRows(rows, targets);
    const appearances = cells
      .slice(0, 3)
      .map((cell) => appearanceOf(page, { ...cell, ...chosenCell(page, slot, cell) }));
    return { slot: { ...slot, rules: [] }, appearances, locators: columnLocators(page, slot, rows, cells) };
  });
  const share = (row: Row): number =>
    columns.filter(({ slot, appearances, locators }) => {
      const [option] = locators.flatMap((locator) => cellsIn(page, slot, locator, row));
      const appearance = option && appearanceOf(page, option);
      return appearance && appearances.some((example) => resemblance(appearance, example, false) > 0.1);
    }).length / columns.length;
  return [columns.flatMap(({ locators }) => locators), share];
}

/** Whether a row is in a table with other columns than a labelled row's. Tables that a page splits a list into agree. */
function isOfAnotherTable(page: Page, row: PageNode, labelled: PageNode): boolean {
  const headerOf = ({ children: [cell] }: PageNode): string => {
    const header = cell && columnHeader(cell)?.parent;
    return header ? textOf(page, header) : '';
  };
  const tableOf = (node: PageNode): PageNode | undefined => ancestorsOf(node).find(({ tag }) => tag === 'table');
  if (row.tag !== 'tr' || labelled.tag !== 'tr' || tableOf(row) === tableOf(labelled)) return false;
  return row.children.length !== labelled.children.length && headerOf(row) !== headerOf(labelled);
}

/** The selector for records like the instance's: built as the labelled ones are, and with values like theirs. */
export function* locatorForInstance(
  page: Page,
  instance: Instance,
  labelled: LabelledCells[],
  excluded: PageNode[] = [],
): Task<RecordLocator> {
  const { starts, rows, run } = instance;
  // Every item of an array is a record, however it is built.
  if (page.kind === 'json') return { xpath: printJsonPath('$', routeToRecords(page, starts, excluded)) };
  const [columns, shareOf] = yield* filledShare(page, instance, labelled);
  // A record of a thread is built as it is without its replies.
  const headOf = (row: Row): Row => (row.holes ? row : [row[0]]);
  const builds = starts.slice(0, 4).map((start) => buildOf(page, headOf(rowHolding(rows, start) ?? [start])));
  const names = starts.map((start) => steadyClasses(page, start));
  const isRenamed = (node: PageNode): boolean =>
    names.every((own) => own.length && !own.some((name) => steadyClasses(page, node).includes(name)));
  const allowed = nonDataKindsAmong(
    page,
    starts.map((start) => rowHolding(rows, start) ?? [start]),
  );
  const knowsHidden = starts.some(({ traits }) => traits & Trait.hidden);
  const worthOf = (row: Row): number => {
    const [node] = row;
    if (starts.every((start) => isOfAnotherTable(page, node, start))) return -1;
    // A selector cannot read a badge, and one that went by its markup would drop "Bestseller" with "Sponsored".
    if (nonDataKindOf(page, row, allowed))
      return hasAdvertBadge(page, row) && !isRenamed(node) && !isNamedAdvert(node) ? 0 : -1;
    const share = labelled.length ? shareOf(row) : 1;
    const likeness = buildLikeness(page, headOf(row), builds);
    // A first click may be on a value that some records lack, and formatting may hide them all from their selectors.
    if (!share && ((labelled.length > 1 && likeness < 1) || isRenamed(node) || !textLength(node))) return -1;
    const against =
      (isRenamed(node) ? (share === 1 && labelled.length > 2 ? 0.7 : 1) : 0) +
      (node.traits & Trait.hidden && !knowsHidden ? 0.5 : 0);
    if (!share) return likeness >= SAME_BUILD ? 0.1 : -1;
    // With few values, a record's build is most of what there is to go by.
    const fit = labelled.length > 2 ? 1.8 * share + 0.8 * likeness - 1.35 : share + 1.6 * likeness - 1.6;
    const isSibling = likeness >= SAME_BUILD && starts.some(({ parent }) => parent === node.parent);
    return Math.min(1, Math.max(fit, isSibling ? 0.1 : -1) - against);
  };
  const worth = new Map<PageNode, number>();
  const byOutline = new Map<string, number>();
  const isApart = (node: PageNode): boolean => !starts.some((start) => contains(start, node) || contains(node, start));
  for (const row of [...rows, ...(run ? [] : peersOf(page, starts).filter(isApart)).map((node): Row => [node])]) {
    const [node] = row;
    if (worth.has(node)) continue;
    if (worth.size % RECORDS_PER_STEP === 0) yield;
    // In a long list, a record stands for the later ones with its outline.
    const outline = `${attributeOf(node, 'class')} ${endOf(row) - node.id} ${node.children.length} ${node.traits}`;
    const value = (worth.size > JUDGED_SINGLY ? byOutline.get(outline) : undefined) ?? worthOf(row);
    byOutline.set(outline, Math.max(value, byOutline.get(outline) ?? value));
    worth.set(node, excluded.some((other) => holds(row, other)) ? EXCLUDED : value);
  }
  for (const start of starts) worth.set(start, 1);
  return yield* recordLocator(page, { starts, worth, run, columns: excluded.length ? [] : columns });
}
