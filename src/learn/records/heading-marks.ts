import { groupBy, mean } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import { nonDataKindOf } from '../../match/records/non-data.ts';
import { buildKeyOf } from '../../page/builds.ts';
import { innermost, leavesOf, outermost } from '../../page/leaves.ts';
import { firstAfter } from '../../page/lookups.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { commonAncestor, textLength } from '../../page/page.ts';
import type { Row } from '../../page/rows.ts';
import { byPlace, lengthOf, rowHolding } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import { headingsLike, isUnder } from '../../selectors/headings.ts';
import { currentRows } from '../../selectors/locate-in-record.ts';
import type { List } from '../../wrapper/index.ts';
import type { Mark } from './grouping.ts';
import { instanceOfMarks } from './grouping.ts';
import { headsItems, itemsOf } from './items.ts';

/** The texts from a heading to the first record under it, which leaves room for a table's header. */
const MOST_BETWEEN = 12;
const MOST_COMPARED = 40;

/** Whether a node stands over some records as a heading does, with its like over the others if there are any. */
export function headsRecords(page: Page, node: PageNode, rows: readonly Row[]): boolean {
  if (!page.cues.layout) return Boolean(page.cues.keys) && headsItems(node, rows);
  const likes = headingsLike(page, node);
  const rowFilledBy = (like: PageNode): Row | undefined => {
    const row = rowHolding(rows, like);
    return row && textLength(like) === lengthOf(row) ? row : undefined;
  };
  const ownRows = new Set(likes.map(rowFilledBy));
  const isRecord = (row: Row | undefined): boolean =>
    Boolean(row && !ownRows.has(row) && nonDataKindOf(page, row) !== 'header');
  if (isRecord(rowHolding(rows, node))) return false;
  const records = rows.filter(isRecord);
  const first = 2 * records.length > rows.length && records.find(([start]) => start.id > node.id);
  if (!first || innermost(node).traits & Trait.mainHeading || !isUnder(page, node, first)) return false;
  const starts = records.map(([start]) => start);
  // Where each group begins, among the records.
  const breaks = new Set(likes.filter((like) => !rowHolding(records, like)).map((like) => firstAfter(starts, like.id)));
  breaks.delete(starts.length);
  // Among the records, a heading stands before the first too. A note follows the record that it is about.
  if (outermost(node).parent === first[0].parent && !breaks.has(0)) return false;
  if (breaks.size > 1) return breaks.size < records.length;
  const { before } = leavesOf(page);
  return (
    Boolean(innermost(node).traits & Trait.heading) &&
    (before[first[0].id] as number) - (before[node.end] as number) <= MOST_BETWEEN &&
    first === records[0] &&
    records.length > 1
  );
}

/** Whether each title is followed by the same few unlike things: a card's parts, and not a group's records. */
function arePartsOfCards(page: Page, title: PageNode, rows: readonly Row[]): boolean {
  const titles = headingsLike(page, title);
  const groups = [...groupBy(rows.slice(0, MOST_COMPARED), ([start]) => firstAfter(titles, start.id)).values()];
  const [first = [], ...others] = groups.map((group) => group.map((row) => buildKeyOf(page, row)));
  return (
    first.length > 1 &&
    new Set(first).size === first.length &&
    mean(others, (builds) => `${builds}` === `${first}`) > 0.5
  );
}

/** The slots whose labels head groups of a known list's records. */
export function headingSlotsOver(page: Page, marks: Mark[], list: List): string[] {
  const rows = currentRows(page, list);
  return marks.flatMap(({ slot, node }) => (headsRecords(page, node, rows) ? slot : []));
}

/**
 * The slots whose labels head groups of the records that the other labels make. A card's title stands before its other
 * values too, so a label that was made first is a heading only when the others show a record by themselves.
 */
export function* headingSlots(page: Page, marks: Mark[]): Task<string[]> {
  if (page.cues.keys) {
    const rows = itemsOf(page, marks)?.rows ?? [];
    return marks.flatMap(({ slot, node }) => (headsItems(node, rows) ? slot : []));
  }
  const [first] = marks.toSorted((a, b) => byPlace(a.node, b.node));
  const others = marks.filter(({ slot }) => slot !== first?.slot);
  if (!first || !others.length || first.many || !page.cues.layout) return [];
  const isShown = new Set(others.map(({ slot }) => slot)).size > 1 || marks[0] !== first;
  const isSetApart =
    innermost(first.node).traits & Trait.heading ||
    /^(tr|caption|dt|legend|summary)$/.test(outermost(first.node).tag) ||
    !others.some(({ node }) => commonAncestor(node, first.node).depth >= node.depth - 1);
  if (!isShown || !isSetApart || others.some(({ many }) => many)) return [];
  const inner = yield* headingSlots(page, others);
  const { rows, run } = yield* instanceOfMarks(
    page,
    others.filter(({ slot }) => !inner.includes(slot)),
  );
  // Where records run over paragraphs, the heading may be what starts each.
  if (run && marks[0] === first && rows[0]?.[0].tag !== 'dt') return [];
  if (arePartsOfCards(page, first.node, rows)) return [];
  yield;
  const own = marks.filter(({ slot }) => slot === first.slot);
  const isWhole = others.every(({ node, slot }) => inner.includes(slot) || rowHolding(rows, node));
  return isWhole && own.every(({ node }) => headsRecords(page, node, rows)) ? [first.slot, ...inner] : [];
}
