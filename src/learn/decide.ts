import { InputError } from '../common/errors.ts';
import { finish, type Task } from '../common/task.ts';
import { shownColumns } from '../match/candidates.ts';
import { areNested, chosenCell, firstCellsIn, keyOf } from '../match/cells.ts';
import { placeOf, rejectionOf } from '../match/evidence/place.ts';
import { extractInSteps } from '../match/extract.ts';
import { withCaptionDropped } from '../match/fields.ts';
import { findsExample } from '../match/locators/column.ts';
import { correctedColumn } from '../match/locators/corrections.ts';
import { inRows } from '../match/locators/list.ts';
import type { Cell, Column } from '../match/query.ts';
import { placeHash } from '../match/records/rivals.ts';
import type { Page } from '../page/page.ts';
import type { Row, RowTarget } from '../page/rows.ts';
import { holds, rowHolding } from '../page/rows.ts';
import { readTarget } from '../page/shown-text.ts';
import { rowsAt } from '../selectors/locate-in-record.ts';
import { pageFor } from '../sources/embedded.ts';
import type { Example, Extraction, List, Locator } from '../wrapper/index.ts';
import {
  allSlots,
  type Choice,
  childWrapper,
  isDelivered,
  KEPT,
  NEXT_SLOT,
  partOf,
  type Slot,
  SOURCES,
  sourceOf,
  sourceOfPath,
  type Wrapper,
  withChild,
  withPart,
  withSlot,
} from '../wrapper/index.ts';
import type { Decision } from './decisions.ts';
import { decisionsOf, slotOf } from './decisions.ts';
import { learnInSteps } from './learn.ts';
import { studyPage, withFingerprint, withUsedFingerprints } from './teach.ts';
import { withPageSeen, withPassed, withRecords } from './teach-list.ts';
import { withValues } from './teach-slot.ts';

/** A choice for each part of the wrapper that was repaired. */
function clearRepairs({ records, list, next }: Extraction): Choice[] {
  const parts = Object.entries({ ...(list?.slots ?? records[0]), ...(next && { [NEXT_SLOT]: next }) });
  return [...(list ? [[undefined, list] as const] : []), ...parts].flatMap(([slot, part]) => {
    const [best] = part.candidates;
    return part.status === 'repaired' && best ? { slot, path: best.path, attribute: best.attribute } : [];
  });
}

const withRejection = (page: Page, slot: Slot, cell: Cell): Slot => ({
  ...slot,
  rejected: [rejectionOf(page, slot, cell), ...(slot.rejected ?? [])].slice(0, KEPT.rejections),
});

/**
 * The slot, without what led it to the value that a pick has replaced. That is forgotten when it was learnt from a page
 * that had the picked value too, since the user then knew both. Otherwise it still serves the pages that lack the pick.
 */
function withoutReplaced(page: Page, slot: Slot, { cells }: Column): Slot {
  const [picked] = slot.examples as [Example];
  const picks = cells.map(({ row }) => firstCellsIn(page, slot, slot.locators.slice(0, 1), row)[0]);
  const differing = cells.filter(
    (cell, at) => picks[at] && picks[at].text !== cell.text && !areNested(picks[at], cell),
  );
  const [cell] = differing;
  if (!cell || 2 * differing.length <= cells.length || slot.many) return slot;
  const place = placeOf(page, cell);
  const wrong = slot.examples.filter((example) => example !== picked && example.place === place);
  const isCorrected = (example: Example): boolean =>
    example.page === picked.page || Boolean(example.lookAlikes?.includes(picked.place as number));
  if (place === picked.place) return slot;
  if (!wrong.every(isCorrected)) return withRejection(page, slot, cell);
  const examples = slot.examples.filter((example) => !wrong.includes(example));
  const findsIt = (locator: Locator): boolean => findsExample(page, slot, locator, cell);
  const locators = slot.locators.filter((locator, at) => !at || !wrong.length || !findsIt(locator));
  return withRejection(page, { ...slot, examples, locators }, cell);
}

function* withAccepted(
  wrapper: Wrapper,
  page: Page,
  { choice, target, rows, rankings, locator }: Decision,
): Task<Wrapper> {
  // A column's selector starts at a record, so accepting a column accepts its records too.
  const listed = locator
    ? { ...wrapper, list: withRecords(page, wrapper.list, { locator, rows, labelled: [target.node] }) }
    : wrapper;
  if (locator && choice.slot === undefined) return listed;
  const slot = withCaptionDropped(slotOf(wrapper, choice), { text: readTarget(page, target) });
  const ranking = rankings.find(({ query }) => query.slot.name === slot.name);
  const shown =
    ranking && shownColumns(ranking).find(({ comparison }) => keyOf(comparison.column.cells[0]) === keyOf(target));
  const proposed = locator && shown ? correctedColumn(shown.comparison, rows) : [];
  const taught = yield* withValues(page, rows, { slot, targets: [target] }, proposed.length ? proposed : undefined);
  const given = ranking && isDelivered(ranking) && ranking.ranked[0]?.comparison.column;
  return withSlot(listed, given ? withoutReplaced(page, taught, given) : taught);
}

function withRejected(wrapper: Wrapper, page: Page, { choice, target, rows, locator, finding }: Decision): Wrapper {
  if (!locator || choice.slot !== undefined) {
    const slot = slotOf(wrapper, choice);
    const [place] = inRows(rows, [target], slot.scope) as [RowTarget];
    return withSlot(wrapper, withRejection(page, slot, chosenCell(page, slot, place)));
  }
  const list = wrapper.list as List;
  const row = rowHolding(rows, target.node) as Row;
  const { skips = [], rows: read = [] } = finding?.found ?? {};
  const skip = skips.find((each) => holds(each.row, target.node));
  if (skip) {
    // Another page's total may not add up, as when it is of several pages.
    const excluded = skip.why === 'total' ? withRecords(page, list, { locator, rows, unwanted: [row] }) : list;
    return { ...wrapper, list: withPassed(page, excluded, [skip], read) };
  }
  if (finding?.status === 'ok' && rowHolding(read, target.node))
    return { ...wrapper, list: withRecords(page, list, { locator, rows, unwanted: [row] }) };
  const held = finding?.rivals.flatMap(({ comparison }) => rowHolding(comparison.rows, target.node)?.[0] ?? []) ?? [];
  const places = [row[0], ...held].map((node) => placeHash(page, node));
  const rejected = [...new Set([...places, ...(list.rejected ?? [])])].slice(0, KEPT.rejections);
  return { ...wrapper, list: { ...list, rejected } };
}

/** With no choices, every clear repair is accepted, and so are the values that were found in records of another build. */
function* acceptInGroup(wrapper: Wrapper, page: Page, choices?: Choice[]): Task<Wrapper> {
  const extraction = choices ? undefined : yield* extractInSteps(wrapper, page);
  let accepted = wrapper;
  for (const decision of yield* decisionsOf(wrapper, page, choices ?? clearRepairs(extraction as Extraction)))
    accepted = yield* withAccepted(accepted, page, decision);
  accepted = withFingerprint(accepted, page);
  const isFollowed =
    extraction?.list &&
    extraction.records.some((record) => Object.values(record).some(({ status }) => status === 'repaired'));
  const locator = isFollowed ? accepted.list?.locators.find((each) => rowsAt(page, each).length) : undefined;
  return locator ? { ...accepted, slots: (yield* withPageSeen(accepted, page, locator)).slots } : accepted;
}

function* rejectInGroup(wrapper: Wrapper, page: Page, choices: Choice[] = []): Task<Wrapper> {
  const decisions = yield* decisionsOf(wrapper, page, choices);
  return decisions.reduce((current, decision) => withRejected(current, page, decision), wrapper);
}

/** Decides for what is read from each source, on that source's page. A value of one may be picked for a slot of the other. */
function* inEachSource(decide: typeof acceptInGroup, wrapper: Wrapper, page: Page, choices?: Choice[]): Task<Wrapper> {
  let current = wrapper;
  for (const source of SOURCES) {
    const own = choices?.filter(({ path }) => sourceOfPath(path) === source);
    const isCrossed = (choice: Choice): boolean =>
      sourceOf(choice.slot === undefined && wrapper.list ? wrapper.list : slotOf(wrapper, choice)) !== source &&
      !(choice.slot === undefined && wrapper.joined);
    const crossed = own?.filter(isCrossed) ?? [];
    if (crossed.some(({ slot }) => slot === undefined))
      throw new InputError('A list cannot move between a page and its JSON. Label it again.');
    if (crossed.length && decide === acceptInGroup) {
      const labels = crossed.map(({ slot = '', path, attribute }) => {
        const { many, scope } = slotOf(wrapper, { slot, path });
        return { slot, xpath: path, attribute, many, scope };
      });
      current = yield* learnInSteps(page, { name: wrapper.name, labels }, current);
    }
    const [part, rest] = [partOf(current, source), own?.filter((choice) => !isCrossed(choice))];
    if (!(rest ?? allSlots(part)).length) continue;
    const read = yield* pageFor(page, source);
    yield* studyPage(read);
    current = withPart(current, yield* decide(part, read, rest), source);
  }
  return current;
}

/** Decides for the wrapper's own slots and for each child list, each with its share of the choices. */
function* inEachGroup(decide: typeof acceptInGroup, wrapper: Wrapper, page: Page, choices?: Choice[]): Task<Wrapper> {
  const names = choices
    ? new Set(choices.map(({ child }) => child))
    : [undefined, ...(wrapper.children ?? []).map(({ name }) => name)];
  let current = wrapper;
  for (const name of names) {
    const own = choices?.filter(({ child }) => child === name);
    current =
      name === undefined
        ? yield* inEachSource(decide, current, page, own)
        : withChild(current, yield* inEachSource(decide, childWrapper(current, name), page, own));
  }
  return withUsedFingerprints(current);
}

/** `accept`, in steps. */
export const acceptInSteps = (wrapper: Wrapper, page: Page, choices?: Choice[]): Task<Wrapper> =>
  inEachGroup(acceptInGroup, wrapper, page, choices);

/** A wrapper that reads the chosen nodes, and its old layouts as before. With no choices, every clear repair. */
export const accept = (wrapper: Wrapper, page: Page, choices?: Choice[]): Wrapper =>
  finish(acceptInSteps(wrapper, page, choices));

/** `reject`, in steps. */
export const rejectInSteps = (wrapper: Wrapper, page: Page, choices: Choice[]): Task<Wrapper> =>
  inEachGroup(rejectInGroup, wrapper, page, choices);

/** A wrapper that will not give or propose the chosen nodes again. A chosen record of a healthy list is left out. */
export const reject = (wrapper: Wrapper, page: Page, choices: Choice[]): Wrapper =>
  finish(rejectInSteps(wrapper, page, choices));
