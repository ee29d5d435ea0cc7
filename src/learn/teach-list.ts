import { spread } from '../common/collections.ts';
import { InputError } from '../common/errors.ts';
import { cosine } from '../match/evidence/names.ts';
import { filterOf } from '../match/evidence/sketch.ts';
import { hashOfText } from '../match/evidence/texts.ts';
import type { Option } from '../match/ranking/inquiry.ts';
import { chosenOption } from '../match/ranking/options.ts';
import { isSameRejection } from '../match/ranking/rejections.ts';
import { optionsIn } from '../match/records/cells.ts';
import { furnitureAmong } from '../match/records/furniture.ts';
import { columnLocators, findsExample } from '../match/records/labelling/column-selector.ts';
import { cellsOf, type Sighting } from '../match/records/labelling/layout.ts';
import { rowHash } from '../match/records/reading.ts';
import { type Row, rowHolding } from '../match/records/record.ts';
import { listSignatureOf } from '../match/records/repair/list-signals.ts';
import { WITNESSES } from '../match/records/repair/mapping.ts';
import { columnRejection } from '../match/records/repair/options.ts';
import { type CellValue, profileOf } from '../match/records/repair/profile.ts';
import { placeHash } from '../match/records/repair/search.ts';
import { unselectedSiblings } from '../match/records/repair/stragglers.ts';
import { leavesOf } from '../page/leaves.ts';
import { ancestorsOf, isElement, type Page, type PageNode, textOf } from '../page/page.ts';
import { looksOf } from '../page/shapes.ts';
import { KEPT, type List, type Locator, type RecordLocator, type Slot } from '../wrapper/index.ts';
import { withExample, withLocator } from './teach.ts';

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
  const allows = [...new Set([...furnitureAmong(page, chosen), ...(list?.allows ?? [])])];
  const outside = leavesOf(page).all.filter((leaf) => !rowHolding(rows, leaf));
  const texts = filterOf(new Set(outside.map((leaf) => hashOfText(textOf(page, leaf)))));
  const above = ancestorsOf((rows[0] as Row)[0])
    .filter(isElement)
    .slice(0, SURROUNDINGS);
  const surroundings = above.map(({ id }) => looksOf(page).look[id] as number);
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

/** The slot, having learnt its column. It gains locators unless one finds the examples already. */
export function withColumn(page: Page, rows: Row[], { slot, targets }: Sighting, proposed?: Locator[]): Slot {
  const cells = cellsOf(rows, targets);
  const lenient = { ...slot, rules: [] };
  const known = slot.locators.find((locator) => cells.every((cell) => findsExample(page, lenient, locator, cell)));
  const own = proposed ?? (known ? [known] : columnLocators(page, slot, rows, cells));
  const valuesIn = (sample: Row[]): (Option & CellValue)[] =>
    sample.flatMap((row) =>
      own
        .flatMap((locator) => optionsIn(page, lenient, locator, row))
        .slice(0, 1)
        .map((option) => ({ ...option, row })),
    );
  // The same witnesses as in extraction, so that a page agrees with itself.
  const sample = [...new Set([...spread(rows, WITNESSES), ...cells.slice(0, 2).map(({ row }) => row)])];
  const values = valuesIn(sample);
  if (!values.length) throw new InputError(`The label for "${slot.name}" holds no text.`);
  const profile = profileOf(page, values, sample.length);
  const options = [...cells.map((cell) => chosenOption(page, slot, cell)), ...values] as [Option];
  const rejections = values.map((value) => columnRejection(page, value));
  const taught = withExample(page, { ...slot, locators: own.reduceRight(withLocator, slot.locators) }, options);
  return {
    ...taught,
    profiles: withNewest(
      slot.profiles,
      profile,
      (was) =>
        `${was.trail} ${was.caption}` === `${profile.trail} ${profile.caption}` &&
        cosine(was.formats, profile.formats) > 0.8 &&
        Math.abs(was.length - profile.length) < 0.5,
    ),
    ...(taught.rejected && {
      rejected: taught.rejected.filter((known) => !rejections.some((each) => isSameRejection(known, each))),
    }),
  };
}
