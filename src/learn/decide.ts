import { InputError } from '../common/errors.ts';
import { finish, type Task } from '../common/task.ts';
import { shownColumns } from '../match/candidates.ts';
import { chosenCell, keyOf } from '../match/cells.ts';
import { placeOf } from '../match/evidence/place.ts';
import { extractInSteps } from '../match/extract.ts';
import { withCaptionDropped } from '../match/fields.ts';
import { correctedColumn, correctedRecords } from '../match/locators/corrections.ts';
import { locatorForInstance } from '../match/locators/list.ts';
import type { Finding, Group } from '../match/records/find.ts';
import { findRecords } from '../match/records/find.ts';
import { columnSlots, placeHash } from '../match/records/rivals.ts';
import { matcherFor } from '../match/strategies.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { rowHolding } from '../page/rows.ts';
import { readTarget } from '../page/shown-text.ts';
import { rowsAt } from '../selectors/locate-in-record.ts';
import type { Extraction, List } from '../wrapper/index.ts';
import { allSlots, type Choice, KEPT, NEXT_SLOT, type Slot, type Wrapper, withSlot } from '../wrapper/index.ts';
import { targetOf } from './labels.ts';
import { instanceOf } from './records/instance.ts';
import { studyPage, withFingerprint } from './teach.ts';
import { withRecords } from './teach-list.ts';
import { withValues } from './teach-slot.ts';

/** Whether a choice is about a list's records or one of its columns. */
const isOfList = (wrapper: Wrapper, { slot }: Choice): boolean =>
  Boolean(wrapper.list) && (slot === undefined || columnSlots(wrapper).some(({ name }) => name === slot));

function slotOf(wrapper: Wrapper, choice: Choice): Slot {
  const slot = allSlots(wrapper).find(({ name }) => name === choice.slot);
  if (slot) return slot;
  throw new InputError(choice.slot ? `The wrapper has no slot "${choice.slot}".` : 'The choice names no slot.');
}

/** The records that a chosen node is in: the ones read, a candidate's, or else those like the one around it. */
function* recordsAround(page: Page, { found, rivals }: Finding, node: PageNode): Task<Required<Group>> {
  if (found && rowHolding(found.rows, node)) return found;
  const rival = rivals.find(({ comparison }) => rowHolding(comparison.rows, node));
  const proposed = rival && (yield* correctedRecords(rival));
  const holdsNode = proposed && rowHolding(rowsAt(page, proposed), node);
  const locator = holdsNode ? proposed : yield* locatorForInstance(page, yield* instanceOf(page, [[node]]), []);
  const rows = rowsAt(page, locator);
  if (!rowHolding(rows, node)) throw new InputError('The chosen node is not in a record of a list.');
  return { locator, rows, rankings: [], skips: [] };
}

/** A choice, with its node and the records that it is in. */
interface Decision extends Group {
  readonly choice: Choice;
  readonly target: Target;
  readonly finding?: Finding;
}

function* decisionsOf(wrapper: Wrapper, page: Page, choices: Choice[]): Task<Decision[]> {
  const matcher = matcherFor(wrapper, page, { strategy: wrapper.strategy === 'flexipy' ? 'flexipy' : 'adaptive' });
  const finding = choices.some((choice) => isOfList(wrapper, choice)) ? yield* findRecords(matcher) : undefined;
  const decisions: Decision[] = [];
  for (const choice of choices) {
    const target = targetOf(page, choice.path, choice.attribute);
    const isListed = finding && isOfList(wrapper, choice);
    const group: Group = isListed
      ? yield* recordsAround(page, finding, target.node)
      : { rows: [[page.root]], rankings: [] };
    decisions.push({ ...group, choice, target, finding });
  }
  return decisions;
}

/** A choice for each part of the wrapper that was repaired. */
function clearRepairs({ records, list, next }: Extraction): Choice[] {
  const parts = Object.entries({ ...(list?.slots ?? records[0]), ...(next && { [NEXT_SLOT]: next }) });
  return [...(list ? [[undefined, list] as const] : []), ...parts].flatMap(
    ([
      slot,
      {
        status,
        candidates: [best],
      },
    ]) => (status === 'repaired' && best ? { slot, path: best.path, attribute: best.attribute } : []),
  );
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
  const proposed = shown && correctedColumn(shown.comparison, rows);
  return withSlot(
    listed,
    yield* withValues(page, rows, { slot, targets: [target] }, proposed?.length ? proposed : undefined),
  );
}

/** `accept`, in steps. */
export function* acceptInSteps(wrapper: Wrapper, page: Page, choices?: Choice[]): Task<Wrapper> {
  yield* studyPage(page);
  let accepted = wrapper;
  for (const decision of yield* decisionsOf(
    wrapper,
    page,
    choices ?? clearRepairs(yield* extractInSteps(wrapper, page)),
  ))
    accepted = yield* withAccepted(accepted, page, decision);
  return withFingerprint(accepted, page);
}

/** A wrapper that reads the chosen nodes, and its old layouts as before. With no choices, every clear repair. */
export function accept(wrapper: Wrapper, page: Page, choices?: Choice[]): Wrapper {
  return finish(acceptInSteps(wrapper, page, choices));
}

function withRejected(wrapper: Wrapper, page: Page, { choice, target, rows, locator, finding }: Decision): Wrapper {
  const row = rowHolding(rows, target.node) as Row;
  if (!locator || choice.slot !== undefined) {
    const slot = slotOf(wrapper, choice);
    const rejected = [{ place: placeOf(page, chosenCell(page, slot, { ...target, row })) }, ...(slot.rejected ?? [])];
    return withSlot(wrapper, { ...slot, rejected: rejected.slice(0, KEPT.rejections) });
  }
  const list = wrapper.list as List;
  if (finding?.status === 'ok' && rows === finding.found?.rows)
    return { ...wrapper, list: withRecords(page, list, { locator, rows, unwanted: [row] }) };
  const held = finding?.rivals.flatMap(({ comparison }) => rowHolding(comparison.rows, target.node)?.[0] ?? []) ?? [];
  const places = [row[0], ...held].map((node) => placeHash(page, node));
  const rejected = [...new Set([...places, ...(list.rejected ?? [])])].slice(0, KEPT.rejections);
  return { ...wrapper, list: { ...list, rejected } };
}

/** `reject`, in steps. */
export function* rejectInSteps(wrapper: Wrapper, page: Page, choices: Choice[]): Task<Wrapper> {
  const decisions = yield* decisionsOf(wrapper, page, choices);
  return decisions.reduce((current, decision) => withRejected(current, page, decision), wrapper);
}

/** A wrapper that will not propose the chosen nodes for their slots again. */
export function reject(wrapper: Wrapper, page: Page, choices: Choice[]): Wrapper {
  return finish(rejectInSteps(wrapper, page, choices));
}
