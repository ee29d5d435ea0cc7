import { spread } from '../common/collections.ts';
import type { Task } from '../common/task.ts';
import { chosenCell } from '../match/cells.ts';
import { filterOf } from '../match/evidence/fingerprint.ts';
import { listSignatureOf } from '../match/evidence/list-signature.ts';
import { placeOf } from '../match/evidence/place.ts';
import { hashOfText } from '../match/evidence/texts.ts';
import { readGroup } from '../match/extract.ts';
import { listKeysOf } from '../match/records/arrays.ts';
import { skipsBeside } from '../match/records/find.ts';
import { nonDataKindsAmong } from '../match/records/non-data.ts';
import { regionOf } from '../match/records/regions.ts';
import { placeHash, rankColumns } from '../match/records/rivals.ts';
import type { Skip } from '../match/records/skips.ts';
import { exclusionOf, isExcluded, kindOfSkip, sortedRows } from '../match/records/skips.ts';
import { matcherFor } from '../match/strategies.ts';
import { leavesOf } from '../page/leaves.ts';
import type { Page, PageNode } from '../page/page.ts';
import { ancestorsOf, isElement, textOf } from '../page/page.ts';
import { findOne } from '../page/path.ts';
import type { Row } from '../page/rows.ts';
import { rowHolding } from '../page/rows.ts';
import { tagClassesOf } from '../page/tag-classes.ts';
import type { List, RecordLocator, Wrapper } from '../wrapper/index.ts';
import { KEPT } from '../wrapper/index.ts';
import { withLocator } from './teach-slot.ts';

const MOST_EXCLUDED = 100;
const SURROUNDINGS = 8;

/** The newest first, in place of any older one of the same layout. */
function withNewest<Item>(items: Item[] = [], item: Item, isSameLayout: (other: Item) => boolean): Item[] {
  return [item, ...items.filter((other) => !isSameLayout(other))].slice(0, KEPT.locators);
}

export interface Records {
  locator: RecordLocator;
  rows: Row[];
  /** Nodes in records that the user chose. */
  labelled?: PageNode[];
  /** Records that the locator finds and that the user left out. */
  unwanted?: Row[];
}

/** The list, having learnt that this locator finds its records. */
export function withRecords(
  page: Page,
  list: List | undefined,
  { locator, rows, labelled = [], unwanted = [] }: Records,
): List {
  const chosen = labelled.map((node) => rowHolding(rows, node)).filter((row) => row !== undefined);
  const allows = [...new Set([...nonDataKindsAmong(page, chosen), ...(list?.allows ?? [])])];
  const outside = leavesOf(page).all.filter((leaf) => !rowHolding(rows, leaf));
  const texts = filterOf(new Set(outside.map((leaf) => hashOfText(textOf(page, leaf)))));
  const above = ancestorsOf((rows[0] as Row)[0])
    .filter(isElement)
    .slice(0, SURROUNDINGS);
  const surroundings = above.map(({ id }) => tagClassesOf(page).tagClass[id] as number);
  const signature = {
    ...listSignatureOf(page, rows),
    texts,
    surroundings,
    region: regionOf(page, rows),
    ...(page.cues.keys && { keys: listKeysOf(page, rows as [Row]) }),
  };
  const places = spread(rows, 5).map(([node]) => placeHash(page, node));
  const rejected = list?.rejected?.filter((place) => !places.includes(place)) ?? [];
  // A record that is chosen now is no longer left out.
  const kept =
    list?.excluded?.filter((hash) => !chosen.some((row) => isExcluded(page, { ...list, excluded: [hash] }, row))) ?? [];
  const excluded = [...new Set([...unwanted.map((row) => exclusionOf(page, row, rows)), ...kept])];
  return {
    locators: withLocator(list?.locators ?? [], locator),
    signatures: withNewest(
      list?.signatures,
      signature,
      ({ tag, surroundings }) => tag === signature.tag && `${surroundings}` === `${signature.surroundings}`,
    ),
    ...(allows.length && { allows }),
    ...(excluded.length && { excluded: excluded.slice(0, MOST_EXCLUDED) }),
    ...(rejected.length && { rejected }),
    ...(list?.passed && { passed: list.passed }),
  };
}

/** The list, having learnt that these skips are no records. */
export function withPassed(page: Page, list: List, skips: readonly Skip[], rows: readonly Row[]): List {
  const passed = [...new Set([...skips.map((skip) => kindOfSkip(page, skip, rows)), ...(list.passed ?? [])])];
  return passed.length ? { ...list, passed: passed.slice(0, MOST_EXCLUDED) } : list;
}

/**
 * The wrapper, having learnt how the odd records of this page were read. The user has seen them, so neither what was
 * left out nor what was found away from its selector is drift.
 */
export function* withPageSeen(wrapper: Wrapper, page: Page, locator: RecordLocator): Task<Wrapper> {
  const list = wrapper.list as List;
  const matcher = matcherFor(wrapper, page, { strategy: 'adaptive' });
  const sorted = yield* sortedRows(page, wrapper, locator);
  const { records, skips } = yield* readGroup(matcher, {
    ...sorted,
    locator,
    rankings: yield* rankColumns(matcher, sorted.rows),
  });
  const beside = skipsBeside(page, { ...list, signatures: [] }, { rows: sorted.rows, locator });
  const slots = wrapper.slots.map((slot) => {
    const places = records.flatMap(({ row, fields }) => {
      const { status, path, attribute } = fields[slot.name] ?? {};
      return status === 'repaired' && path
        ? placeOf(page, chosenCell(page, slot, { ...findOne(page, path, attribute), row }))
        : [];
    });
    return places.length
      ? { ...slot, accepted: [...new Set([...places, ...(slot.accepted ?? [])])].slice(0, KEPT.rejections) }
      : slot;
  });
  return { ...wrapper, slots, list: withPassed(page, list, [...sorted.skips, ...skips, ...beside], sorted.rows) };
}
