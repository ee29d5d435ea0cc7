import { spread } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import { filterInSteps, mapInSteps } from '../../common/task.ts';
import { buildKeyOf, firstLeaves, leavesIn, nodesOf, steadyClasses } from '../../page/builds.ts';
import { outermost } from '../../page/leaves.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { ancestorsOf, textLength, textOf } from '../../page/page.ts';
import { absolutePath } from '../../page/path.ts';
import type { Row } from '../../page/rows.ts';
import { byPlace, RECORDS_PER_STEP, rowText } from '../../page/rows.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { isHeadingRow } from '../../selectors/headings.ts';
import { rowsAt } from '../../selectors/locate-in-record.ts';
import { withoutNumbers } from '../../text/digits.ts';
import { hash } from '../../text/hash.ts';
import { quote } from '../../text/phrases.ts';
import type { List, RecordLocator, Skipped, Wrapper } from '../../wrapper/index.ts';
import { nonDataKindOf, withoutCopies } from './non-data.ts';
import { foreignRows, isDivider } from './regions.ts';

/** Something in or like the list that is not read as a record. */
export interface Skip {
  readonly row: Row;
  readonly why: keyof typeof CAUSES;
  readonly heading?: PageNode;
}

const CAUSES = {
  advert: 'is marked as an advert',
  header: 'is a header row',
  note: 'is a note across the table',
  footer: 'is in the table’s footer',
  total: 'sums up the rows above it',
  filtered: 'is hidden, and the labelled records were not',
  foreign: 'looks like a record, and stands outside the list',
  unlike: 'stands among the records, and is built unlike them',
  linkless: 'has no link, as every labelled record had',
  blank: 'is built like the records, and lacks their values',
};
const SURELY_NO_RECORD = new Set<Skip['why']>(['advert', 'header', 'note', 'footer', 'total']);
const LONGEST_RAW = 200;
const LONGEST_BADGE = 20;

/** Its length is added, so that a long list has no two alike by chance. */
const hashOfRow = (text: string): number => hash(text) * 1e4 + (text.length % 1e4);

/** Stands for a record that the user left out. A total has another sum on the next page, and is still the total. */
export function exclusionOf(page: Page, row: Row, rows: readonly Row[]): number {
  const masked = withoutNumbers(rowText(page, row));
  const isTelling =
    /\p{L}/u.test(masked) &&
    rows.every((other) => other[0] === row[0] || withoutNumbers(rowText(page, other)) !== masked);
  return hashOfRow(isTelling ? masked : rowText(page, row));
}

export function isExcluded(page: Page, { excluded }: List, row: Row): boolean {
  const text = excluded?.length ? rowText(page, row) : undefined;
  return text !== undefined && [text, withoutNumbers(text)].some((each) => excluded?.includes(hashOfRow(each)));
}

/** Equal for skips of one kind on any page of the layout. One that is named like the records is known by its badge or its build. */
export function kindOfSkip(page: Page, { row, why, heading }: Skip, rows: readonly Row[]): number {
  const nameOf = (node: PageNode): string => `${node.tag}.${steadyClasses(page, node)}`;
  if (SURELY_NO_RECORD.has(why)) return hash(why);
  if (why === 'foreign')
    return hash(`${ancestorsOf(row[0]).slice(0, 4).map(nameOf)} ${heading && withoutNumbers(textOf(page, heading))}`);
  const sample = spread(rows, 5);
  if (!sample.some(([start]) => nameOf(start) === nameOf(row[0]))) return hash(nameOf(row[0]));
  const { tagClass } = tagClassesOf(page);
  const usual = new Set(sample.flatMap((each) => nodesOf(page, each).map(({ id }) => tagClass[id])));
  const odd = firstLeaves(page, row).filter((leaf) => !usual.has(tagClass[(leaf.parent as PageNode).id]));
  const isBadged = odd.length === 1 && textLength(odd[0] as PageNode) <= LONGEST_BADGE;
  return hash(isBadged ? withoutNumbers(textOf(page, odd[0] as PageNode)) : buildKeyOf(page, row));
}

/**
 * Returns the test for a record that a filter or a closed pane hides, in a list whose labelled records were all shown.
 * Hidden ones that only go on from the shown ones wait for "show more", and are records.
 */
function filteredAmong({ signatures = [] }: List, rows: Row[]): (row: Row) => boolean {
  const isHidden = ([start]: Row): boolean => Boolean(start.traits & Trait.hidden);
  const [first, last] = [rows.findIndex((row) => !isHidden(row)), rows.findLastIndex((row) => !isHidden(row))];
  if (first < 0 || !signatures.length || signatures.some(({ region }) => !region || region.hasHidden))
    return () => false;
  const own = (rows[first] as Row)[0].parent;
  const filtered = new Set(
    rows
      .slice(0, last)
      .flatMap((row, at) => (isHidden(row) && (at > first || row[0].parent !== own) ? row[0].parent : [])),
  );
  return (row) => isHidden(row) && filtered.has(row[0].parent);
}

/** A locator's records, and its matches that are none. Copies, and records that the user left out, are neither. */
export function* sortedRows(
  page: Page,
  wrapper: Pick<Wrapper, 'list' | 'slots'>,
  locator: RecordLocator,
): Task<{ rows: Row[]; skips: Skip[] }> {
  const list = wrapper.list as List;
  const headings = wrapper.slots.flatMap(({ scope, locators }) => (scope === 'heading' ? locators : []));
  const matches = withoutCopies(page, rowsAt(page, locator)).filter(
    (row) => !headings.some((each) => isHeadingRow(page, each, row)),
  );
  yield;
  const wanted = list.excluded?.length ? yield* filterInSteps(matches, (row) => !isExcluded(page, list, row)) : matches;
  const kinds = yield* mapInSteps(wanted, RECORDS_PER_STEP, (row) => nonDataKindOf(page, row, list.allows));
  const isFiltered = filteredAmong(list, wanted);
  // When most look like non-data, that is how this list's records look.
  const marked = 2 * kinds.filter(Boolean).length > kinds.length ? [] : kinds;
  const nonData = wanted.map((row, at) => marked[at] ?? (isFiltered(row) ? ('filtered' as const) : undefined));
  const hasParts = spread(wanted, 3).some((row) => leavesIn(page, row) > 1);
  const data = wanted.filter((row, at) => !nonData[at] && !(hasParts && isDivider(page, row)));
  const foreign = foreignRows(page, list, data, headings.length > 0);
  const rows = foreign.size ? data.filter((row) => !foreign.has(row)) : data;
  const texts = new Set(foreign.size ? rows.map((row) => rowText(page, row)) : []);
  const skips: Skip[] = [
    ...wanted.flatMap((row, at) => (nonData[at] ? { row, why: nonData[at] } : [])),
    ...[...foreign].flatMap(([row, heading]): Skip[] =>
      texts.has(rowText(page, row)) ? [] : [{ row, why: 'foreign', heading }],
    ),
  ];
  return { rows, skips };
}

/** The skips that the user has not seen the like of, as they are reported. */
export function reportOf(page: Page, { passed = [] }: List, skips: readonly Skip[], rows: readonly Row[]): Skipped[] {
  return skips
    .filter((skip) => !passed.includes(kindOfSkip(page, skip, rows)))
    .sort((a, b) => byPlace(a.row[0], b.row[0]))
    .map(({ row, why, heading }) => {
      const raw = rowText(page, row).slice(0, LONGEST_RAW);
      const under = heading ? `, under ${quote(textOf(page, outermost(heading)))}` : '';
      const status = SURELY_NO_RECORD.has(why) ? 'skipped' : 'uncertain';
      return { status, path: absolutePath(page, row[0]), raw, cause: `${quote(raw)} ${CAUSES[why]}${under}.` };
    });
}
