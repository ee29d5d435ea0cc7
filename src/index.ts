import { InputError } from './common/errors.ts';
import * as collecting from './crawl/collect.ts';
import type { CollectOptions } from './crawl/context.ts';
import type { Driver } from './crawl/driver.ts';
import * as relocation from './export/relocation/relocate.ts';
import type { Relocation } from './export/relocation/results.ts';
import * as decisions from './learn/decide.ts';
import * as learning from './learn/learn.ts';
import * as suggesting from './learn/suggest/suggest.ts';
import type { Suggestion } from './learn/suggest/suggestion.ts';
import * as matching from './match/extract.ts';
import type { Page } from './page/page.ts';
import { matchCss } from './selectors/match-css.ts';
import {
  type Choice,
  checkWrapper,
  type Extraction,
  type ExtractOptions,
  type LearnSpec,
  recheckWrapper,
  type Wrapper,
} from './wrapper/index.ts';

export { InputError } from './common/errors.ts';
export { detailAddresses, isRoute, SHARED_PAGE, sharedPageFinder, withoutFragment } from './crawl/addresses.ts';
export type { Clock } from './crawl/clock.ts';
export type { Outcome } from './crawl/collect.ts';
export type { CollectOptions, Note } from './crawl/context.ts';
export { type Driver, PageError, type Tab } from './crawl/driver.ts';
export type { Ending, PageState } from './crawl/ending.ts';
export { ENDINGS, endingAt, endingWithoutNext } from './crawl/ending.ts';
export { fetchDriver } from './crawl/fetch-driver.ts';
export { nextAddress } from './crawl/next.ts';
export { playwrightDriver } from './crawl/playwright-driver.ts';
export { describeRun, reviewInRun } from './crawl/report.ts';
export { recordKeys, withoutSeen } from './crawl/seen.ts';
export { type Snapshot, snapshotOf } from './crawl/snapshot.ts';
export type { Batch, Progress, RunStore } from './crawl/store.ts';
export { type Changes, type CompareOptions, compareRows } from './export/changes/compare.ts';
export type { CopiedSelector, Detail, Exported, Reading, Row } from './export/index.ts';
export {
  columnsOf,
  detailAddress,
  exportWrapper,
  reviewOf,
  rowsOf,
  selectorAs,
  TABLE_FORMATS,
  tableFile,
} from './export/index.ts';
export type { RelocateOptions } from './export/relocation/relocate.ts';
export type { Placement, Relocated, Relocation } from './export/relocation/results.ts';
export * from './import/index.ts';
export { parseCsv } from './import/read-csv.ts';
export type { Suggestion } from './learn/suggest/suggestion.ts';
export type { Page } from './page/page.ts';
export { select } from './page/path.ts';
export { matchCss } from './selectors/match-css.ts';
export { fromDocument } from './sources/live.ts';
export { splitMailbox } from './sources/mailbox.ts';
export { type ParseOptions, parseDocument } from './sources/parse.ts';
export type {
  Candidate,
  ChildList,
  Choice,
  Extraction,
  ExtractOptions,
  Field,
  Label,
  LearnSpec,
  Rule,
  Slot,
  Status,
  Wrapper,
} from './wrapper/index.ts';
export { checkWrapper, LIMITS, NEXT_SLOT, readWrapper, startsFrom, writeWrapper } from './wrapper/index.ts';

function checkPage(page: Page): Page {
  if (Array.isArray(page?.nodes)) return page;
  throw new InputError('This is not a page. Get one from `await parseDocument(…)` or `fromDocument(…)`.');
}

/** Proposes whole wrappers for a page, the best first. Each goes straight to `learn`. */
export function suggest(page: Page): Suggestion[] {
  return suggesting.suggest(checkPage(page));
}

/** Makes a wrapper from labels on a page. Given an existing wrapper, it widens that one. */
export function learn(page: Page, spec: LearnSpec, existing?: Wrapper): Wrapper {
  return learning.learn(checkPage(page), spec, existing && checkWrapper(existing));
}

/** Reads a wrapper's slots from a page, verifying each match and repairing what has moved. */
export function extract(wrapper: Wrapper, page: Page, options?: ExtractOptions): Extraction {
  return matching.extract(recheckWrapper(wrapper), checkPage(page), options);
}

/** A new wrapper that reads the chosen nodes as well as its old layouts. With no choices, every clear repair. */
export function accept(wrapper: Wrapper, page: Page, choices?: Choice[]): Wrapper {
  return decisions.accept(checkWrapper(wrapper), checkPage(page), choices);
}

/** A new wrapper that will not propose the chosen nodes again. */
export function reject(wrapper: Wrapper, page: Page, choices: Choice[]): Wrapper {
  return decisions.reject(checkWrapper(wrapper), checkPage(page), choices);
}

/** Corrects selectors that worked on one page for another, each in the language that it is written in. */
export function relocate(before: Page, now: Page, options: relocation.RelocateOptions): Relocation {
  return relocation.relocate(checkPage(before), checkPage(now), { css: matchCss, ...options });
}

/** Reads lists to their end through a driver, with the page behind each record. */
export function collect(wrapper: Wrapper, driver: Driver, options: CollectOptions): Promise<collecting.Outcome> {
  return collecting.collect(checkWrapper(wrapper), driver, options);
}
