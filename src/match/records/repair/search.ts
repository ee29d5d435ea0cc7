import { mean, spread } from '../../../common/collections.ts';
import type { Task } from '../../../common/task.ts';
import { withinPage } from '../../../page/derived.ts';
import { outermost } from '../../../page/leaves.ts';
import { ancestorsOf, type Page, type PageNode } from '../../../page/page.ts';
import { hash } from '../../../text/hash.ts';
import type { List, Slot, Wrapper } from '../../../wrapper/index.ts';
import { steadyClasses } from '../likeness.ts';
import { type Row, rowHolding } from '../record.ts';
import { recordGroups } from './groups.ts';
import { LIST_SIGNALS, type ListComparison, listSignatureOf } from './list-signals.ts';
import { isPlaced, type MappingOptions, mapSlots } from './mapping.ts';
import { type Score, type Settings, scorer } from './strategies.ts';

export interface RankedRecords extends Score {
  readonly comparison: ListComparison;
  /** That the list is here. Sets of records that overlap share one confidence. */
  readonly confidence: number;
}

/** In log-odds, and in the units of a group's promise. */
const [BEYOND_DOUBT, NEAR_PROMISE] = [4, 1];

/** Log-odds past the first count only for the second's share. */
const [CONVINCING, EXCESS] = [3, 0.35];

/** Times as many records as were labelled. */
const FAR_MORE = 10;
/** In log-odds. */
const HOPELESS = -2;
/** As much of `slotsFit` as columns reach after a redesign. */
const GOOD_FIT = 0.7;
/** How much worse the slots may fit finer records, for those still to be preferred. */
const SECTION_SLACK = 0.1;

const isFarMore = ({ comparison: { was, now } }: RankedRecords): boolean => now.count - was.count > Math.log(FAR_MORE);

export const columnSlots = ({ slots }: Wrapper): Slot[] => slots.filter(({ scope }) => !scope);

/** Stands for a record's place, on any page of its layout. */
export function placeHash(page: Page, node: PageNode): number {
  const outer = outermost(node);
  const line = [outer, ...ancestorsOf(outer)].map((each) => `${each.tag}.${steadyClasses(page, each)[0] ?? ''}`);
  return hash(line.join());
}

const signatureOfRows = withinPage(listSignatureOf);

/** Scores some records by their signature and by how well the slots map onto them. */
export function* rankRecords(wrapper: Wrapper, page: Page, rows: Row[], options: MappingOptions): Task<RankedRecords> {
  const { signatures = [] } = wrapper.list as List;
  const mapping = yield* mapSlots(page, columnSlots(wrapper), rows, options);
  const now = signatureOfRows(page, rows);
  const score = scorer(page, LIST_SIGNALS, options.weights.records, options.alpha);
  return (signatures.length ? signatures : [{ ...now, surroundings: [] }])
    .map((was) => {
      const comparison = { page, rows, strict: options.strict, was, now, mapping };
      const scored = score(comparison);
      return { ...scored, comparison, confidence: 1 / (1 + Math.exp(-scored.odds)) };
    })
    .reduce((a, b) => (b.odds > a.odds ? b : a));
}

const within = (a: Row[], b: Row[]): number => mean(spread(a, 8), ([node]) => Boolean(rowHolding(b, node)));
export const overlaps = (a: Row[], b: Row[]): boolean => Math.max(within(a, b), within(b, a)) >= 0.5;

export const isRejectedList = (page: Page, { rejected }: List, rows: Row[]): boolean =>
  Boolean(rejected?.length) && spread(rows, 5).some(([node]) => rejected?.includes(placeHash(page, node)));

/** The signals of records in which every slot is found and fits well. */
const AT_BEST = {
  ...LIST_SIGNALS,
  slotsFound: { ...LIST_SIGNALS.slotsFound, measure: () => 1 },
  slotsFit: { ...LIST_SIGNALS.slotsFit, measure: () => GOOD_FIT },
};

/** Whether some records could be no rival even if every slot fitted them, which is far quicker to tell than the fit. */
function isHopeless(
  { signatures = [] }: List,
  page: Page,
  rows: Row[],
  settings: Settings,
  scored: RankedRecords[],
): boolean {
  const sound = scored.filter((each) => !isPageFrame(each));
  if (sound.some((each) => each.odds > 0 && holdsFiner(rows, each.comparison.rows) && fitOf(each) >= 1 - SECTION_SLACK))
    return true;
  // Only the best in each part of the page counts, unless it is the sections of a finer set.
  const here = sound.filter(({ comparison }) => overlaps(comparison.rows, rows) && !holdsFiner(comparison.rows, rows));
  const least = Math.max(sound.some(({ odds }) => odds > BEYOND_DOUBT) ? 0 : HOPELESS, ...here.map(({ odds }) => odds));
  const score = scorer(page, AT_BEST, settings.weights.records, settings.alpha);
  const now = signatureOfRows(page, rows);
  return signatures.every((was) => score({ page, rows, strict: false, was, now, mapping: [] }).odds < least);
}

/** Every likely set of records on the page, scored. */
export function* scoreGroups(wrapper: Wrapper, page: Page, settings: Settings): Task<RankedRecords[]> {
  const list = wrapper.list as List;

  const groups = list.signatures?.length ? yield* recordGroups(page, list.signatures) : [];
  const scored: RankedRecords[] = [];
  for (const { rows, promise } of groups) {
    // Once some records are beyond doubt, only those that promise nearly as much can rival them.
    if (
      scored.some((each) => each.odds > BEYOND_DOUBT && !isFarMore(each)) &&
      promise < (groups[0]?.promise ?? 0) - NEAR_PROMISE
    )
      break;
    if (!isRejectedList(page, list, rows) && !(scored.length && isHopeless(list, page, rows, settings, scored)))
      scored.push(yield* rankRecords(wrapper, page, rows, { ...settings, strict: false, rough: true }));
  }
  return scored;
}

const fitOf = ({ comparison: { mapping } }: RankedRecords): number => mean(mapping, ({ gone }) => 1 - gone);

/** Whether the `few` records are cut into the `many`. */
function holdsFiner(few: Row[], many: Row[]): boolean {
  const isFiner = many.length >= 2 * few.length || (few.length === 1 && many[0]?.[0] !== few[0]?.[0]);
  return isFiner && within(many, few) > 0.9;
}

/** Whether records are only the sections that hold some others, in which the slots are found as well. */
function areSections(outer: RankedRecords, inner: RankedRecords): boolean {
  const { rows } = outer.comparison;
  const slack = rows.length === 1 ? 3 * SECTION_SLACK : SECTION_SLACK;
  return inner.odds > 0 && holdsFiner(rows, inner.comparison.rows) && fitOf(inner) >= fitOf(outer) - slack;
}

/** Whether only one of several siblings has most of the values, as the middle of a header, a body and a footer does. */
function isPageFrame({ comparison: { rows, mapping, strict } }: RankedRecords): boolean {
  const columns = mapping.filter(isPlaced).flatMap(({ ranked: [best] }) => best?.column ?? []);
  return !strict && rows.length > 2 && mean(columns, ({ values }) => values.length === 1) > 0.5;
}

/** The best set of records in each part of the page, with its chance against the others and against none. Best first. */
export function rivalsAmong(scored: RankedRecords[]): RankedRecords[] {
  const rivals: RankedRecords[] = [];
  const finest = scored.filter((outer) => !isPageFrame(outer) && !scored.some((inner) => areSections(outer, inner)));
  for (const each of finest.sort((a, b) => b.odds - a.odds))
    if (!rivals.some(({ comparison }) => overlaps(comparison.rows, each.comparison.rows))) rivals.push(each);
  // Two lists that would each pass alone are rivals, even when one fits somewhat better.
  const weightOf = ({ odds }: RankedRecords): number =>
    Math.exp(Math.min(odds, CONVINCING + EXCESS * (odds - CONVINCING)));
  const total = rivals.reduce((sum, each) => sum + weightOf(each), 1);
  return rivals.map((each) => ({ ...each, confidence: weightOf(each) / total }));
}

/** Whether the best records far outnumber the labelled ones, while the page has another list that would do. */
export const isContested = ([best, next]: RankedRecords[]): boolean =>
  Boolean(best && next && next.odds > 0 && isFarMore(best));
