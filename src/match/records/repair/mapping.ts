import { spread } from '../../../common/collections.ts';
import { remembered } from '../../../common/memo.ts';
import type { Task } from '../../../common/task.ts';
import { contains, type Page } from '../../../page/page.ts';
import { isDelivered, type Slot, type Status } from '../../../wrapper/index.ts';
import { optionsIn } from '../cells.ts';
import { filterInSteps, type Row } from '../record.ts';
import { COLUMN_SIGNALS } from './column-signals.ts';
import { columnsIn } from './columns.ts';
import { type Column, type ColumnComparison, comparerFor } from './comparison.ts';
import { hasLabelledWords, hasNeighboursValues, isStrangeNumber } from './doubts.ts';
import { columnReader, isOlderLayout, strictColumns } from './options.ts';
import type { CellValue } from './profile.ts';
import { type Score, type Settings, scorer, THRESHOLDS } from './strategies.ts';

export interface RankedColumn extends Score {
  readonly column: Column;
  readonly comparison: ColumnComparison;
  /** That the slot has these values. Columns with the same values share one confidence. */
  confidence: number;
}

export interface SlotRanking {
  readonly slot: Slot;
  /** Best first. */
  readonly ranked: RankedColumn[];
  readonly gone: number;
  readonly status: Status;
}

/** Which column of some records each slot is. */
export type Mapping = SlotRanking[];

/** Whether the slot is more likely to be one of the columns than to be gone. */
export const isPlaced = ({ gone }: SlotRanking): boolean => gone < 0.5;

/** How many records stand witness for a list. */
export const WITNESSES = 12;
const [THOROUGH, ROUGH] = [
  { witnesses: WITNESSES, columns: 9 },
  { witnesses: 6, columns: 5 },
];
const [BEAM, RIVALS] = [32, 5];
/** In log-odds: for two slots on one value, and for two that shared a node and now do not. */
const JOINT = { clash: -8, parted: -2 };
/** A slot that this share of the labelled records lacked may well be absent from all of another page's. */
const RARE = 0.5;

/** Of the records that both columns have a value in, the share in which the values are related. */
function shareOf(a: Column, b: Column, related: (ours: CellValue, theirs: CellValue) => boolean): number {
  let [both, count] = [0, 0];
  for (const ours of a.values) {
    for (const theirs of b.values) if (theirs.row === ours.row && ++both && related(ours, theirs)) count++;
  }
  return count / (both || 1);
}

const areNested = (a: CellValue, b: CellValue): boolean => contains(a.node, b.node) || contains(b.node, a.node);
export const agreement = (a: Column, b: Column): number => shareOf(a, b, (ours, theirs) => ours.text === theirs.text);

function sharedNode({ examples: [a] }: Slot, { examples: [b] }: Slot): boolean {
  return Boolean(a && b && a.page === b.page && (a.path.startsWith(b.path) || b.path.startsWith(a.path)));
}

/** What it costs to give two slots these columns. */
function jointOdds(a: RankedColumn, b: RankedColumn): number {
  const [ours, theirs] = [a.comparison.slot, b.comparison.slot];
  if (a.column.strict && b.column.strict && sharedNode(ours, theirs)) return 0;
  const nested = shareOf(a.column, b.column, areNested);
  if (sharedNode(ours, theirs)) return JOINT.parted * (1 - nested);
  const readsAlike = a.column.profile.attribute === b.column.profile.attribute;
  const areParts = Boolean(ours.part || theirs.part) && agreement(a.column, b.column) < 0.5;
  return readsAlike && !areParts ? JOINT.clash * nested : 0;
}

/** XMLMiner's mapping with the greatest product of scores, by a beam search. Gives each column its share of the beam. */
function weighJointly(options: RankedColumn[][]): void {
  const pairs = remembered((a: RankedColumn) => remembered((b: RankedColumn) => jointOdds(a, b)));
  let beam: { chosen: RankedColumn[]; odds: number }[] = [{ chosen: [], odds: 0 }];
  // The surest slots go first, so that the beam spends its width on the doubtful ones.
  for (const ranked of options.toSorted((a, b) => (b[0]?.odds ?? 0) - (a[0]?.odds ?? 0))) {
    const grown = beam.flatMap(({ chosen, odds }) =>
      ranked.slice(0, RIVALS).map((each) => ({
        chosen: [...chosen, each],
        odds: chosen.reduce((sum, other) => sum + pairs(each)(other), odds + each.odds),
      })),
    );
    beam = [...beam, ...grown].sort((a, b) => b.odds - a.odds).slice(0, BEAM);
  }
  const chances = beam.map(({ odds }) => Math.exp(odds - (beam[0]?.odds ?? 0)));
  const total = chances.reduce((sum, chance) => sum + chance, 0);
  for (const [at, { chosen }] of beam.entries())
    for (const each of chosen) each.confidence += (chances[at] as number) / total;
}

function rankingOf(slot: Slot, options: RankedColumn[]): SlotRanking {
  const likely = options.filter(({ confidence }) => confidence > 0);
  const gone = Math.max(0, 1 - likely.reduce((sum, { confidence }) => sum + confidence, 0));
  const pooled = ({ column }: RankedColumn): number =>
    likely.reduce((sum, other) => sum + (agreement(column, other.column) >= 0.75 ? other.confidence : 0), 0);
  const own = new Map(options.map((each) => [each, each.confidence]));
  const pools = options.map((each, at) => (at < RIVALS ? Math.min(1, pooled(each)) : 0));
  for (const [at, each] of options.entries()) each.confidence = pools[at] as number;
  const isSound = ({ column: { strict, values }, confidence }: RankedColumn): boolean =>
    Boolean(strict && strict.ambiguous <= 0.5) &&
    confidence >= THRESHOLDS.ok &&
    likely.every((other) => (own.get(other) as number) < 0.5 || other.column.values.length <= 1.5 * values.length);
  const ranked = options.toSorted(
    (a, b) =>
      Number(isSound(b)) - Number(isSound(a)) ||
      Math.round(20 * b.confidence) - Math.round(20 * a.confidence) ||
      (own.get(b) as number) - (own.get(a) as number),
  );
  const [best] = ranked;
  const isClear = best && !best.column.strict && best.confidence >= THRESHOLDS.repaired;
  const doubt = gone >= THRESHOLDS.gone ? 'missing' : 'uncertain';
  return { slot, ranked, gone, status: best && isSound(best) ? 'ok' : isClear ? 'repaired' : doubt };
}

function mapColumns(page: Page, slots: Slot[], columnsOf: (slot: Slot) => Column[], settings: Settings): Mapping {
  const scoreOf = scorer(page, COLUMN_SIGNALS, settings.weights.columns, settings.alpha);
  const compared = slots.map((slot) => {
    const compare = comparerFor(page, slot, slots);
    const rank = (column: Column): RankedColumn =>
      compare(column)
        .map((comparison): RankedColumn => {
          const { measures, gains, p, t, score, odds } = scoreOf(comparison);
          return { measures, gains, p, t, score, odds, column, comparison, confidence: 0 };
        })
        .reduce((a, b) => (b.odds > a.odds ? b : a));
    return columnsOf(slot)
      .map(rank)
      .sort((a, b) => b.odds - a.odds);
  });
  // Columns with each other's values have been swapped if the records are the same. If not, they may be home and away.
  const isSwapped = ({ comparison }: RankedColumn): boolean => hasNeighboursValues(comparison);
  const areSameRecords = compared.flat().some(({ comparison }) => hasLabelledWords(comparison));
  const options = areSameRecords ? compared.map((ranked) => ranked.filter((each) => !isSwapped(each))) : compared;
  weighJointly(options);
  return slots.map((slot, at) => {
    const ranking = rankingOf(slot, options[at] as RankedColumn[]);
    const [best] = ranking.ranked;
    const isDoubtful = best && (isStrangeNumber(page, best.comparison) || ranking.ranked.some(isSwapped));
    return isDoubtful && isDelivered(ranking) ? { ...ranking, status: 'uncertain' } : ranking;
  });
}

/** Some records spread over the list, and the first that have each slot, so that a rare slot has a witness too. */
function* witnessesOf(page: Page, slots: Slot[], rows: Row[]): Task<Row[]> {
  const sample = spread(rows, WITNESSES);
  const has = (slot: Slot, row: Row): boolean => slot.locators.some((each) => optionsIn(page, slot, each, row).length);
  for (const slot of rows.length > WITNESSES ? slots : []) {
    if (sample.some((row) => has(slot, row))) continue;
    sample.push(...(yield* filterInSteps(rows, (row) => has(slot, row))).slice(0, 2));
  }
  return sample.sort(([a], [b]) => a.id - b.id);
}

export interface MappingOptions extends Settings {
  /** The slots' locators were written for these records. */
  strict: boolean;
  /** Searches even when the locators' columns pass verification. */
  thorough?: boolean;
  /** The records are one of several sets, so fewer of them and of their columns are looked at. */
  rough?: boolean;
}

/** Ranks the columns of some records for each slot. */
export function* mapSlots(page: Page, slots: Slot[], rows: Row[], options: MappingOptions): Task<Mapping> {
  const depth = options.rough ? ROUGH : THOROUGH;
  const sample = options.strict ? yield* witnessesOf(page, slots, rows) : spread(rows, depth.witnesses);
  const isOlder = isOlderLayout(page, slots, sample);
  const strict = remembered((slot: Slot) => strictColumns(page, slot, sample, isOlder));
  if (options.strict && !options.thorough) {
    const mapping = mapColumns(page, slots, strict, options);
    const isSettled = ({ slot, ranked: [best], status }: SlotRanking): boolean =>
      best
        ? isDelivered({ status }) && best.confidence >= THRESHOLDS.sure && !isThin(best)
        : Boolean(slot.profiles?.every(({ filled }) => filled < RARE / 2));
    if (mapping.every(isSettled)) return mapping;
  }
  yield;
  const attributes = new Set(slots.flatMap(({ profiles = [] }) => profiles.flatMap((was) => was.attribute ?? [])));
  const read = columnReader(page, columnsIn(page, sample, attributes), sample.length, depth.columns);
  const found = new Map<Slot, Column[]>();
  for (const slot of slots) {
    yield;
    const isStrict = (column: Column): boolean =>
      strict(slot).some(
        (known) =>
          !known.strict?.ambiguous &&
          known.values.length >= column.values.length &&
          known.profile.attribute === column.profile.attribute &&
          shareOf(column, known, (ours, theirs) => areNested(ours, theirs) && ours.text === theirs.text) === 1,
      );
    found.set(slot, [...strict(slot), ...read(slot).filter((column) => !isStrict(column))]);
  }
  yield;
  return mapColumns(page, slots, (slot) => found.get(slot) as Column[], options);
}

/** Whether a column has lost much of its values, so that a fuller one may have taken its place. */
const isThin = ({ comparison: { was, now } }: RankedColumn): boolean => now.filled < RARE * was.filled;
