import { groupBy } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import type { Instance } from '../../match/locators/list.ts';
import { buildLikeness, buildOf } from '../../page/builds.ts';
import { outermost } from '../../page/leaves.ts';
import { commonAncestor, contains, type Page, type PageNode, type Target, textLength } from '../../page/page.ts';
import { byPlace, type Row, rowHolding, rowsFrom } from '../../page/rows.ts';
import { instanceOf } from './instance.ts';
import { requireItems } from './items.ts';

/** A label, with its node found. */
export interface Mark extends Target {
  readonly slot: string;
  readonly record?: number;
  readonly many?: boolean;
}

/** Below this likeness of build, two neighbours may be the halves of one record. */
const HALVES = 0.6;

const nodesOf = (groups: Iterable<Mark[]>): PageNode[][] => [...groups].map((marks) => marks.map(({ node }) => node));

/** The marks of each record, counting a sibling between two records as part of the first. */
function marksByRow(rows: Row[], marks: Mark[]): Mark[][] {
  const runs = rowsFrom(
    rows.map(([first]) => first),
    true,
  );
  const groups = groupBy(marks, ({ node }) => {
    const run = rowHolding(runs, node);
    // What follows the last record is the page's, unless records run on.
    return run === runs.at(-1) && !rowHolding(rows, node) ? undefined : run;
  });
  groups.delete(undefined);
  return [...groups.values()];
}

/** Whether values of different slots were each taken for a whole record, as the paragraphs of one announcement are. */
function splitsOneRecord(page: Page, rows: Row[], groups: Mark[][]): boolean {
  const slots = groups.map((marks) => marks.map(({ slot }) => slot).join());
  const isOneValue = ([mark]: Mark[]): boolean => {
    const row = rowHolding(rows, mark?.node as PageNode);
    return !row || row[0].tag === 'p' || 2 * textLength(mark?.node as PageNode) > textLength(row[0]);
  };
  const [first, second] = groups.map(([mark]) => rowHolding(rows, mark?.node as PageNode));
  // A story and its score may stand in two rows, each built its own way.
  const areHalves =
    first &&
    second &&
    rows.indexOf(second) === rows.indexOf(first) + 1 &&
    !groups[0]?.some(({ slot }) => groups[1]?.some((other) => other.slot === slot)) &&
    buildLikeness(page, second, [buildOf(page, first)]) < HALVES;
  return new Set(slots).size > 1 && (Boolean(areHalves) || groups.every(isOneValue));
}

/** Labels in page order, cut wherever a slot comes round again. */
function inTurns(marks: Mark[]): Mark[][] {
  const groups: Mark[][] = [];
  for (const mark of marks.toSorted((a, b) => byPlace(a.node, b.node))) {
    const last = groups.at(-1);
    if (last && (mark.many || !last.some(({ slot }) => slot === mark.slot))) last.push(mark);
    else groups.push([mark]);
  }
  return groups;
}

/** Groups labels that have no record numbers, by the list that holds the most of them. */
function* groupByPlace(page: Page, marks: Mark[]): Task<Mark[][]> {
  const trials = [];
  for (const seeds of groupBy(marks, ({ slot }) => slot).values()) {
    if (seeds.some(({ many }) => many) && marks.some(({ many }) => !many)) continue;
    const distinct = groupBy(seeds, ({ node, many }) => (many ? 0 : outermost(node)));
    const { rows } = yield* instanceOf(page, nodesOf(distinct.values()));
    const groups = marksByRow(rows, marks);
    if (rows.length > 1) trials.push({ rows, groups, held: groups.flat().length, seeds: distinct.size });
  }
  const [best] = trials.sort(
    (a, b) =>
      b.held - a.held || a.groups.length - b.groups.length || b.seeds - a.seeds || b.rows.length - a.rows.length,
  );
  if (!best) return inTurns(marks);
  return splitsOneRecord(page, best.rows, best.groups) ? inTurns(best.groups.flat()) : best.groups;
}

/** Numbered labels without those of the page, which lie before or beside the list that the repeated slots make. */
function* withoutPageMarks(page: Page, marks: Mark[]): Task<Mark[]> {
  const repeated = [...groupBy(marks, ({ slot }) => slot).values()]
    .filter((own) => groupBy(own, ({ record }) => record).size > 1 && groupBy(own, ({ node }) => node).size > 1)
    .flat();
  if (!repeated.length || repeated.length === marks.length) return marks;
  const { rows } = yield* instanceOf(page, nodesOf(groupBy(repeated, ({ record }) => record).values()));
  const [[first], [last]] = [rows[0], rows.at(-1)] as [Row, Row];
  const list = commonAncestor(first.parent as PageNode, last);
  const isLeader = (node: PageNode): boolean =>
    first.index > 0 && contains(first.parent?.children[first.index - 1] as PageNode, node) && first.tag === 'p';
  return marks.filter(({ node }) => contains(list, node) && (node.id >= first.id || isLeader(node)));
}

/** The records that labels are in. A label that none of them holds is the page's. */
export function* instanceOfMarks(page: Page, marks: Mark[], parents?: readonly Row[]): Task<Instance> {
  if (page.cues.keys) return requireItems(page, marks, parents);
  if (parents)
    return yield* instanceOf(
      page,
      nodesOf(
        marks.some(({ record }) => record !== undefined)
          ? groupBy(marks, ({ record }) => record).values()
          : inTurns(marks),
      ),
      parents,
    );
  const given = marks.filter(({ record }) => record !== undefined);
  if (!given.length) return yield* instanceOf(page, nodesOf(yield* groupByPlace(page, marks)));
  const numbered = groupBy(yield* withoutPageMarks(page, given), ({ record }) => record);
  const instance = yield* instanceOf(page, nodesOf(numbered.values()));
  if (instance.rows.length < 2 && numbered.size === 1) {
    const [first, ...others] = yield* groupByPlace(page, marks);
    const placed = first && !others.length && (yield* instanceOf(page, nodesOf([first])));
    return placed && placed.rows.length > 2 ? placed : instance;
  }
  return given.length < marks.length ? yield* instanceOf(page, nodesOf(marksByRow(instance.rows, marks))) : instance;
}
