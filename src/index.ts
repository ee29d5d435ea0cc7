import * as engine from './engine/index.ts';
import {
  type Choice,
  checkWrapper,
  type Extraction,
  type ExtractOptions,
  InputError,
  type LearnSpec,
  type Wrapper,
} from './model/index.ts';

export { matchCss } from './documents/css.ts';
export { parseCsv } from './documents/csv.ts';
export { type ParseOptions, parseDocument } from './documents/index.ts';
export * from './engine/adopt/index.ts';
export { fromDocument, nextAddress, type Page, select } from './engine/index.ts';
export type { CopiedSelector, Detail, Ending, Exported, PageState, Reading, Row } from './export/index.ts';
export {
  columnsOf,
  detailAddress,
  detailAddresses,
  ENDINGS,
  endingAt,
  endingWithoutNext,
  exportWrapper,
  isRoute,
  recordKeys,
  reviewOf,
  rowsOf,
  SHARED_PAGE,
  selectorAs,
  sharedPageFinder,
  TABLE_FORMATS,
  tableFile,
  withoutFragment,
  withoutSeen,
} from './export/index.ts';
export type {
  Candidate,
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
} from './model/index.ts';
export { checkWrapper, InputError, LIMITS, NEXT_SLOT, readWrapper, writeWrapper } from './model/index.ts';

function checkPage(page: engine.Page): engine.Page {
  if (Array.isArray(page?.nodes)) return page;
  throw new InputError('This is not a page. Get one from `await parseDocument(…)` or `fromDocument(…)`.');
}

/** Makes a wrapper from labels on a page. Given an existing wrapper, it widens that one. */
export function learn(page: engine.Page, spec: LearnSpec, existing?: Wrapper): Wrapper {
  return engine.learn(checkPage(page), spec, existing && checkWrapper(existing));
}

/** Reads a wrapper's slots from a page, verifying each match and repairing what has moved. */
export function extract(wrapper: Wrapper, page: engine.Page, options?: ExtractOptions): Extraction {
  return engine.extract(checkWrapper(wrapper), checkPage(page), options);
}

/** A new wrapper that reads the chosen nodes as well as its old layouts. With no choices, every clear repair. */
export function accept(wrapper: Wrapper, page: engine.Page, choices?: Choice[]): Wrapper {
  return engine.accept(checkWrapper(wrapper), checkPage(page), choices);
}

/** A new wrapper that will not propose the chosen nodes again. */
export function reject(wrapper: Wrapper, page: engine.Page, choices: Choice[]): Wrapper {
  return engine.reject(checkWrapper(wrapper), checkPage(page), choices);
}
