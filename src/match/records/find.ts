import { mean, spread } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import { firstLeaves } from '../../page/builds.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { textOf } from '../../page/page.ts';
import type { Row } from '../../page/rows.ts';
import { holds, lengthOf, rowHolding } from '../../page/rows.ts';
import { isWholly } from '../../page/shown-text.ts';
import { Trait } from '../../page/traits.ts';
import { rowsAt } from '../../selectors/locate-in-record.ts';
import { isDelivered, type List, type RecordLocator, type Status } from '../../wrapper/index.ts';
import { areNested, firstCellsIn } from '../cells.ts';
import { hadText } from '../evidence/fingerprint.ts';
import { hashOfText } from '../evidence/texts.ts';
import { correctedColumn, correctedRecords } from '../locators/corrections.ts';
import type { Ranked, Ranking } from '../rank.ts';
import { placedColumns, VETOED } from '../rank.ts';
import type { RecordsComparison } from '../signals/records.ts';
import type { Matcher } from '../strategies.ts';
import { deniesRecords, isBlockPage, isEmptyList, isNotice, saysNoResults } from './absence.ts';
import { isWholeArray } from './arrays.ts';
import { besideRows, leadersOf, widerLocator } from './missed.ts';
import { nonDataKindOf } from './non-data.ts';
import { isElsewhere } from './regions.ts';
import {
  isContested,
  isRejectedList,
  overlaps,
  placeHash,
  type RankedRecords,
  rankColumns,
  rankRecords,
  rivalsAmong,
  searchRecords,
} from './rivals.ts';
import type { Skip } from './skips.ts';
import { isExcluded, kindOfSkip, sortedRows } from './skips.ts';

/** Some records, with each slot's columns in them. */
export interface Group {
  readonly rows: Row[];
  readonly rankings: readonly Ranking[];
  /** A page with no list has none. */
  readonly locator?: RecordLocator;
  readonly skips?: readonly Skip[];
}

/** The one decision about a list on a page. */
export interface Finding {
  readonly status: Status;
  /** The page is a login wall or an error page. */
  readonly isOther?: boolean;
  /** Absent when the list is empty or withheld. */
  readonly found?: Required<Group>;
  /** Best first. */
  readonly rivals: RankedRecords[];
}

/** The least confidence for each status. */
const CONFIDENCE = {
  ok: 0.6,
  repaired: 0.8,
  missing: 0.6,
  /** Enough to skip the search. */
  verified: 0.9,
};

/** With links in no more than this share of the records, many lack one. */
const MANY_LINKLESS = 0.7;

/** What stands beside some records, unless the user has left out its like or it was on the labelled page as it is. */
export function skipsBeside(
  page: Page,
  list: List,
  { rows, locator }: Pick<Required<Group>, 'rows' | 'locator'>,
): Skip[] {
  const isOld = (node: PageNode): boolean =>
    firstLeaves(page, [node]).every((leaf) =>
      list.signatures?.some(({ texts }) => texts && hadText({ texts }, hashOfText(textOf(page, leaf)))),
    );
  const beside = besideRows(page, rows, locator);
  const leaders = leadersOf(page, rows).filter((node) => !beside.some((other) => areNested({ node }, { node: other })));
  return [...leaders, ...beside]
    .filter((node) => !isWholly(page, node, Trait.hidden) && !isOld(node) && !isExcluded(page, list, [node]))
    .filter((node) => !list.rejected?.includes(placeHash(page, node)))
    .map(
      (node): Skip => ({
        row: [node],
        why: nonDataKindOf(page, [node], list.allows) ?? (leaders.includes(node) ? 'foreign' : 'unlike'),
      }),
    )
    .filter((skip) => !list.passed?.includes(kindOfSkip(page, skip, rows)));
}

/** The stored selector's records, or a repair that has them and the like ones that it misses. */
function* completed(matcher: Matcher, found: Required<Group>): Task<Finding> {
  const { page, wrapper } = matcher;
  const list = wrapper.list as List;
  yield;
  const first = placedColumns(found.rankings)[0]?.cells[0]?.row ?? (found.rows[0] as Row);
  const isEmpty = saysNoResults(wrapper, page, first[0]);
  if (isEmpty || isElsewhere(page, wrapper, found.rows))
    return {
      status: isEmpty ? 'ok' : 'uncertain',
      rivals: [{ ...(yield* rankRecords(matcher, found.rows)), confidence: VETOED }],
    };
  const beside = skipsBeside(page, list, found);
  const locator = yield* widerLocator(
    page,
    list,
    found,
    beside.flatMap(({ row, why }) => (why === 'foreign' ? [] : row[0])),
  );
  const wider = locator && (yield* sortedRows(page, wrapper, locator));
  if (!locator || !wider || wider.rows.length <= found.rows.length)
    return { status: 'ok', found: { ...found, skips: [...found.skips, ...beside] }, rivals: [] };
  const ranked = yield* rankRecords(matcher, wider.rows);
  const skips = [...wider.skips, ...skipsBeside(page, list, { ...wider, locator })];
  return { status: 'repaired', found: { ...ranked.comparison, locator, skips }, rivals: [ranked] };
}

/** Whether the corrected selector's records are most of those that it was written for. */
const coversMost = (rows: Row[], proposed: Row[]): boolean =>
  overlaps(rows, proposed) &&
  mean(spread(proposed, 20), (row) => rows.some(([start]) => holds(row, start)) || Boolean(rowHolding(rows, row[0]))) >=
    0.5;

/**
 * A link says which thing a record is. When every labelled record had one, and a repair finds many with none, it may
 * have taken in another kind of row. Those are reported, and come back if the repair is accepted.
 */
function withoutLinkless({ page }: Matcher, found: Required<Group>): Required<Group> {
  const link = found.rankings.find((each) => {
    const { example, profile, nowProfile } = each.ranked[0]?.comparison ?? {};
    return (
      isDelivered(each) &&
      example?.attribute === 'href' &&
      profile?.filled === 1 &&
      (nowProfile?.filled ?? 1) <= MANY_LINKLESS
    );
  });
  const locators = link ? correctedColumn((link.ranked[0] as Ranked).comparison, found.rows) : [];
  if (!link || !locators.length) return found;
  const linkless = new Set(found.rows.filter((row) => !firstCellsIn(page, link.query.slot, locators, row).length));
  const skips = [...found.skips, ...[...linkless].map((row): Skip => ({ row, why: 'linkless' }))];
  return { ...found, rows: found.rows.filter((row) => !linkless.has(row)), skips };
}

/** The records of the corrected selector, if they are clearly the list. */
function* repaired(matcher: Matcher, best: RankedRecords): Task<Finding['found']> {
  const { wrapper, page } = matcher;
  const proposed = best.comparison.rows;
  if (best.confidence < CONFIDENCE.repaired || deniesRecords(wrapper, page, (proposed[0] as Row)[0])) return undefined;
  const locator = yield* correctedRecords(best);
  const { rows, skips } = yield* sortedRows(
    page,
    { ...wrapper, list: { ...(wrapper.list as List), signatures: [] } },
    locator,
  );
  if (!rows.length || isNotice(wrapper.list as List, page, rows) || !coversMost(rows, proposed)) return undefined;
  const rankings = yield* rankColumns(matcher, rows, { isNew: true });
  // Records in which most slots cannot be placed are a guess, however good they look.
  const lead = 2 * rankings.filter(isDelivered).length - rankings.length;
  if (lead < 0 || (lead === 0 && best.confidence < CONFIDENCE.verified)) return undefined;
  const matches = rowsAt(page, locator);
  const dropped = proposed.flatMap((row): Skip[] =>
    lengthOf(row) && !rowHolding(matches, row[0]) && !matches.some(([start]) => holds(row, start))
      ? [{ row, why: nonDataKindOf(page, row) ?? 'unlike' }]
      : [],
  );
  return withoutLinkless(matcher, { locator, rows, rankings, skips: [...skips, ...dropped] });
}

/** Verifies what the list's selectors find and, when that is in doubt, searches the page for better records. */
export function* findRecords(matcher: Matcher): Task<Finding> {
  const { wrapper, page, strategy } = matcher;
  const list = wrapper.list as List;
  const stored = new Map<RecordsComparison, Required<Group>>();
  const scored: RankedRecords[] = [];
  for (const locator of list.locators) {
    const { rows, skips } = yield* sortedRows(page, wrapper, locator);
    yield;
    if (isNotice(list, page, rows)) return { status: 'ok', rivals: [] };
    if (!rows.length || isRejectedList(page, list, rows) || isWholeArray(page, rows)) continue;
    if (!strategy.records)
      return { status: 'ok', found: { locator, rows, skips, rankings: yield* rankColumns(matcher, rows) }, rivals: [] };
    const ranked = yield* rankRecords(matcher, rows);
    const group = { rows, rankings: ranked.comparison.rankings, locator, skips };
    // An array under its own keys is the list, whatever has become of its items' keys.
    if (ranked.confidence >= CONFIDENCE.verified || page.cues.keys) return yield* completed(matcher, group);
    stored.set(ranked.comparison, group);
    scored.push(ranked);
  }
  if (!strategy.records) return { status: 'missing', rivals: [] };
  const rivals = rivalsAmong([...scored, ...(yield* searchRecords(matcher))]);
  const [best] = rivals;
  const group = best && stored.get(best.comparison);
  const rankings = best?.comparison.rankings ?? [];
  if (best && group && best.confidence >= CONFIDENCE.ok && (rankings.length < 2 || rankings.some(isDelivered)))
    return yield* completed(matcher, group);
  const found = best && !group && !isContested(rivals) ? yield* repaired(matcher, best) : undefined;
  if (found) {
    const isStored = list.locators.some(({ xpath, run }) => xpath === found.locator.xpath && run === found.locator.run);
    return { status: isStored ? 'ok' : 'repaired', found, rivals: isStored ? [] : rivals };
  }
  const gone = 1 - rivals.reduce((sum, { confidence }) => sum + confidence, 0);
  if (gone < CONFIDENCE.missing) return { status: 'uncertain', rivals };
  if (isEmptyList(wrapper, page)) return { status: 'ok', rivals: [] };
  return isBlockPage(wrapper, page) ? { status: 'missing', isOther: true, rivals: [] } : { status: 'missing', rivals };
}
