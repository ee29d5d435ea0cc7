import { InputError } from '../../common/errors.ts';
import { finish, mapInSteps, type Task } from '../../common/task.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { readTarget } from '../../page/shown-text.ts';
import { hasFormat } from '../../text/formats.ts';
import { identifierWords } from '../../text/words.ts';
import type { Adoption } from '../adopt.ts';
import { type CssMatcher, selectAny } from '../select.ts';
import { type Column, teach } from '../widen.ts';
import { type Changes, compare, isRecord } from './compare.ts';
import { type Hit, type HitIndex, indexHits, partHits, wholeHits } from './hits.ts';
import { lostNotes, withCellsMended } from './mend.ts';
import { type Hint, isStruckHit } from './merit.ts';
import { notesOn, type Unplaced } from './notes.ts';
import { headerless, isLikeItsCells, type Table, tableOf } from './table.ts';
import { placeOnce, type Sought, type Verdict, voteOnList, votesOf } from './vote.ts';

export interface RescueOptions {
  /** The wrapper's name. */
  name: string;
  /** The dead selectors, XPath or CSS, by column. They only decide between places that the values allow. */
  hints?: Record<string, string>;
  css?: CssMatcher;
}

export interface Rescue extends Adoption, Changes {
  unplaced: Unplaced[];
}

/** Each of these costs a search of the page's whole text. */
const ROWS_SOUGHT_AS_PARTS = 10_000;

const CELLS_PER_STEP = 20;

function hintOf(page: Page, name: string, { hints = {}, css }: RescueOptions): Hint {
  const selector = Object.hasOwn(hints, name) ? (hints[name] as string) : '';
  const nodes: PageNode[] = selector ? selectAny(page, selector, page.root, css).map(({ node }) => node) : [];
  return { words: new Set(identifierWords(`${name} ${selector}`)), nodes: new Set(nodes) };
}

const byNode = (a: Hit, b: Hit): number => a.node.id - b.node.id;

function* seek(
  page: Page,
  index: HitIndex,
  { name, cells }: Table['columns'][number],
  options: RescueOptions,
): Task<Sought> {
  const known = new Map<string, Hit[]>([['', []]]);
  const hits = yield* mapInSteps(cells, CELLS_PER_STEP, (cell) => {
    if (!known.has(cell)) {
      const whole = wholeHits(index, cell);
      const isSought =
        known.size <= ROWS_SOUGHT_AS_PARTS && cell.length > 2 && whole.every(({ attribute }) => attribute);
      const all = [...whole, ...(isSought ? partHits(page, cell) : [])];
      known.set(cell, all.sort(byNode));
    }
    return known.get(cell) as Hit[];
  });
  return { name, cells, hits, hint: hintOf(page, name, options) };
}

/** For a page that shows one record: the row with the most text in it. */
function fullestRow(columns: Sought[]): number {
  const shown = (row: number): number =>
    columns.reduce((sum, { hits, cells }) => sum + (hits[row]?.length ? Math.min(20, cells[row]?.length ?? 0) : 0), 0);
  return [...(columns[0]?.cells.keys() ?? [])].reduce((best, row) => (shown(row) > shown(best) ? row : best));
}

/** An old price that is now struck out is not the price, unless another column has the one that is charged. */
function withoutStruck(page: Page, verdicts: Verdict[]): Verdict[] {
  const first = (verdict: Verdict): Hit[] => ('hits' in verdict ? [...verdict.hits.values()].slice(0, 1) : []);
  const isCharged = (hit: Hit): boolean => !isStruckHit(hit) && hasFormat(readTarget(page, hit), 'price');
  if (verdicts.flatMap(first).some(isCharged)) return verdicts;
  return verdicts.map((verdict) =>
    first(verdict).some(isStruckHit) ? { cause: 'its values are now struck out' } : verdict,
  );
}

function columnOf({ name, cells }: Sought, hits: Map<number, Hit>, isOnce: boolean): Column {
  const all = [...hits.values()];
  const type = all.find((hit) => hit.type)?.type;
  return {
    name,
    places: isOnce ? [all] : cells.map((_, row) => (hits.has(row) ? [hits.get(row) as Hit] : [])),
    ...(isOnce && { scope: 'page' }),
    ...(all.some(({ many }) => many) && { many: true }),
    ...(type && { clean: { type } }),
  };
}

/** Whether a column's hits are too few nodes to be one in each record, as a heading above the list is. */
const isShared = (verdict: Verdict): boolean => !('hits' in verdict) || verdict.hits.size < 2;

function* place(page: Page, sought: Sought[]): Task<{ repeats: boolean; verdicts: Verdict[]; once: boolean[] }> {
  const row = fullestRow(sought);
  const single = yield* mapInSteps(sought, 1, (column) => placeOnce(page, column, row));
  const list = yield* voteOnList(page, sought);
  if (!list || votesOf(list) <= votesOf(single))
    return { repeats: false, verdicts: single, once: sought.map(() => true) };
  const once = sought.map(({ cells }, at) => new Set(cells).size === 1 && isShared(list[at] as Verdict));
  return { repeats: true, verdicts: list.map((verdict, at) => (once[at] ? (single[at] as Verdict) : verdict)), once };
}

/** `rescue`, in steps. */
export function* rescueInSteps(page: Page, rows: string[][], options: RescueOptions): Task<Rescue> {
  const table = withCellsMended(page, tableOf(rows));
  const stranger = Object.keys(options.hints ?? {}).find((hint) => !table.columns.some(({ name }) => name === hint));
  if (stranger !== undefined) throw new InputError(`The file has no column “${stranger}” for that selector.`);
  yield;
  const index = yield* indexHits(page);
  const sought: Sought[] = [];
  for (const column of table.columns) sought.push(yield* seek(page, index, column, options));
  const { repeats, verdicts, once } = yield* place(page, sought);
  const unplaced: Unplaced[] = [];
  let columns = withoutStruck(page, verdicts).flatMap((verdict, at) => {
    const column = sought[at] as Sought;
    if ('hits' in verdict) return [columnOf(column, verdict.hits, once[at] as boolean)];
    unplaced.push({ name: column.name, cause: column.cells.some(Boolean) ? verdict.cause : 'it is empty' });
    return [];
  });
  while (columns.length) {
    const { wrapper, extraction, missed: misses } = yield* teach(page, { name: options.name, repeats, columns });
    // A slot that does not give most of the values that placed it would give others in their stead.
    const missed = ({ name, places }: Column): number =>
      (misses.get(name)?.length ?? 0) / places.filter(({ length }) => length).length;
    const worst = columns.reduce((a, b) => (missed(b) >= missed(a) ? b : a));
    if (missed(worst) <= 0.5) {
      const placed = table.columns.filter(({ name }) => misses.has(name));
      const names = placed.map(({ name }) => name);
      const isNamed = table.columns.some((column) => isLikeItsCells(column) === false);
      if (!isNamed && (yield* isRecord(names, extraction))) throw headerless(names[0] as string);
      const changes = yield* compare({ ...table, columns: placed }, extraction);
      return { wrapper, notes: [...notesOn(unplaced, changes), ...lostNotes(table)], unplaced, ...changes };
    }
    unplaced.push({ name: worst.name, cause: 'no selector reaches its values' });
    columns = columns.filter((column) => column !== worst);
  }
  const causes = unplaced.map(({ name, cause }) => `“${name}”, because ${cause}`);
  throw new InputError(
    [`No column of the file could be placed in this page: ${causes.join('; ')}.`, ...lostNotes(table)].join(' '),
  );
}

/** Learns a wrapper from today's page and the rows of an earlier CSV, header included. */
export function rescue(page: Page, rows: string[][], options: RescueOptions): Rescue {
  return finish(rescueInSteps(page, rows, options));
}
