import type { Task } from '../../common/task.ts';
import type { Page } from '../../page/page.ts';
import { absolutePath } from '../../page/path.ts';
import { type Candidate, describeRule, type RecordLocator } from '../../wrapper/index.ts';
import { figuresOf, placeOf } from '../fields.ts';
import { failedRules } from '../rules.ts';
import { type Row, rowText } from './record.ts';
import { COLUMN_SIGNALS } from './repair/column-signals.ts';
import { correctedColumn, correctedRecords } from './repair/corrections.ts';
import { LIST_SIGNALS } from './repair/list-signals.ts';
import { agreement, isPlaced, type RankedColumn, type SlotRanking } from './repair/mapping.ts';
import type { CellValue } from './repair/profile.ts';
import type { RankedRecords } from './repair/search.ts';
import { reasonsOf } from './repair/strategies.ts';

const MOST_CANDIDATES = 3;
/** Past the first, a candidate this unlikely is not worth a selector. */
const LEAST_SHOWN = 0.03;
const LONGEST_RAW = 300;

/** The columns that are shown for a slot: the best few with different values. */
export function shownColumns({ ranked, status }: SlotRanking): RankedColumn[] {
  const shown: RankedColumn[] = [];
  for (const each of status === 'ok' ? [] : ranked) {
    if (shown.length === MOST_CANDIDATES || (status === 'repaired' && each.confidence < LEAST_SHOWN)) break;
    if (!shown.some(({ column }) => agreement(column, each.column) === 1)) shown.push(each);
  }
  return shown;
}

/** Each candidate stands for a whole column, and points at its first value. */
export function columnCandidates(page: Page, rows: Row[], ranking: SlotRanking): Candidate[] {
  const { slot } = ranking;
  return shownColumns(ranking).flatMap((each) => {
    const first = each.column.values[0] as CellValue;
    const [locator] = correctedColumn(page, slot, rows, each.column);
    if (!locator) return [];
    return {
      ...placeOf(page, first),
      xpath: locator.xpath,
      ...figuresOf(each),
      reasons: reasonsOf(COLUMN_SIGNALS, each.comparison, each),
      failed: failedRules(slot.rules, first).map(describeRule),
    };
  });
}

/** Each candidate stands for a whole list, and points at its first record. `best` is the first one's selector. */
export function* recordCandidates(page: Page, rivals: RankedRecords[], best?: RecordLocator): Task<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const [at, each] of rivals.slice(0, MOST_CANDIDATES).entries()) {
    if (at && each.confidence < LEAST_SHOWN) break;
    const { rows, mapping } = each.comparison;
    const row = mapping.find(isPlaced)?.ranked[0]?.column.values[0]?.row ?? (rows[0] as Row);
    candidates.push({
      raw: rowText(page, row).slice(0, LONGEST_RAW),
      path: absolutePath(page, row[0]),
      xpath: ((!at && best) || (yield* correctedRecords(each))).xpath,
      ...figuresOf(each),
      reasons: reasonsOf(LIST_SIGNALS, each.comparison, each),
      failed: [],
    });
  }
  return candidates;
}
