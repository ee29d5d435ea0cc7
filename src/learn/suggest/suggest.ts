import { finish, type Task } from '../../common/task.ts';
import { metadataOf } from '../../match/evidence/metadata.ts';
import { titleOf } from '../../match/evidence/texts.ts';
import type { Page } from '../../page/page.ts';
import { rowHolding } from '../../page/rows.ts';
import { pageFor } from '../../sources/embedded.ts';
import type { Label } from '../../wrapper/index.ts';
import { studyPage } from '../teach.ts';
import { factLabels, findFacts } from './facts.ts';
import { type FoundList, findLists, liesIn, listsProducts } from './find-lists.ts';
import { findItem } from './item.ts';
import { TITLE } from './kinds.ts';
import { listSuggestion } from './list-suggestion.ts';
import { arePricesOf, isAboutItem, isInTeaser } from './subject.ts';
import type { Suggestion } from './suggestion.ts';
import { tried } from './trial.ts';

const MOST_LISTS = 3;
/** A list with less than this share of the best one's data is not offered. */
const LEAST_SHARE = 0.1;
const LONGEST_NAME = 60;

/** The lists that their wrappers read, the best first. Of two that overlap, only the better is offered. */
function* offeredLists(page: Page, name: string, found: FoundList[]): Task<Map<FoundList, Suggestion>> {
  const offered = new Map<FoundList, Suggestion>();
  for (const list of found) {
    const others = [...offered.keys()];
    if (others.length === MOST_LISTS || list.score < LEAST_SHARE * (others[0]?.score ?? 0)) break;
    if (others.some(({ rows }) => liesIn(list.rows, rows) || liesIn(rows, list.rows))) continue;
    const suggestion = yield* listSuggestion(page, name, list);
    if (suggestion) offered.set(list, suggestion);
  }
  return offered;
}

/** The suggestion for one record, unless its wrapper reads less than two values. */
function* single(page: Page, name: string, kind: Suggestion['kind'], labels: Label[]): Task<Suggestion[]> {
  const isWorthIt = (own: Label[]): boolean => own.some(({ slot }) => slot !== own[0]?.slot);
  const suggestion = isWorthIt(labels) && (yield* tried(page, { name, kind, records: 1, labels }));
  return suggestion && isWorthIt(suggestion.labels) ? [suggestion] : [];
}

function* suggestionsIn(page: Page, name: string): Task<Suggestion[]> {
  yield* studyPage(page);
  metadataOf(page);
  yield;
  const found = yield* findLists(page);
  const lists = yield* offeredLists(page, name, found);
  if (!page.cues.layout) return [...lists.values()];
  const teasers = found.filter((list) => listsProducts(page, list));
  const item = yield* findItem(page, (node) => teasers.some(({ rows }) => isInTeaser(page, rows, node)));
  const [list] = lists.keys();
  const captioned = yield* findFacts(page);
  const facts = list && arePricesOf(page, captioned, list) ? [] : captioned;
  const title = item.labels.filter(({ slot }) => slot === TITLE.name);
  const isFirst = !list || isAboutItem(page, item, facts, list);
  // On a page of products, the first one's price makes no product.
  const isOfList = !isFirst && item.price && rowHolding(list.rows, item.price);
  const singles = [
    ...(isOfList ? [] : yield* single(page, name, item.kind, item.labels)),
    ...(facts.length ? yield* single(page, name, 'facts', factLabels(page, facts, title)) : []),
  ];
  if (!isFirst) return [...lists.values(), ...singles];
  // Beside an item, two things that are built alike are hardly a list.
  return [...singles, ...[...lists.values()].filter(({ records }) => records > 2 || !singles.length)];
}

/** `suggest`, in steps. */
export function* suggestInSteps(page: Page): Task<Suggestion[]> {
  const name = titleOf(page).slice(0, LONGEST_NAME).trim() || 'Untitled';
  const shown = yield* suggestionsIn(page, name);
  // A page that its scripts have yet to fill may hold its list as JSON.
  return shown.length || page.kind !== 'html' ? shown : yield* suggestionsIn(yield* pageFor(page, 'json'), name);
}

/** Whole wrappers for what a page holds, the best first: its lists, the item that it is about, and its facts. */
export const suggest = (page: Page): Suggestion[] => finish(suggestInSteps(page));
