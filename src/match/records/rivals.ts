import { mean, spread } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import { filterInSteps } from '../../common/task.ts';
import { steadyClasses } from '../../page/builds.ts';
import { withinPage } from '../../page/derived.ts';
import { outermost } from '../../page/leaves.ts';
import { ancestorsOf, type Page, type PageNode } from '../../page/page.ts';
import { type Row, rowHolding } from '../../page/rows.ts';
import { hash } from '../../text/hash.ts';
import type { List, Slot, Wrapper } from '../../wrapper/index.ts';
import { firstCellsIn } from '../cells.ts';
import { listSignatureOf } from '../evidence/list-signature.ts';
import type { Ranking, RankOptions } from '../rank.ts';
import { placedColumns, rankSlots } from '../rank.ts';
import type { Model } from '../score.ts';
import { blendOf, oddsOf, type Score, scorer, weighed } from '../score.ts';
import { canonicalRecords } from '../searches/canonical-records.ts';
import type { RecordsComparison } from '../signals/records.ts';
import { RECORDS_SIGNALS } from '../signals/records.ts';
import type { Matcher } from '../strategies.ts';
import { arraysLike } from './arrays.ts';

export interface RankedRecords extends Score<RecordsComparison> {
  /** Log-odds against the list's being gone. */
  readonly odds: number;
  /** That the list is here. Sets of records that overlap share one confidence. */
  readonly confidence: number;
}

/** How many of a list's records its columns are judged by, and how many when they are one of several sets. */
export const SAMPLE_ROWS = 12;
const ROUGH_SAMPLE_ROWS = 6;
/** From these log-odds on, only sets that looked nearly as good at a glance are still scored. */
const BEYOND_DOUBT = 4;
const NEARLY_AS_GOOD = 1;
/** Below these log-odds a set is no rival. */
const HOPELESS = -2;
/** Two lists that would each pass alone are rivals even when one fits better, so odds above this count for less. */
const CONVINCING = 3;
const SHARE_ABOVE_CONVINCING = 0.35;
/** Times as many records as were labelled. */
const FAR_MORE = 10;
/** As much of `slotsFit` as columns reach after a redesign. */
const GOOD_FIT = 0.7;
/** How much worse the slots may fit finer records, for those still to be preferred. */
const SECTION_SLACK = 0.1;

const isFarMore = ({ comparison: { was, now } }: RankedRecords): boolean => now.count - was.count > Math.log(FAR_MORE);

export const columnSlots = ({ slots }: Wrapper): Slot[] => slots.filter(({ scope }) => scope !== 'page');

/** Stands for a record's place, on any page of its layout. */
export function placeHash(page: Page, node: PageNode): number {
  const outer = outermost(node);
  const line = [outer, ...ancestorsOf(outer)].map((each) => `${each.tag}.${steadyClasses(page, each)[0] ?? ''}`);
  return hash(line.join());
}

const signatureOfRows = withinPage(listSignatureOf);

/** Some records spread over the list, and the first that have each slot, so that a rare slot is seen too. */
function* sampleOf(page: Page, slots: Slot[], rows: Row[]): Task<Row[]> {
  const sample = spread(rows, SAMPLE_ROWS);
  for (const slot of rows.length > SAMPLE_ROWS ? slots : []) {
    const has = (row: Row): boolean => firstCellsIn(page, slot, slot.locators, row).length > 0;
    if (!sample.some(has)) sample.push(...(yield* filterInSteps(rows, has)).slice(0, 2));
  }
  return sample.sort(([a], [b]) => a.id - b.id);
}

/** Ranks the columns of a list's records for each slot, by a sample of them. */
export function* rankColumns(matcher: Matcher, rows: Row[], options: RankOptions = {}): Task<Ranking[]> {
  const slots = columnSlots(matcher.wrapper);
  const sample = options.isNew
    ? spread(rows, options.isRough ? ROUGH_SAMPLE_ROWS : SAMPLE_ROWS)
    : yield* sampleOf(matcher.page, slots, rows);
  return yield* rankSlots(matcher, slots, sample, options);
}

function scoreRecords(
  { wrapper, page, alpha }: Matcher,
  model: Model<RecordsComparison>,
  found: Omit<RecordsComparison, 'page' | 'was' | 'now'>,
): RankedRecords {
  const { signatures = [] } = wrapper.list as List;
  const now = signatureOfRows(page, found.rows);
  const blend = blendOf({ page, rows: found.rows }, 0);
  const score = scorer(model, blend, alpha);
  const best = (signatures.length ? signatures : [{ ...now, surroundings: [] }])
    .map((was) => score({ ...found, page, was, now }))
    .reduce((a, b) => (b.score > a.score ? b : a));
  const [odds = 0] = oddsOf([best], weighed(model.weights.listGone, blend));
  return { ...best, odds: Math.log(odds), confidence: odds / (1 + odds) };
}

/** Scores some records by their signature and by how well the slots map onto them. */
export function* rankRecords(matcher: Matcher, rows: Row[], options: RankOptions = {}): Task<RankedRecords> {
  const rankings = yield* rankColumns(matcher, rows, options);
  return scoreRecords(matcher, matcher.strategy.records as Model<RecordsComparison>, {
    rows,
    rankings,
    isStored: !options.isNew,
  });
}

const within = (a: Row[], b: Row[]): number => mean(spread(a, 8), ([node]) => Boolean(rowHolding(b, node)));
export const overlaps = (a: Row[], b: Row[]): boolean => Math.max(within(a, b), within(b, a)) >= 0.5;

export const isRejectedList = (page: Page, { rejected }: List, rows: Row[]): boolean =>
  Boolean(rejected?.length) && spread(rows, 5).some(([node]) => rejected?.includes(placeHash(page, node)));

/** The signals of records in which every slot is found and fits well. */
const AT_BEST = {
  ...RECORDS_SIGNALS,
  slotsFound: { ...RECORDS_SIGNALS.slotsFound, measure: () => 1 },
  slotsFit: { ...RECORDS_SIGNALS.slotsFit, measure: () => GOOD_FIT },
};

/** Whether some records could be no rival even if every slot fitted them, which is far quicker to tell than the fit. */
function isHopeless(matcher: Matcher, rows: Row[], scored: RankedRecords[]): boolean {
  if (matcher.page.cues.keys) return false;
  const sound = scored.filter((each) => !isPageFrame(each));
  if (sound.some((each) => each.odds > 0 && holdsFiner(rows, each.comparison.rows) && fitOf(each) >= 1 - SECTION_SLACK))
    return true;
  // Only the best in each part of the page counts, unless it is the sections of a finer set.
  const here = sound.filter(({ comparison }) => overlaps(comparison.rows, rows) && !holdsFiner(comparison.rows, rows));
  const least = Math.max(sound.some(({ odds }) => odds > BEYOND_DOUBT) ? 0 : HOPELESS, ...here.map(({ odds }) => odds));
  const model = { ...(matcher.strategy.records as Model<RecordsComparison>), signals: AT_BEST };
  return scoreRecords(matcher, model, { rows, rankings: [], isStored: false }).odds < least;
}

/** Every likely set of records on the page, scored. */
export function* searchRecords(matcher: Matcher): Task<RankedRecords[]> {
  const list = matcher.wrapper.list as List;
  const { page } = matcher;
  const search = page.cues.keys ? arraysLike(page, list) : canonicalRecords(page, list.signatures ?? []);
  const sets = list.signatures?.length ? yield* search : [];
  const scored: RankedRecords[] = [];
  for (const { rows, score } of sets) {
    const isSettled = scored.some((each) => each.odds > BEYOND_DOUBT && !isFarMore(each) && !isPageFrame(each));
    if (isSettled && score < (sets[0]?.score ?? 0) - NEARLY_AS_GOOD) break;
    if (!isRejectedList(matcher.page, list, rows) && !(scored.length && isHopeless(matcher, rows, scored)))
      scored.push(yield* rankRecords(matcher, rows, { isNew: true, isRough: true }));
  }
  return scored;
}

const fitOf = ({ comparison: { rankings } }: RankedRecords): number => mean(rankings, ({ gone }) => 1 - gone);

/** Whether the `few` records are cut into the `many`. */
function holdsFiner(few: Row[], many: Row[]): boolean {
  const isFiner = many.length >= 2 * few.length || (few.length === 1 && many[0]?.[0] !== few[0]?.[0]);
  return isFiner && within(many, few) > 0.9;
}

/** Whether records are only the sections that hold some others, in which the slots are found as well. */
function areSections(outer: RankedRecords, inner: RankedRecords): boolean {
  const { rows, page } = outer.comparison;
  if (page.cues.keys) return false;
  const slack = rows.length === 1 ? 3 * SECTION_SLACK : SECTION_SLACK;
  return (
    inner.odds > Math.max(0, outer.odds - BEYOND_DOUBT) &&
    holdsFiner(rows, inner.comparison.rows) &&
    fitOf(inner) >= fitOf(outer) - slack
  );
}

/** Whether only one of several siblings has most of the values, as the middle of a header, a body and a footer does. */
function isPageFrame({ comparison: { rows, rankings, isStored } }: RankedRecords): boolean {
  return !isStored && rows.length > 2 && mean(placedColumns(rankings), ({ cells }) => cells.length === 1) > 0.5;
}

/** The best set of records in each part of the page, with its chance against the others and against none. Best first. */
export function rivalsAmong(scored: RankedRecords[]): RankedRecords[] {
  const rivals: RankedRecords[] = [];
  const finest = scored.filter((outer) => !isPageFrame(outer) && !scored.some((inner) => areSections(outer, inner)));
  for (const each of finest.sort((a, b) => b.odds - a.odds))
    if (!rivals.some(({ comparison }) => overlaps(comparison.rows, each.comparison.rows))) rivals.push(each);
  const weightOf = ({ odds }: RankedRecords): number =>
    Math.exp(Math.min(odds, CONVINCING + SHARE_ABOVE_CONVINCING * (odds - CONVINCING)));
  const total = rivals.reduce((sum, each) => sum + weightOf(each), 1);
  return rivals.map((each) => ({ ...each, confidence: weightOf(each) / total }));
}

/** Whether the best records far outnumber the labelled ones, while the page has another list that would do. */
export const isContested = ([best, next]: RankedRecords[]): boolean =>
  Boolean(best && next && next.odds > 0 && isFarMore(best));
