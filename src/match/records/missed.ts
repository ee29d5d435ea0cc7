import { spread } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import { buildLikeness, buildOf, firstLeaves, leavesIn, steadyClasses } from '../../page/builds.ts';
import { innermost, leafCount, outermost } from '../../page/leaves.ts';
import { commonAncestor, contains, isElement, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { repliesIn } from '../../page/peers.ts';
import { byPlace, endOf, type Row, rowHolding, rowsFrom } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import { checkedSteps, walk } from '../../selectors/locate.ts';
import { rowsAt } from '../../selectors/locate-in-record.ts';
import { formatOf } from '../../text/formats.ts';
import { ratio, sharedCount } from '../../text/likeness.ts';
import type { List, RecordLocator } from '../../wrapper/index.ts';
import { firstCellsIn } from '../cells.ts';
import { appearanceOf, resemblance } from '../evidence/appearance.ts';
import { locatorForInstance } from '../locators/list.ts';
import type { Group } from './find.ts';
import { nonDataKindOf } from './non-data.ts';

/** The share of the records from which a slot is a usual one. */
const USUAL = 0.9;
/** The likeness of build from which a thing beside the records may be one. */
const ALIKE = 0.6;
const ALIKE_IF_NAMED = 0.4;
const MOST_BESIDE = 60;

/** Nodes with the records' name that stand among or just around them, in an element that the selector does not expect. */
function namesakesOf(page: Page, rows: Row[], isFree: (node: PageNode) => boolean): PageNode[] {
  const [[first], [last]] = [rows[0] as Row, rows.at(-1) as Row];
  const [name] = steadyClasses(page, first);
  const container = commonAncestor(first.parent as PageNode, last.parent as PageNode);
  const found: PageNode[] = [];
  const add = (node: PageNode): void => {
    if (steadyClasses(page, node)[0] === name && (name || node.tag === first.tag) && isFree(node)) found.push(node);
  };
  let from = container.id + 1;
  for (const row of [...rows.filter(({ outer }) => !outer), undefined]) {
    const to = row?.[0].id ?? container.end;
    for (const node of page.nodes.slice(from, to)) if (node.end <= to && isElement(node)) add(node);
    if (row) from = endOf(row);
  }
  // A featured record often stands just before the container of the others.
  if (name) for (const node of container.parent?.children ?? []) if (node !== container) add(node);
  return found;
}

const formatsIn = (page: Page, row: Row): Set<string> =>
  new Set(
    firstLeaves(page, row).map((leaf) => formatOf(textOf(page, leaf)) ?? (leaf.traits & Trait.link ? 'link' : 'words')),
  );

/** The things in the box just before the list that hold the same kinds of value, as the top three of a ranking may. */
export function leadersOf(page: Page, rows: Row[]): PageNode[] {
  if (!rows.length) return [];
  const [first, last] = [rows[0] as Row, rows.at(-1) as Row];
  const container = outermost(commonAncestor(first[0].parent as PageNode, last[0].parent as PageNode));
  const box = container.parent?.children.slice(0, container.index).findLast(textLength);
  if (!box || !page.cues.layout || box.traits & Trait.margin) return [];
  const wanted = [...formatsIn(page, first)];
  // Words and links alone are in any box.
  if (wanted.length <= 2) return [];
  const isAlike = (node: PageNode): boolean =>
    ratio(leafCount(page, node), leavesIn(page, first)) >= ALIKE &&
    sharedCount(wanted, formatsIn(page, [node])) === wanted.length;
  const items = innermost(box).children.slice(0, MOST_BESIDE).filter(isAlike);
  return items.length ? items : [box].filter(isAlike);
}

/** What the selector would find in the records' part of the page, if it did not ask what a record has or lacks. */
function filteredOut(page: Page, locator: RecordLocator, rows: Row[], own: ReadonlySet<PageNode>): PageNode[] {
  const steps = checkedSteps(locator) ?? [];
  const last = steps.at(-1);
  const tests = last?.tests?.filter(({ kind }) => kind !== 'has' && kind !== 'lacks');
  if (!last || tests?.length === last.tests?.length) return [];
  const region = commonAncestor((rows[0] as Row)[0], (rows.at(-1) as Row)[0]);
  return walk(page, steps.with(-1, { ...last, tests })).filter((node) => !own.has(node) && contains(region, node));
}

/** What stands in the list's region and is neither a match of its selector nor a heading. */
export function besideRows(page: Page, rows: Row[], locator: RecordLocator): PageNode[] {
  const matches = rowsAt(page, locator);
  const isFree = (node: PageNode): boolean => {
    const holdsMatch =
      (rowHolding(matches, page.nodes[node.end - 1] as PageNode) ??
        matches.find(([start]) => contains(node, start))) !== undefined;
    return isElement(node) && textLength(node) > 0 && !rowHolding(matches, node) && !holdsMatch;
  };
  if (!rows.length) return [];
  const [first] = rows[0] as Row;
  const own = new Set(matches.flat());
  const parents = new Set(spread(rows, MOST_BESIDE).map(([{ parent }]) => parent as PageNode));
  // In data, a record's siblings are other fields of what holds it.
  const siblings = [...parents].flatMap(({ children }) =>
    children.filter((node) => !own.has(node) && (page.cues.layout || node.tag === first.tag)),
  );
  const namesakes = [...namesakesOf(page, rows, (node) => !own.has(node)), ...filteredOut(page, locator, rows, own)];
  const replies = rows.flatMap((row) => (row.length > 1 || row.holes || page.cues.keys ? [] : repliesIn(page, row[0])));
  const isHeading = (node: PageNode): boolean =>
    leafCount(page, node) < 3 && Boolean(innermost(node).traits & Trait.heading);
  const all = [...new Set([...spread(namesakes, MOST_BESIDE), ...spread(siblings, MOST_BESIDE)])].filter(
    (node) => isFree(node) && !isHeading(node),
  );
  const isWrapper = (node: PageNode): boolean =>
    !namesakes.includes(node) && namesakes.some((inner) => contains(node, inner));
  const things = all.filter((node) => !isWrapper(node));
  return [
    ...things.filter((node) => !things.some((outer) => outer !== node && contains(outer, node))),
    ...replies,
  ].sort(byPlace);
}

/** A wider selector, when some of the things beside the records are built like them and have all their usual values. */
export function* widerLocator(
  page: Page,
  list: List,
  { rows, rankings }: Group,
  beside: PageNode[],
): Task<RecordLocator | undefined> {
  const usual = rankings.flatMap(({ query: { slot }, status, ranked: [best] }) =>
    status === 'ok' && best && best.comparison.nowProfile.filled >= USUAL && !slot.scope
      ? { slot, ...best.comparison.column }
      : [],
  );
  // What a JSON list's selector leaves out is of another type.
  if (page.cues.keys || !beside.length || !usual.length || rows.some(({ length }) => length > 1)) return undefined;
  const builds = spread(rows, 3).map((row) => buildOf(page, row));
  const hasName = (node: PageNode): boolean =>
    steadyClasses(page, node).some((name) => steadyClasses(page, (rows[0] as Row)[0]).includes(name));
  const fits = (row: Row): boolean =>
    !nonDataKindOf(page, row, list.allows) &&
    (usual.length > 1 || hasName(row[0]) || rowHolding(rows, row[0]) !== undefined) &&
    buildLikeness(page, row, builds) >= (hasName(row[0]) ? ALIKE_IF_NAMED : ALIKE) &&
    usual.every(({ slot, stored, cells }) => {
      const [cell, ...more] = firstCellsIn(page, slot, stored?.locators ?? [], row);
      const appearance = cell && (!more.length || slot.many) && appearanceOf(page, cell);
      return (
        appearance && cells.slice(0, 3).some((other) => resemblance(appearance, appearanceOf(page, other), false) > 0.5)
      );
    });
  const missed = rowsFrom(beside, false)
    .filter(fits)
    .map(([start]) => start);
  if (!missed.length) return undefined;
  const labelled = usual.map(({ slot, cells }) => ({ slot, targets: cells.slice(0, 1) }));
  const starts = [...new Set([...usual.map(({ cells }) => cells[0].row[0]), ...spread(missed, 2)])];
  const all = rowsFrom([...rows.flat(), ...missed].sort(byPlace), false);
  return yield* locatorForInstance(page, { starts, rows: all, run: false }, labelled);
}
