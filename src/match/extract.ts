import { groupBy } from '../common/collections.ts';
import type { Task } from '../common/task.ts';
import { finish, mapInSteps } from '../common/task.ts';
import { isSeriesCutOff } from '../page/cut-off.ts';
import { leavesOf } from '../page/leaves.ts';
import type { Page } from '../page/page.ts';
import { textLength } from '../page/page.ts';
import { absolutePath } from '../page/path.ts';
import type { Row } from '../page/rows.ts';
import { lengthOf, RECORDS_PER_STEP } from '../page/rows.ts';
import { tagClassesOf } from '../page/tag-classes.ts';
import { pageFor } from '../sources/embedded.ts';
import type { Extraction, ExtractOptions, Field, List, ListResult, Slot, Wrapper } from '../wrapper/index.ts';
import {
  allSlots,
  childWrapper,
  fieldsOf,
  isDelivered,
  NEXT_SLOT,
  pageSlots,
  partOf,
  readsJson,
  SOURCES,
  sourceOf,
} from '../wrapper/index.ts';
import { columnCandidates, recordCandidates } from './candidates.ts';
import { headingLeavesOf } from './evidence/texts.ts';
import { emptyField } from './fields.ts';
import { asJson } from './json-read.ts';
import { exampleMatcher } from './matched-examples.ts';
import type { Fields, Read } from './merge.ts';
import { merged, rowAround } from './merge.ts';
import { isOtherPage } from './other-page.ts';
import { rankSlots } from './rank.ts';
import { fieldsIn, readerFor } from './read.ts';
import type { Group } from './records/find.ts';
import { findRecords } from './records/find.ts';
import type { Skip } from './records/skips.ts';
import { reportOf } from './records/skips.ts';
import { ownSpan } from './records/span-end.ts';
import type { Matcher } from './strategies.ts';
import { matcherFor, strategyFor } from './strategies.ts';

/** Reads some records by their slots' rankings. A page is read this way too, as its one record. */
export function* readGroup(matcher: Matcher, { rows, rankings, locator }: Group, isMoved = false) {
  const readers = yield* mapInSteps(rankings, 1, (ranking) => readerFor(matcher, ranking, rows, isMoved));
  const all = yield* mapInSteps(rows, RECORDS_PER_STEP, (span) => {
    const row = ownSpan(matcher.page, span, readers, locator);
    const fields: Fields = Object.fromEntries(
      fieldsIn(matcher.page, readers, row).map((field, at) => [rankings[at]?.query.slot.name, field]),
    );
    return { row, fields, rest: span.slice(row.length) };
  });
  const isRead = rankings.some(isDelivered) && locator !== undefined;
  const isBlank = ({ fields }: { fields: Fields }): boolean =>
    isRead && !rankings.some(({ query: { slot } }) => !slot.scope && fields[slot.name]?.path);
  // What follows the last record is the page's own.
  const skips = all.flatMap(({ row, fields, rest }, at): Skip[] => [
    ...(isBlank({ fields }) && lengthOf(row) ? [{ row, why: 'blank' } as const] : []),
    ...(at < all.length - 1 && rest.some(textLength) ? [{ row: rest as Row, why: 'unlike' } as const] : []),
  ]);
  const health = yield* mapInSteps(rankings, 1, (ranking) => {
    const { status, query } = ranking;
    return [query.slot.name, { status, candidates: columnCandidates(ranking, rows) }] as const;
  });
  return { records: all.filter((record) => !isBlank(record)), skips, health: Object.fromEntries(health) };
}

/** The slots that are read once from the page, with the paging control. */
function* readPage(matcher: Matcher): Task<{ fields: Fields; isOther: boolean }> {
  const { wrapper, page } = matcher;
  const rows: Row[] = [[page.root]];
  const rankings = yield* rankSlots(matcher, pageSlots(wrapper), rows);
  const own = rankings.filter(({ query }) => query.slot.name !== NEXT_SLOT);
  // A key that still holds its value says what a JSON document is. Embedded JSON is judged by the page around it.
  const isKeyed = page.cues.keys && (!wrapper.takesJson || own.some(isDelivered));
  const isOther = !wrapper.list && !isKeyed && matcher.strategy.vetoes.length > 0 && isOtherPage(wrapper, page, own);
  const { records, health } = yield* readGroup(matcher, { rows, rankings: isOther ? [] : rankings });
  const fields = pageSlots(wrapper).map(({ name }) => {
    const field = records[0]?.fields[name] ?? emptyField('missing');
    return [name, { ...field, candidates: health[name]?.candidates ?? [] }];
  });
  return { fields: Object.fromEntries(fields), isOther };
}

/** A list's records, each with the fields that are `shared` by all. */
function* readList(matcher: Matcher, shared: Fields): Task<Read> {
  const { wrapper, page } = matcher;
  const { status, rivals, isOther, ...finding } = yield* findRecords(matcher);
  const found: Group = finding.found ?? { rows: [], rankings: [] };
  const { records: read, skips, health } = yield* readGroup(matcher, found, status === 'repaired');
  const skipped = reportOf(page, wrapper.list as List, [...(found.skips ?? []), ...skips], found.rows);
  // A list that is empty has no column that is broken.
  const unranked = {
    status: status === 'uncertain' || status === 'ok' ? status : 'missing',
    candidates: [],
  } as ListResult['slots'][string];
  const slots = wrapper.slots.map(({ name }) => {
    const { status, candidates } = (isOther ? undefined : (shared[name] ?? health[name])) ?? unranked;
    return [name, { status, candidates }];
  });
  const list: ListResult = {
    status,
    candidates: yield* recordCandidates(rivals, found.locator),
    paths: yield* mapInSteps(read, RECORDS_PER_STEP, ({ row }) => row.map((node) => absolutePath(page, node))),
    slots: Object.fromEntries(slots),
    ...(skipped.length && { skipped }),
  };
  const [first, last] = [found.rows[0], found.rows.at(-1)];
  if (first && last && isSeriesCutOff(page, first[0], last[0])) list.isCutOff = true;
  const records = read.map(({ fields }) =>
    Object.fromEntries(wrapper.slots.map(({ name }) => [name, (fields[name] ?? shared[name]) as Field])),
  );
  return {
    extraction: { page: isOther ? 'other' : 'expected', list, records },
    page,
    rows: read.map(({ row }) => row),
  };
}

function* readOwnSlots(matcher: Matcher): Task<Read> {
  const { fields, isOther } = yield* readPage(matcher);
  const { [NEXT_SLOT]: next, ...record } = fields;
  const { extraction, ...place }: Read = matcher.wrapper.list
    ? yield* readList(matcher, record)
    : {
        extraction: { page: isOther ? 'other' : 'expected', records: [record] },
        page: matcher.page,
        rows: [[matcher.page.root]],
      };
  return {
    extraction: { ...extraction, ...(next && { next: extraction.page === 'other' ? emptyField('missing') : next }) },
    ...place,
  };
}

/** Reads the slots of each source from that source's page, and puts their fields together. */
function* readSources(matcher: Matcher, wrapper: Wrapper): Task<Read> {
  const reads: Read[] = [];
  for (const source of SOURCES) {
    const part = partOf(wrapper, source);
    if (!allSlots(part).length) continue;
    const page = yield* pageFor(matcher.page, source);
    if (page !== matcher.page) yield* mapInSteps([leavesOf, tagClassesOf, headingLeavesOf], 1, (index) => index(page));
    const isOwn = page === matcher.page && !readsJson(wrapper) && wrapper === matcher.wrapper;
    const strategy = strategyFor(matcher.strategy, page);
    const read = yield* readOwnSlots(
      isOwn ? matcher : { ...matcher, wrapper: part, page, strategy, examplesOf: exampleMatcher(part, page) },
    );
    reads.push(source === 'json' ? asJson(part, read, matcher.page) : read);
  }
  return reads.reduce((markup, json) => merged(wrapper, markup, json));
}

/** JSON has no template, and stands as it did when its keys do. */
const isOnOwnTemplate = (matcher: Matcher, { extraction }: Read, slot: Slot): boolean =>
  sourceOf(slot) === 'json'
    ? fieldsOf(extraction, slot.name).every(({ status }) => status !== 'repaired')
    : matcher.examplesOf(slot)[0].sameTemplate > 0.5;

/** A child list is read from the whole page like any list, and each of its records goes to the parent that holds it. */
function* withChildList(matcher: Matcher, parents: Read, name: string): Task<Extraction> {
  const { wrapper } = matcher;
  const child = childWrapper(wrapper, name);
  const { extraction, rows, page } = yield* readSources(matcher, child);
  const found = extraction.list as ListResult;
  // A product need not have reviews. On its own template, a child list that is nowhere is empty.
  const isAbsent = found.status === 'missing' && wrapper.slots.every((slot) => isOnOwnTemplate(matcher, parents, slot));
  const slots = Object.fromEntries(child.slots.map((slot) => [slot.name, { status: 'ok' as const, candidates: [] }]));
  const byParent = groupBy(rows.keys(), (at) => rowAround(parents, page, (rows[at] as Row)[0]));
  const orphans = (byParent.get(undefined) ?? []).map((at): Skip => ({ row: rows[at] as Row, why: 'foreign' }));
  const skipped = [
    ...(found.skipped ?? []),
    ...(parents.rows.length ? reportOf(page, child.list as List, orphans, rows) : []),
  ];
  const list: ListResult = isAbsent
    ? { ...found, status: 'ok', candidates: [], slots }
    : { ...found, ...(skipped.length && { skipped }) };
  const isRead = parents.extraction.page === 'expected';
  const records = parents.extraction.records.map((record, at) => {
    const own = isRead ? (byParent.get(parents.rows[at]) ?? []) : [];
    return {
      ...record,
      [name]: {
        ...emptyField(isRead ? list.status : 'missing'),
        records: own.map((each) => extraction.records[each] as Fields),
      },
    };
  });
  return { ...parents.extraction, records, children: { ...parents.extraction.children, [name]: list } };
}

/** What a matcher's wrapper reads from its page. */
export function* extractWith(matcher: Matcher): Task<Extraction> {
  let { extraction, ...place } = yield* readSources(matcher, matcher.wrapper);
  for (const { name } of matcher.wrapper.children ?? [])
    extraction = yield* withChildList(matcher, { extraction, ...place }, name);
  return extraction;
}

/** `extract`, in steps. */
export const extractInSteps = (wrapper: Wrapper, page: Page, options?: ExtractOptions): Task<Extraction> =>
  extractWith(matcherFor(wrapper, page, options));

/** Reads a wrapper's slots from a page. The wrapper is not changed. */
export function extract(wrapper: Wrapper, page: Page, options?: ExtractOptions): Extraction {
  return finish(extractInSteps(wrapper, page, options));
}
