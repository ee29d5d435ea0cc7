import { spread } from '../common/collections.ts';
import { filterOf } from '../match/evidence/fingerprint.ts';
import { listSignatureOf } from '../match/evidence/list-signature.ts';
import { hashOfText } from '../match/evidence/texts.ts';
import { rowHash } from '../match/records/find.ts';
import { unselectedSiblings } from '../match/records/missed.ts';
import { nonDataKindsAmong } from '../match/records/non-data.ts';
import { placeHash } from '../match/records/rivals.ts';
import { leavesOf } from '../page/leaves.ts';
import type { Page, PageNode } from '../page/page.ts';
import { ancestorsOf, isElement, textOf } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { rowHolding } from '../page/rows.ts';
import { tagClassesOf } from '../page/tag-classes.ts';
import type { List, RecordLocator } from '../wrapper/index.ts';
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
  const signature = { ...listSignatureOf(page, rows), texts, surroundings };
  const places = spread(rows, 5).map(([node]) => placeHash(page, node));
  // Siblings that are no records here are none on other pages either.
  const passed = unselectedSiblings(page, rows).map((node) => placeHash(page, node));
  const rejected = [...new Set([...(list?.rejected ?? []), ...passed])]
    .filter((place) => !places.includes(place))
    .slice(0, KEPT.rejections);
  const excluded = [...new Set([...unwanted.map((row) => rowHash(page, row)), ...(list?.excluded ?? [])])];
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
  };
}
