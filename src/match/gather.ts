import { mean } from '../common/collections.ts';
import type { Task } from '../common/task.ts';
import { mapInSteps } from '../common/task.ts';
import { keyOf, shareRelated } from './cells.ts';
import { evidenceOf } from './evidence/column.ts';
import { namesOf } from './evidence/names.ts';
import { isRejected } from './evidence/place.ts';
import type { Cell, Column, Comparison, Query, Search } from './query.ts';
import { isOnlyMatch, lengthOfSeries } from './query.ts';

const COLUMNS_PER_STEP = 20;
/** A selector that finds this share of a text's paragraphs finds the text. */
const WHOLE_SERIES = 0.95;

const keyOfColumn = ({ cells, series }: Column): string => `${cells.map(keyOf)} ${series?.length}`;

/** Whether a column is only a stored one again, in some or all of its records. */
function isStoredAlready({ stored }: Query, column: Column): boolean {
  const isSame = (ours: Cell, theirs: Cell): boolean => keyOf(ours) === keyOf(theirs);
  const covers = (known: Column): boolean =>
    lengthOfSeries(known) >= WHOLE_SERIES * lengthOfSeries(column) &&
    known.cells.length >= column.cells.length &&
    !known.stored?.ambiguity &&
    shareRelated(column, known, isSame) === 1;
  return stored.some(covers);
}

/** Each column that the locators or the searches find, beside each example. */
export function* gather(query: Query, searches: readonly Search[]): Task<Comparison[]> {
  const { page, slot, examples, rows } = query;
  const found = new Map<string, Column>();
  for (const column of query.stored) {
    const known = found.get(keyOfColumn(column));
    if (!known || !isOnlyMatch(known)) found.set(keyOfColumn(column), { ...column, nearness: searches.length ? 0 : 1 });
  }
  for (const index of [namesOf, ...searches.flatMap(({ indexes = [] }) => indexes)]) {
    index(page);
    yield;
  }
  for (const matched of examples) {
    for (const search of searches) {
      for (const column of search(query, matched)) {
        const key = keyOfColumn(column);
        const known = found.get(key);
        if (known) found.set(key, { ...known, nearness: Math.max(column.nearness, known.nearness) });
        else if (!isStoredAlready(query, column)) found.set(key, column);
      }
      yield;
    }
  }
  const columns = [...found.values()].filter(
    (column) => !slot.rejected?.length || mean(column.cells, (cell) => isRejected(page, slot, cell)) <= 0.5,
  );
  const compared = yield* mapInSteps(columns, COLUMNS_PER_STEP, (column) => {
    const { cell, signature: now, profile: nowProfile } = evidenceOf(page, slot, column.cells, rows.length);
    // Spreading the example would make this several times slower.
    return examples.map(({ example, profile, fingerprint, sameTemplate, sameContent }): Comparison => {
      const was = example.signature;
      return {
        example,
        profile,
        fingerprint,
        sameTemplate,
        sameContent,
        query,
        column,
        cell,
        was,
        now,
        nowProfile,
        neighbours: [],
        vetted: undefined,
      };
    });
  });
  return compared.flat();
}
