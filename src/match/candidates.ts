import type { Task } from '../common/task.ts';
import { rawOf } from '../page/page.ts';
import { absolutePath } from '../page/path.ts';
import type { Row } from '../page/rows.ts';
import { rowText } from '../page/rows.ts';
import type { Candidate, RecordLocator } from '../wrapper/index.ts';
import { describeRule } from '../wrapper/index.ts';
import { correctedColumn, correctedRecords, proposedCell } from './locators/corrections.ts';
import type { Ranked, Ranking } from './rank.ts';
import { placedColumns } from './rank.ts';
import { reasonsFor } from './reasons.ts';
import type { RankedRecords } from './records/rivals.ts';
import { failedRules } from './rules.ts';

const MOST_CANDIDATES = 5;
/** The first few are shown however unlikely, since the user may know better. */
const ALWAYS_SHOWN = 3;
const LEAST_SHOWN = 0.01;
const LONGEST_RAW = 300;

const fourPlaces = (value: number): number => Math.round(value * 1e4) / 1e4;

type Figures = Pick<Candidate, 'p' | 't' | 'score' | 'confidence'>;
const figuresOf = ({ p, t, score, confidence }: Figures): Figures => ({
  p: fourPlaces(p),
  t: fourPlaces(t),
  score: fourPlaces(score),
  confidence: fourPlaces(confidence),
});

/** The best columns, one for each set of values. A selector for a list's column is dear, so fewer of those are shown. */
export function shownColumns({ ranked, status, query }: Ranking): Ranked[] {
  const alwaysShown = status === 'repaired' && query.rows.length > 1 ? 1 : ALWAYS_SHOWN;
  const shown = new Map<unknown, Ranked>();
  for (const each of status === 'ok' ? [] : ranked) {
    if (shown.size === MOST_CANDIDATES || (shown.size >= alwaysShown && each.confidence < LEAST_SHOWN)) break;
    if (!shown.has(each.pool)) shown.set(each.pool, each);
  }
  return [...shown.values()];
}

/** Each candidate stands for a whole column, and points at its first value. */
export function columnCandidates(ranking: Ranking, rows: readonly Row[]): Candidate[] {
  const { page, slot } = ranking.query;
  return shownColumns(ranking).flatMap((each) => {
    const { comparison } = each;
    const cell = proposedCell(comparison, comparison.column.cells[0]);
    const [locator] = correctedColumn(comparison, rows);
    if (!locator) return [];
    return {
      raw: rawOf(page, cell),
      path: absolutePath(page, cell.node),
      ...(cell.attribute && { attribute: cell.attribute }),
      xpath: locator.xpath,
      ...figuresOf(each),
      reasons: reasonsFor(each, ranking.ranked),
      failed: failedRules(slot.rules, cell).map(describeRule),
    };
  });
}

/** Each candidate stands for a whole list, and points at its first record. `best` is the first one's selector. */
export function* recordCandidates(rivals: RankedRecords[], best?: RecordLocator): Task<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const [at, each] of rivals.slice(0, ALWAYS_SHOWN).entries()) {
    if (at && each.confidence < 3 * LEAST_SHOWN && each.odds < 0) break;
    const { page, rows, rankings } = each.comparison;
    const row = placedColumns(rankings)[0]?.cells[0]?.row ?? (rows[0] as Row);
    candidates.push({
      raw: rowText(page, row).slice(0, LONGEST_RAW),
      path: absolutePath(page, row[0]),
      xpath: ((!at && best) || (yield* correctedRecords(each))).xpath,
      ...figuresOf(each),
      reasons: reasonsFor(each, rivals),
      failed: [],
    });
  }
  return candidates;
}
