import type { Task } from '../../common/task.ts';
import type { Page } from '../../page/page.ts';
import { hash } from '../../text/hash.ts';
import { isDelivered, type List, type RecordLocator, type Status, type Wrapper } from '../../wrapper/index.ts';
import { deniesRecords, isBarrier, isEmptyList, isNotice } from './absence.ts';
import { isFurniture, withoutHiddenCopies } from './furniture.ts';
import { filterInSteps, type Row, rowsAt, rowText } from './record.ts';
import { correctedRecords } from './repair/corrections.ts';
import { type Mapping, mapSlots } from './repair/mapping.ts';
import {
  columnSlots,
  isContested,
  isRejectedList,
  overlaps,
  type RankedRecords,
  rankRecords,
  rivalsAmong,
  scoreGroups,
} from './repair/search.ts';
import { widerLocator } from './repair/stragglers.ts';
import { type Settings, THRESHOLDS } from './repair/strategies.ts';

export interface FoundRecords {
  locator: RecordLocator;
  rows: Row[];
  mapping: Mapping;
}

/** The one decision about a list on a page. */
export interface Reading {
  readonly status: Status;
  /** The page is a login wall or an error page. */
  readonly other?: boolean;
  /** The records and their columns, unless the list is empty or withheld. */
  readonly found?: FoundRecords;
  /** Best first. */
  readonly rivals: RankedRecords[];
}

/** The stored selector's records are taken without a search from this confidence on. */
const VERIFIED = 0.9;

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
  const kept = yield* filterInSteps(rows, (row) => !isFurniture(page, row, allows));
  return 2 * kept.length >= rows.length ? kept : rows;
}

/** The stored selector's records, or a repair that has them and the like siblings that it misses. */
function* completed(wrapper: Wrapper, page: Page, settings: Settings, found: FoundRecords): Task<Reading> {
  const list = wrapper.list as List;
  yield;
  const locator = yield* widerLocator(page, list, found.rows, found.mapping);
  const rows = locator ? yield* keptRows(page, list, locator) : [];
  if (!locator || rows.length <= found.rows.length) return { status: 'ok', found, rivals: [] };
  const ranked = yield* rankRecords(wrapper, page, rows, { ...settings, strict: true });
  return { status: 'repaired', found: { locator, rows, mapping: ranked.comparison.mapping }, rivals: [ranked] };
}

/** The records of the corrected selector, if they are clearly the list. */
function* repaired(
  wrapper: Wrapper,
  page: Page,
  settings: Settings,
  best: RankedRecords,
): Task<FoundRecords | undefined> {
  const proposed = best.comparison.rows;
  if (best.confidence < THRESHOLDS.list || deniesRecords(wrapper, page, (proposed[0] as Row)[0])) return undefined;
  const locator = yield* correctedRecords(best);
  const rows = yield* keptRows(page, wrapper.list as List, locator);
  if (!rows.length || isNotice(wrapper.list as List, page, rows) || !overlaps(rows, proposed)) return undefined;
  const mapping = yield* mapSlots(page, columnSlots(wrapper), rows, { ...settings, strict: false });
  // Records in which most slots cannot be placed are a guess, however good they look.
  const lead = 2 * mapping.filter(isDelivered).length - mapping.length;
  return lead > 0 || (lead === 0 && best.confidence >= VERIFIED) ? { locator, rows, mapping } : undefined;
}

/** Verifies what the list's selectors find and, when that is in doubt, searches the page for better records. */
export function* readList(wrapper: Wrapper, page: Page, settings: Settings): Task<Reading> {
  const list = wrapper.list as List;
  const strict = new Map<RankedRecords['comparison'], RecordLocator>();
  const scored: RankedRecords[] = [];
  for (const locator of list.locators) {
    const rows = yield* keptRows(page, list, locator);
    yield;
    if (isNotice(list, page, rows)) return { status: 'ok', rivals: [] };
    if (!rows.length || isRejectedList(page, list, rows)) continue;
    const ranked = yield* rankRecords(wrapper, page, rows, { ...settings, strict: true });
    const { mapping } = ranked.comparison;
    if (ranked.confidence >= VERIFIED) return yield* completed(wrapper, page, settings, { locator, rows, mapping });
    strict.set(ranked.comparison, locator);
    scored.push(ranked);
  }
  const searched = yield* scoreGroups(wrapper, page, settings);
  const rivals = rivalsAmong([...scored, ...searched]);
  const [best] = rivals;
  const stored = best && strict.get(best.comparison);
  const slots = best?.comparison.mapping ?? [];
  if (best && stored && best.confidence >= THRESHOLDS.ok && (slots.length < 2 || slots.some(isDelivered)))
    return { status: 'ok', found: { locator: stored, ...best.comparison }, rivals: [] };
  const repair = best && !stored && !isContested(rivals) ? yield* repaired(wrapper, page, settings, best) : undefined;
  if (repair) {
    const isStored = list.locators.some(
      ({ xpath, run }) => xpath === repair.locator.xpath && run === repair.locator.run,
    );
    return { status: isStored ? 'ok' : 'repaired', found: repair, rivals: isStored ? [] : rivals };
  }
  const gone = 1 - rivals.reduce((sum, { confidence }) => sum + confidence, 0);
  if (gone < THRESHOLDS.gone) return { status: 'uncertain', rivals };
  if (isEmptyList(wrapper, page)) return { status: 'ok', rivals: [] };
  return isBarrier(wrapper, page) ? { status: 'missing', other: true, rivals: [] } : { status: 'missing', rivals };
}
