import { commonest, spread } from '../../common/collections.ts';
import { cached } from '../../common/memo.ts';
import type { Task } from '../../common/task.ts';
import { isElement, type Page, type PageNode } from '../../page/page.ts';
import { isWholePage, type Row } from '../../page/rows.ts';
import { stepsToControl } from '../../selectors/control.ts';
import { routeCost, stepsTo } from '../../selectors/generate.ts';
import { stepsToGroup } from '../../selectors/group.ts';
import { headingLocator } from '../../selectors/headings.ts';
import { jsonLocator } from '../../selectors/json.ts';
import type { Locator, RecordLocator, Slot } from '../../wrapper/index.ts';
import { locatorOf, NEXT_SLOT } from '../../wrapper/index.ts';
import { typicalCells } from '../evidence/column.ts';
import { ownNest } from '../evidence/signature.ts';
import type { Cell, Comparison, Stored } from '../query.ts';
import { isInPlace } from '../query.ts';
import { placedColumns } from '../rank.ts';
import type { RankedRecords } from '../records/rivals.ts';
import { columnLocators } from './column.ts';
import { locatorForInstance } from './list.ts';

const SEEDS = 3;
/** The selector of an unlikely list goes by the records' build alone, which is quicker. */
const LIKELY = 0.25;

/** The locator that would read a slot from these nodes of a page with no list. */
export function pageLocator(page: Page, slot: Pick<Slot, 'name' | 'many'>, cells: [Cell, ...Cell[]]): Locator {
  const [{ node, attribute, whole }] = cells;
  if (page.kind === 'json') return jsonLocator(page, page.root, cells, slot.many);
  const stepsToOne = slot.name === NEXT_SLOT ? stepsToControl : stepsTo;
  const steps = slot.many
    ? stepsToGroup(
        page,
        cells.map((cell) => cell.node),
      )
    : stepsToOne(page, node);
  return { ...locatorOf(steps, 'page', attribute), ...(whole && { whole }) };
}

/** Of nested nodes with the same text, the one to propose: of the example's tag, or else with the best selector. */
export function proposedCell({ query: { page }, example, column }: Comparison, cell: Cell): Cell {
  if (column.stored || cell.attribute || page.cues.keys) return cell;
  const nest = ownNest(cell);
  const elements = nest.filter(isElement);
  if (!isWholePage(cell.row)) return { ...cell, node: elements[0] ?? cell.node };
  const tag = /([\w-]+)\[\d+\]$/.exec(example.path)?.[1];
  const cost = (node: PageNode): number => routeCost(page, node) - (node.tag === tag ? 1.5 : 0);
  const node = (elements.length ? elements : nest)
    .slice(-4)
    .reduce((best, next) => (cost(next) < cost(best) ? next : best));
  return { ...cell, node };
}

const corrections = cached((_: Comparison): { locators?: Locator[] } => ({}));

/** The locators that read a slot from a candidate's column. Its most typical cells stand in for clicks. */
export function correctedColumn(comparison: Comparison, rows: readonly Row[]): Locator[] {
  const { column, query } = comparison;
  if (isInPlace(column)) return (column.stored as Stored).locators;
  const known = corrections(comparison);
  const seeds = typicalCells(column.cells)
    .slice(0, 2)
    .map((cell) => proposedCell(comparison, cell));
  known.locators ??= locatorsFor(query.page, query.slot, rows, seeds as [Cell]);
  return known.locators;
}

/** The locators that would read a slot from these cells, and from their like in the other records. */
export const locatorsFor = (page: Page, slot: Slot, rows: readonly Row[], cells: [Cell, ...Cell[]]): Locator[] =>
  isWholePage(cells[0].row)
    ? [pageLocator(page, slot, cells)]
    : slot.scope === 'heading'
      ? [headingLocator(page, cells[0], rows)]
      : columnLocators(page, slot, rows, cells);

function* locatorForRecords({ comparison: { page, rows, rankings }, confidence }: RankedRecords): Task<RecordLocator> {
  const found = placedColumns(rankings).filter(({ slot }) => !slot.scope);
  const fullness = (row: Row): number => found.filter(({ cells }) => cells.some((each) => each.row === row)).length;
  const sampleRows = [...new Set(found.flatMap(({ cells }) => cells.map(({ row }) => row)))];
  const most = Math.max(0, ...sampleRows.map(fullness));
  const fullest = most ? sampleRows.filter((row) => fullness(row) === most) : rows;
  const usual = commonest(fullest, ([node]) => `${node.tag} ${node.depth}`);
  // From the middle, since adverts and headers are at the ends.
  const seeds = usual.length > SEEDS + 1 ? spread(usual, SEEDS + 2).slice(1, -1) : usual.slice(0, SEEDS);
  const labelled = found.flatMap(({ slot, cells }) => {
    const targets = cells.filter(({ row }) => seeds.includes(row));
    return targets.length ? { slot, targets } : [];
  });
  const starts = seeds.map(([start]) => start as PageNode);
  const run = rows.some(({ length }) => length > 1);
  return yield* locatorForInstance(page, { starts, rows, run }, confidence < LIKELY ? [] : labelled);
}

const recordCorrections = cached((_: RankedRecords): { locator?: RecordLocator } => ({}));

/** The record selector that labelling the best few of these records would give. */
export function* correctedRecords(records: RankedRecords): Task<RecordLocator> {
  const known = recordCorrections(records);
  known.locator ??= yield* locatorForRecords(records);
  return known.locator;
}
