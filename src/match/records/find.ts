import type { Task } from '../../common/task.ts';
import { filterInSteps } from '../../common/task.ts';
import type { Page } from '../../page/page.ts';
import { type Row, rowText } from '../../page/rows.ts';
import { rowsAt } from '../../selectors/locate-in-record.ts';
import { hash } from '../../text/hash.ts';
import { isDelivered, type List, type RecordLocator, type Status } from '../../wrapper/index.ts';
import { correctedRecords } from '../locators/corrections.ts';
import type { Ranking } from '../rank.ts';
import type { RecordsComparison } from '../signals/records.ts';
import type { Matcher } from '../strategies.ts';
import { deniesRecords, isBlockPage, isEmptyList, isNotice } from './absence.ts';
import { widerLocator } from './missed.ts';
import { isNonData, withoutHiddenCopies } from './non-data.ts';
import {
  isContested,
  isRejectedList,
  overlaps,
  type RankedRecords,
  rankColumns,
  rankRecords,
  rivalsAmong,
  searchRecords,
} from './rivals.ts';

/** Some records, with each slot's columns in them. */
export interface Group {
  readonly rows: Row[];
  readonly rankings: readonly Ranking[];
  /** A page with no list has none. */
  readonly locator?: RecordLocator;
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

/** Stands for a record's text. Its length is added, so that a long list has no two alike by chance. */
export function rowHash(page: Page, row: Row): number {
  const text = rowText(page, row);
  return hash(text) * 1e4 + (text.length % 1e4);
}

/** A locator's records, without adverts, header rows and those that the user left out. */
export function* keptRows(page: Page, { excluded = [], allows }: List, locator: RecordLocator): Task<Row[]> {
  const all = withoutHiddenCopies(page, rowsAt(page, locator));
  yield;
  const rows = excluded.length ? yield* filterInSteps(all, (row) => !excluded.includes(rowHash(page, row))) : all;
  const kept = yield* filterInSteps(rows, (row) => !isNonData(page, row, allows));
  return 2 * kept.length >= rows.length ? kept : rows;
}

/** The stored selector's records, or a repair that has them and the like siblings that it misses. */
function* completed(matcher: Matcher, found: Required<Group>): Task<Finding> {
  const list = matcher.wrapper.list as List;
  yield;
  const locator = yield* widerLocator(matcher.page, list, found);
  const rows = locator ? yield* keptRows(matcher.page, list, locator) : [];
  if (!locator || rows.length <= found.rows.length) return { status: 'ok', found, rivals: [] };
  const ranked = yield* rankRecords(matcher, rows);
  return { status: 'repaired', found: { ...ranked.comparison, locator }, rivals: [ranked] };
}

/** The records of the corrected selector, if they are clearly the list. */
function* repaired(matcher: Matcher, best: RankedRecords): Task<Finding['found']> {
  const { wrapper, page } = matcher;
  const proposed = best.comparison.rows;
  if (best.confidence < CONFIDENCE.repaired || deniesRecords(wrapper, page, (proposed[0] as Row)[0])) return undefined;
  const locator = yield* correctedRecords(best);
  const rows = yield* keptRows(page, wrapper.list as List, locator);
  if (!rows.length || isNotice(wrapper.list as List, page, rows) || !overlaps(rows, proposed)) return undefined;
  const rankings = yield* rankColumns(matcher, rows, { isNew: true });
  // Records in which most slots cannot be placed are a guess, however good they look.
  const lead = 2 * rankings.filter(isDelivered).length - rankings.length;
  return lead > 0 || (lead === 0 && best.confidence >= CONFIDENCE.verified) ? { locator, rows, rankings } : undefined;
}

/** Verifies what the list's selectors find and, when that is in doubt, searches the page for better records. */
export function* findRecords(matcher: Matcher): Task<Finding> {
  const { wrapper, page, strategy } = matcher;
  const list = wrapper.list as List;
  const stored = new Map<RecordsComparison, RecordLocator>();
  const scored: RankedRecords[] = [];
  for (const locator of list.locators) {
    const rows = yield* keptRows(page, list, locator);
    yield;
    if (isNotice(list, page, rows)) return { status: 'ok', rivals: [] };
    if (!rows.length || isRejectedList(page, list, rows)) continue;
    if (!strategy.records)
      return { status: 'ok', found: { locator, rows, rankings: yield* rankColumns(matcher, rows) }, rivals: [] };
    const ranked = yield* rankRecords(matcher, rows);
    if (ranked.confidence >= CONFIDENCE.verified) return yield* completed(matcher, { ...ranked.comparison, locator });
    stored.set(ranked.comparison, locator);
    scored.push(ranked);
  }
  if (!strategy.records) return { status: 'missing', rivals: [] };
  const rivals = rivalsAmong([...scored, ...(yield* searchRecords(matcher))]);
  const [best] = rivals;
  const locator = best && stored.get(best.comparison);
  const rankings = best?.comparison.rankings ?? [];
  if (best && locator && best.confidence >= CONFIDENCE.ok && (rankings.length < 2 || rankings.some(isDelivered)))
    return { status: 'ok', found: { ...best.comparison, locator }, rivals: [] };
  const found = best && !locator && !isContested(rivals) ? yield* repaired(matcher, best) : undefined;
  if (found) {
    const isStored = list.locators.some(({ xpath, run }) => xpath === found.locator.xpath && run === found.locator.run);
    return { status: isStored ? 'ok' : 'repaired', found, rivals: isStored ? [] : rivals };
  }
  const gone = 1 - rivals.reduce((sum, { confidence }) => sum + confidence, 0);
  if (gone < CONFIDENCE.missing) return { status: 'uncertain', rivals };
  if (isEmptyList(wrapper, page)) return { status: 'ok', rivals: [] };
  return isBlockPage(wrapper, page) ? { status: 'missing', isOther: true, rivals: [] } : { status: 'missing', rivals };
}
