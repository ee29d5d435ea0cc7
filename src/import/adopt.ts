import { InputError } from '../common/errors.ts';
import { finish, mapInSteps, type Task } from '../common/task.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import { findOne } from '../page/path.ts';
import { RECORDS_PER_STEP } from '../page/rows.ts';
import { onwardAmong } from '../selectors/control.ts';
import { type Clean, LIMITS, NEXT_SLOT, type Wrapper } from '../wrapper/index.ts';
import { withAuthorsSelectors } from './keep.ts';
import { alternate, innermost, intoRecords, withoutNesting } from './records.ts';
import { type CssMatcher, findsNothing, hasValue, selectAny } from './select.ts';
import { type Column, type Lesson, type Taught, teach } from './widen.ts';

export interface SelectorSlot {
  /** `NEXT_SLOT` adopts the paging control. */
  name: string;
  /** XPath or CSS. Each of several starts from the first match of the one before. */
  selector: string | string[];
  attribute?: string;
  /** True for one slot with every match as its values, false for the first match only. Absent, it is worked out. */
  many?: boolean;
  /** It starts from the page, and not from each record. */
  scope?: 'page';
  /** A regular expression whose first group, or whole match, is the value. */
  pattern?: string;
  /** As in a slot's clean-up. */
  type?: Clean['type'];
}

export interface Scraper {
  name: string;
  /** Selects each record. Without it, selectors that match again and again make a list. */
  record?: string | string[];
  slots: SelectorSlot[];
  paging?: 'more' | 'scroll';
  /** As in a wrapper. */
  starts?: string[];
}

export interface AdoptOptions {
  css?: CssMatcher;
  /** The slots join this wrapper. */
  existing?: Wrapper;
}

export interface Adoption {
  wrapper: Wrapper;
  /** What could not be carried over, in sentences for the user. */
  notes: string[];
}

export function follow(page: Page, selector: string | string[], from: PageNode, css?: CssMatcher): Target[] {
  return [selector]
    .flat()
    .reduce<Target[]>(([first], step) => (first ? selectAny(page, step, first.node, css) : []), [{ node: from }]);
}

function valuesOf(page: Page, slot: SelectorSlot, from: PageNode, css?: CssMatcher): Target[] {
  const found = follow(page, slot.selector, from, css).slice(0, slot.many === false ? 1 : undefined);
  if (slot.name === NEXT_SLOT)
    return onwardAmong(
      page,
      found.map(({ node }) => node),
    ).map((node) => ({ node }));
  return found.map((target) => ({ ...target, attribute: slot.attribute ?? target.attribute })).filter(hasValue);
}

function columnOf({ name, many, pattern, type }: SelectorSlot, places: Target[][], scope?: 'page'): Column {
  const clean = { ...(pattern && { pattern }), ...(type && { type }) };
  const isMany = many || places.some(({ length }) => length > 1);
  return { name, places, scope, ...(isMany && { many: true }), ...((pattern || type) && { clean }) };
}

/** Columns from selectors that each run over the whole page. */
function* pageColumns(page: Page, { slots }: Scraper, { css, existing }: AdoptOptions): Task<Omit<Lesson, 'name'>> {
  const found = yield* mapInSteps(slots, 1, (slot) => innermost(valuesOf(page, slot, page.root, css)));
  const repeated = found.filter((targets, at) => targets.length > 1 && !slots[at]?.many);
  const columnCount = found.filter((targets, at) => targets.length && slots[at]?.name !== NEXT_SLOT).length;
  const isList = alternate(repeated) || (repeated.length === 1 && columnCount === 1);
  const repeats = existing ? Boolean(existing.list) : isList;
  const records = repeats && repeated.length ? intoRecords(repeated) : [];
  const columns = slots.map((slot, at) => {
    const own = records[repeated.indexOf(found[at] as Target[])];
    return own ? columnOf(slot, own) : columnOf(slot, [found[at] as Target[]], 'page');
  });
  return { repeats, columns };
}

/** The first nodes of records in which none of the adopted values stands. */
function* strayRecords(page: Page, { columns }: Lesson, { extraction }: Taught): Task<string[]> {
  const values = columns.flatMap(({ places, scope }) => (scope ? [] : places.flat()));
  const holders = new Set<PageNode>();
  for (const { node } of values) {
    for (let at: PageNode | null = node; at && !holders.has(at); at = at.parent) holders.add(at);
  }
  yield;
  const isAdopted = (path: string): boolean => holders.has(findOne(page, path).node);
  return extraction.list?.paths.flatMap((paths) => (paths.some(isAdopted) ? [] : paths.slice(0, 1))) ?? [];
}

function* lessonOf(page: Page, scraper: Scraper, options: AdoptOptions): Task<Omit<Lesson, 'name'>> {
  if (!scraper.record) return yield* pageColumns(page, scraper, options);
  const matches = follow(page, scraper.record, page.root, options.css).map(({ node }) => node);
  if (!matches.length) throw new InputError(`The record selector ${findsNothing(page, scraper.record)}`);
  const isOfPage = ({ name, scope }: SelectorSlot): boolean => name === NEXT_SLOT || Boolean(scope);
  const found = new Map<PageNode, Target[][]>();
  yield* mapInSteps(matches, RECORDS_PER_STEP, (record) =>
    found.set(
      record,
      scraper.slots.map((slot) => (isOfPage(slot) ? [] : valuesOf(page, slot, record, options.css))),
    ),
  );
  const records = withoutNesting(matches, (record) => found.get(record)?.flat() ?? []);
  const columns: Column[] = [];
  for (const [at, slot] of scraper.slots.entries()) {
    const scope = isOfPage(slot) ? 'page' : undefined;
    const places = scope
      ? [valuesOf(page, slot, page.root, options.css)]
      : records.map((record) => found.get(record)?.[at] ?? []);
    const [first, last] = [places[0] ?? [], places.at(-1) ?? []];
    const isShared = places.length > 1 && first[0] && first[0].node === last[0]?.node;
    columns.push(isShared ? columnOf(slot, [first], 'page') : columnOf(slot, places, scope));
  }
  return { repeats: records.length > 1, columns };
}

/** `adoptSelectors`, in steps. */
export function* adoptSelectorsInSteps(page: Page, scraper: Scraper, options: AdoptOptions = {}): Task<Adoption> {
  if (scraper.slots.filter(({ name }) => name !== NEXT_SLOT).length > LIMITS.slots) {
    throw new InputError(`The scraper is over the limit of ${LIMITS.slots} slots.`);
  }
  const { existing } = options;
  const { repeats, columns: all } = yield* lessonOf(page, scraper, options);
  const columns = all.filter(({ places }) => places.some(({ length }) => length));
  const notes = scraper.slots
    .filter((_, at) => !columns.includes(all[at] as Column))
    .map(({ name, selector }) => `“${name}” is left out: ${findsNothing(page, selector)}`);
  if (!columns.some(({ name }) => existing || name !== NEXT_SLOT)) {
    throw new InputError(['No selector works on this page.', ...notes].join(' '));
  }
  const lesson = { name: scraper.name, repeats, columns, existing };
  let taught = yield* teach(page, lesson);
  const exclude = existing ? [] : yield* strayRecords(page, lesson, taught);
  if (exclude.length) taught = yield* teach(page, { ...lesson, exclude });
  const kept = yield* withAuthorsSelectors(page, scraper, lesson, taught);
  taught = kept.taught;
  notes.push(...kept.notes);

  const strays = existing ? 0 : (yield* strayRecords(page, lesson, taught)).length;
  if (strays) notes.push(`The list has ${strays} more than the records that the selectors find.`);
  for (const [name, { length: count }] of taught.missed) {
    if (count) notes.push(`“${name}” misses ${count} of the values that its selector finds. Label one of them.`);
  }
  const wrapper = scraper.starts ? { ...taught.wrapper, starts: scraper.starts } : taught.wrapper;
  if (scraper.paging === 'scroll') return { wrapper: { ...wrapper, paging: { kind: 'scroll' } }, notes };
  const isMore = scraper.paging === 'more' && wrapper.paging?.kind === 'next';
  return {
    wrapper: isMore ? ({ ...wrapper, paging: { ...wrapper.paging, kind: 'more' } } as Wrapper) : wrapper,
    notes,
  };
}

/** Learns a wrapper from what another scraper's selectors find, on a page where they still work. */
export function adoptSelectors(page: Page, scraper: Scraper, options?: AdoptOptions): Adoption {
  return finish(adoptSelectorsInSteps(page, scraper, options));
}
