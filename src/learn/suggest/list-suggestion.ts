import { mean, spread } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import { firstAfter } from '../../page/lookups.ts';
import type { Page } from '../../page/page.ts';
import { absolutePath, findOne } from '../../page/path.ts';
import { endOf, type Row } from '../../page/rows.ts';
import { NEXT_SLOT } from '../../wrapper/index.ts';
import { unlike } from '../suggest-name.ts';
import { type FoundList, withColumns } from './find-lists.ts';
import { groupHeading } from './group-heading.ts';
import { isFilledIn, listLabels, rowsToLabel } from './list-labels.ts';
import { nextPlace } from './next-control.ts';
import { labelAt, type Suggestion } from './suggestion.ts';
import { type Trial, tried } from './trial.ts';

const MOST_MISSED = 4;

/** The suggestion for a list, with its groups' heading and its paging control, if its wrapper reads it. */
export function* listSuggestion(page: Page, name: string, list: FoundList): Task<Suggestion | undefined> {
  const { rows, header } = list;
  const next = yield* nextPlace(page, rows);
  const heading = page.cues.layout ? groupHeading(page, rows) : undefined;
  yield;
  function suggestionOf(found: FoundList, labelled: Row[]): Suggestion {
    const labels = listLabels(page, found, labelled);
    const group = unlike(
      'group',
      labels.map(({ slot }) => slot),
    );
    if (heading) labels.push({ ...labelAt(page, group, { node: heading }), scope: 'heading' });
    if (next)
      labels.push({
        slot: NEXT_SLOT,
        xpath: absolutePath(page, next.node),
        ...(next.attribute && { attribute: next.attribute }),
      });
    return { name, kind: 'list', repeats: true, records: rows.length, labels };
  }
  /** Labels a few of the records that the wrapper passed over, and leaves out a header that it took for one. */
  function mend({ suggestion, extraction }: Trial): Suggestion | undefined {
    const starts = extraction.list?.paths.map(([path]) => findOne(page, path as string).node) ?? [];
    const isRead = (row: Row): boolean => (starts[firstAfter(starts, endOf(row) - 1) - 1]?.end ?? 0) > row[0].id;
    const unread = spread(
      rows.filter((row) => !isRead(row)),
      MOST_MISSED,
    );
    const wider = unread.length ? withColumns(page, rows, unread) : list;
    const usual = wider.columns.filter(({ cells }) => 2 * cells.length > wider.sample.length);
    const missed = unread.filter((row) => mean(usual, (column) => isFilledIn(column, row)) >= 0.5);
    const exclude = header && starts.includes(header) ? [absolutePath(page, header)] : [];
    if (!missed.length && !exclude.length) return undefined;
    const mended = missed.length ? suggestionOf(wider, [...new Set([...rowsToLabel(wider), ...missed])]) : suggestion;
    return exclude.length ? { ...mended, exclude } : mended;
  }
  const suggestion = yield* tried(page, suggestionOf(list, rowsToLabel(list)), mend);
  return suggestion && suggestion.records > Math.max(1, rows.length / 2) ? suggestion : undefined;
}
