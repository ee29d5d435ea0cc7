import { spread } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import { buildLikeness, buildOf, steadyClasses } from '../../page/builds.ts';
import { firstAfter, nodesByTag } from '../../page/lookups.ts';
import { ancestorsOf, type Page, type PageNode, textLength } from '../../page/page.ts';
import { byPlace, endOf, type Row, rowsFrom } from '../../page/rows.ts';
import type { List, RecordLocator } from '../../wrapper/index.ts';
import { cellsIn } from '../cells.ts';
import { appearanceOf, resemblance } from '../evidence/appearance.ts';
import { locatorForInstance } from '../locators/list.ts';
import type { Group } from './find.ts';
import { isNonData } from './non-data.ts';
import { placeHash } from './rivals.ts';

/** The share of the records from which a slot is a usual one, and the likeness from which a sibling is a record. */
const [USUAL, ALIKE] = [0.9, 0.6];
const MOST_SIBLINGS = 30;

/** Nodes with the records' tag and name that stand among them, but in an element that the selector does not expect. */
function wrappedFellows(page: Page, rows: Row[]): PageNode[] {
  const [[first], [last]] = [rows[0] as Row, rows.at(-1) as Row];
  const [name] = steadyClasses(page, first);
  const all = nodesByTag(page, first.tag);
  const found: PageNode[] = [];
  let from = (first.parent as PageNode).id;
  for (const row of [...rows, undefined]) {
    const to = row?.[0].id ?? (last.parent as PageNode).end;
    for (const node of all.slice(firstAfter(all, from), firstAfter(all, to - 1)))
      if (node.end <= to && steadyClasses(page, node)[0] === name) found.push(node);
    if (row) from = endOf(row) - 1;
  }
  return found;
}

/** Some fellows of the records that are named or wrapped differently, and so are not selected. */
export function unselectedSiblings(page: Page, rows: Row[]): PageNode[] {
  const own = new Set(rows.flat());
  const [first] = rows[0] as Row;
  const parents = new Set(spread(rows, 5).map(([{ parent }]) => parent as PageNode));
  const beside = [...parents].flatMap(({ children }) =>
    children.filter((node) => node.tag === first.tag && !own.has(node)),
  );
  const known = new Set(beside);
  const wrapped = wrappedFellows(page, rows).filter(
    (node) => ![node, ...ancestorsOf(node)].some((each) => known.has(each)),
  );
  const siblings = [
    ...spread(beside.filter(textLength), MOST_SIBLINGS),
    ...spread(wrapped.filter(textLength), MOST_SIBLINGS),
  ];
  const places = new Set(spread(siblings.length ? rows : [], 5).map(([node]) => placeHash(page, node)));
  return siblings.filter((node) => !places.has(placeHash(page, node)));
}

/** A wider selector, when the stored one misses siblings that are built like its records and have all their values. */
export function* widerLocator(page: Page, list: List, { rows, rankings }: Group): Task<RecordLocator | undefined> {
  const siblings = unselectedSiblings(page, rows).filter((node) => !list.rejected?.includes(placeHash(page, node)));
  const usual = rankings.flatMap(({ query: { slot }, status, ranked: [best] }) =>
    status === 'ok' && best && best.comparison.nowProfile.filled >= USUAL ? { slot, ...best.comparison.column } : [],
  );
  if (!siblings.length || usual.length < 2 || rows.some(({ length }) => length > 1)) return undefined;
  const builds = spread(rows, 3).map((row) => buildOf(page, row));
  const fits = (row: Row): boolean =>
    !isNonData(page, row, list.allows) &&
    buildLikeness(page, row, builds) >= ALIKE &&
    usual.every(({ slot, stored, cells: values }) => {
      const [option, ...more] = stored?.locators.flatMap((locator) => cellsIn(page, slot, locator, row)) ?? [];
      const appearance = option && !more.length && appearanceOf(page, { ...option, row });
      return (
        appearance &&
        values.slice(0, 3).some((value) => resemblance(appearance, appearanceOf(page, value), false) > 0.5)
      );
    });
  const missed = siblings.filter((node) => fits([node]));
  if (!missed.length) return undefined;
  const labelled = usual.map(({ slot, cells }) => ({ slot, targets: cells.slice(0, 1) }));
  const starts = [
    ...new Set([...labelled.flatMap(({ targets }) => targets.map(({ row }) => row[0])), ...spread(missed, 2)]),
  ];
  const all = rowsFrom([...rows.flat(), ...missed].sort(byPlace), false);
  return yield* locatorForInstance(page, { starts, rows: all, run: false }, labelled);
}
