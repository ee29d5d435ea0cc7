import { mean, spread } from '../../common/collections.ts';
import { filterInSteps, mapInSteps, type Task } from '../../common/task.ts';
import { nonDataKindOf } from '../../match/records/non-data.ts';
import { recordSets } from '../../match/searches/canonical-records.ts';
import { contains, type Page, type PageNode } from '../../page/page.ts';
import { holds, type Row, rowHolding, rowsFrom } from '../../page/rows.ts';
import { readTarget } from '../../page/shown-text.ts';
import { Trait } from '../../page/traits.ts';
import { formatOf } from '../../text/formats.ts';
import { withoutAlternates } from '../records/sibling-spans.ts';
import { bodyOf } from './body.ts';
import { usefulColumns } from './columns.ts';
import { glanceAt, scoreOf } from './list-score.ts';
import type { SuggestedColumn } from './suggestion.ts';
import { isMost, UNSEEN } from './suggestion.ts';
import { headerRowOf, withoutOtherTables } from './tables.ts';

export interface FoundList {
  rows: Row[];
  /** A table's header row. */
  header?: PageNode;
  /** The records that its columns were found in. */
  sample: Row[];
  columns: SuggestedColumn[];
  /** Roughly, how many characters of data it holds. */
  score: number;
}

const SAMPLE_ROWS = 16;
const SETS_PER_STEP = 50;
/** How many sets of records have their columns looked into. */
const MOST_SETS = 16;
/** A list with this share of another's score is as good a reading of the page. */
const RIVAL = 0.65;
/** The share of the records that have a column of their own. */
const USUALLY = 0.9;
/** The score under which a list in a margin, or out of sight, is only a menu. */
const LEAST_ASIDE = 50;

/** Some records as a list, whose columns are those of a sample of them and of any `others`. */
export function withColumns(page: Page, found: Row[], others: Row[] = []): FoundList {
  const own = withoutOtherTables(found);
  const header = headerRowOf(page, own);
  const rows = own.filter(([start]) => start !== header);
  const all = [...new Set([...spread(rows, SAMPLE_ROWS), ...others])].sort(([a], [b]) => a.id - b.id);
  const data = all.filter((row) => !nonDataKindOf(page, row));
  const sample = 2 * data.length > all.length ? data : all;
  const columns = usefulColumns(page, sample);
  return { rows, header, sample, columns, score: scoreOf(page, rows, columns, sample.length) };
}

/** Whether each record has a price and a link, as products do that have pages of their own. */
export function listsProducts(page: Page, { sample, columns }: FoundList): boolean {
  const firsts = columns.flatMap(({ cells }) => (2 * cells.length > sample.length ? cells[0] : []));
  return (
    firsts.some(({ attribute }) => attribute === 'href') &&
    firsts.some((cell) => formatOf(readTarget(page, cell)) === 'price')
  );
}

/** Whether most of one list's records lie in another's. */
export const liesIn = (inner: Row[], outer: Row[]): boolean =>
  mean(spread(inner, SAMPLE_ROWS), ([node]) => rowHolding(outer, node) !== undefined) > 0.5;

/** Whether the records are only stretches of a running text, with no link, date or price of their own. */
function isBody(page: Page, { rows, sample, columns }: FoundList): boolean {
  const body = bodyOf(page);
  const isOwn = ({ cells }: SuggestedColumn): boolean =>
    cells.length >= USUALLY * sample.length &&
    isMost(
      cells,
      (cell) => cell.attribute === 'href' || /^(?:date|price)$/.test(formatOf(readTarget(page, cell)) ?? ''),
    );
  const isInBody = (row: Row): boolean => body.some((node) => holds(row, node) || contains(node, row[0]));
  return rows[0]?.[0].tag !== 'tr' && mean(sample, isInBody) > 0.5 && !columns.some(isOwn);
}

/** Where rows of two builds take turns, each record is one of both. */
function inPairs(page: Page, rows: Row[]): Row[] {
  const starts = rows.map(([start]) => start);
  const [first] = starts as [PageNode];
  const own = first.tag === 'tr' && rows[0]?.length === 1 ? withoutAlternates(page, starts, first) : starts;
  return own === starts ? rows : rowsFrom(own, true);
}

/** Whether a list is only a part of another: the plainest of its records, or a detail within a few of them. */
function isPartOf(list: FoundList, other: FoundList): boolean {
  if (other === list || other.score < RIVAL * list.score || !liesIn(list.rows, other.rows)) return false;
  const holders = new Set(list.rows.map(([start]) => rowHolding(other.rows, start)));
  return holders.size === list.rows.length
    ? !holders.has(undefined) && other.rows.length > holders.size
    : other.rows.length > 2 * holders.size + 2;
}

const leastScoreOf = ({ rows }: FoundList): number =>
  (rows[0] as Row)[0].traits & (Trait.margin | UNSEEN) ? LEAST_ASIDE : 0;

/** The lists of a page with their columns, the one with the most data first. They may overlap. */
export function* findLists(page: Page): Task<FoundList[]> {
  const sets = (yield* recordSets(page)).filter(({ length }) => length > 1);
  const glances = yield* mapInSteps(sets, SETS_PER_STEP, (rows) => ({ rows, worth: glanceAt(page, rows) }));
  const best = glances.sort((a, b) => b.worth - a.worth).slice(0, MOST_SETS);
  const likely = yield* mapInSteps(best, 1, ({ rows }) => inPairs(page, rows));
  const lists = yield* mapInSteps(likely, 1, (rows) => withColumns(page, rows));
  const real = yield* filterInSteps(lists, (list) => list.score > leastScoreOf(list) && !isBody(page, list));
  const kept = yield* mapInSteps(real, 1, (list) => (real.some((other) => isPartOf(list, other)) ? [] : list));
  return kept.flat().sort((a, b) => b.score - a.score);
}
