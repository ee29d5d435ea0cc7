import { commonest, spread } from '../../../common/collections.ts';
import type { Task } from '../../../common/task.ts';
import { withinPage } from '../../../page/derived.ts';
import { nestOf } from '../../../page/leaves.ts';
import { isElement, type Page, type PageNode } from '../../../page/page.ts';
import type { Locator, RecordLocator, Slot } from '../../../wrapper/index.ts';
import { columnLocators } from '../labelling/column-selector.ts';
import { locatorForInstance } from '../labelling/layout.ts';
import { holds, type Row } from '../record.ts';
import type { Column } from './comparison.ts';
import { isPlaced } from './mapping.ts';
import type { CellValue } from './profile.ts';
import type { RankedRecords } from './search.ts';

const SEEDS = 3;
/** The selector of an unlikely list goes by the records' build alone, which is quicker. */
const LIKELY = 0.25;

/** A column's most typical values, which stand in for clicks. */
function seedsOf({ values, profile }: Column): CellValue[] {
  const usual = commonest(values, ({ node, row }) => `${node.depth - row[0].depth} ${node.tag}`);
  const misfit = ({ text }: CellValue): number => Math.abs(Math.log(text.length + 1) - profile.length);
  return usual
    .toSorted((a, b) => misfit(a) - misfit(b))
    .slice(0, 2)
    .map((value) => {
      const elements = value.attribute
        ? []
        : nestOf(value.node).filter((node) => isElement(node) && holds(value.row, node));
      return { ...value, node: elements.find((node) => node !== value.row[0]) ?? value.node };
    });
}

const corrections = withinPage((_, __: Column) => new Map<Slot, Locator[]>());

/** The locators that would read a slot from this column. */
export function correctedColumn(page: Page, slot: Slot, rows: Row[], column: Column): Locator[] {
  const known = corrections(page, column);
  if (!known.has(slot)) known.set(slot, column.strict?.locators ?? columnLocators(page, slot, rows, seedsOf(column)));
  return known.get(slot) as Locator[];
}

/** The record selector that labelling the best few of these records would give. */
export function* correctedRecords({
  comparison: { page, rows, mapping },
  confidence,
}: RankedRecords): Task<RecordLocator> {
  const found = mapping.filter(isPlaced).flatMap(({ slot, ranked: [best] }) => (best ? { slot, ...best.column } : []));
  const fullness = (row: Row): number => found.filter(({ values }) => values.some((each) => each.row === row)).length;
  const witnesses = [...new Set(found.flatMap(({ values }) => values.map(({ row }) => row)))];
  const most = Math.max(0, ...witnesses.map(fullness));
  const fullest = most ? witnesses.filter((row) => fullness(row) === most) : rows;
  const usual = commonest(fullest, ([node]) => `${node.tag} ${node.depth}`);
  // From the middle, since adverts and headers are at the ends.
  const seeds = usual.length > SEEDS + 1 ? spread(usual, SEEDS + 2).slice(1, -1) : usual.slice(0, SEEDS);
  const sightings = found.flatMap(({ slot, values }) => {
    const targets = values.filter(({ row }) => seeds.includes(row));
    return targets.length ? { slot, targets } : [];
  });
  const starts = seeds.map(([start]) => start as PageNode);
  const run = rows.some(({ length }) => length > 1);
  return yield* locatorForInstance(page, { starts, rows, run }, confidence < LIKELY ? [] : sightings);
}
