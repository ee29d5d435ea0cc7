import { InputError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { correctedRecords } from '../match/locators/corrections.ts';
import { locatorForInstance } from '../match/locators/list.ts';
import { rankSlots } from '../match/rank.ts';
import type { Finding, Group } from '../match/records/find.ts';
import { findRecords } from '../match/records/find.ts';
import { columnSlots } from '../match/records/rivals.ts';
import { matcherFor } from '../match/strategies.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { byPlace, holds, rowHolding } from '../page/rows.ts';
import { rowsAt } from '../selectors/locate-in-record.ts';
import { recordLocator } from '../selectors/records.ts';
import type { Choice, RecordLocator, Slot, Wrapper } from '../wrapper/index.ts';
import { allSlots, pageSlots } from '../wrapper/index.ts';
import { targetOf } from './labels.ts';
import { instanceOf } from './records/instance.ts';

/** Whether a choice is about a list's records or one of its columns. */
const isOfList = (wrapper: Wrapper, { slot }: Choice): boolean =>
  Boolean(wrapper.list) && (slot === undefined || columnSlots(wrapper).some(({ name }) => name === slot));

export function slotOf(wrapper: Wrapper, choice: Choice): Slot {
  const slot = allSlots(wrapper).find(({ name }) => name === choice.slot);
  if (slot) return slot;
  throw new InputError(choice.slot ? `The wrapper has no slot "${choice.slot}".` : 'The choice names no slot.');
}

/** The records that a chosen node is in: the ones read, those and a skipped one, a candidate's, or those like the one around it. */
function* recordsAround(page: Page, { found, rivals }: Finding, node: PageNode): Task<Required<Group>> {
  if (found && rowHolding(found.rows, node)) return found;
  const matches = found ? rowsAt(page, found.locator) : [];
  if (found && rowHolding(matches, node)) return { ...found, rows: matches };
  const skipped = found?.skips.find(({ row }) => holds(row, node))?.row[0];
  const rival = rivals.find(({ comparison }) => rowHolding(comparison.rows, node));
  const proposed =
    found && skipped ? yield* locatorWith(page, found.rows, skipped) : rival && (yield* correctedRecords(rival));
  const holdsNode = proposed && rowHolding(rowsAt(page, proposed), node);
  const locator = holdsNode ? proposed : yield* locatorForInstance(page, yield* instanceOf(page, [[node]]), []);
  const rows = rowsAt(page, locator);
  if (!rowHolding(rows, node)) throw new InputError('The chosen node is not in a record of a list.');
  return { locator, rows, rankings: [], skips: [] };
}

function locatorWith(page: Page, rows: Row[], start: PageNode): Task<RecordLocator> {
  if (page.cues.keys) return locatorForInstance(page, { starts: [(rows[0] as Row)[0], start], rows, run: false }, []);
  const starts = [...rows.map(([first]) => first), start].sort(byPlace);
  const worth = new Map(starts.map((node) => [node, 1]));
  return recordLocator(page, {
    starts: [(rows[0] as Row)[0], start],
    worth,
    run: rows.some(({ length }) => length > 1),
    columns: [],
  });
}

/** A choice, with its node and the records that it is in. */
export interface Decision extends Group {
  readonly choice: Choice;
  readonly target: Target;
  readonly finding?: Finding;
}

/** What each choice means on the page as the wrapper reads it now. */
export function* decisionsOf(wrapper: Wrapper, page: Page, choices: Choice[]): Task<Decision[]> {
  const matcher = matcherFor(wrapper, page, { strategy: wrapper.strategy === 'flexipy' ? 'flexipy' : 'adaptive' });
  const rows: Row[] = [[page.root]];
  const finding = choices.some((choice) => isOfList(wrapper, choice)) ? yield* findRecords(matcher) : undefined;
  const rankings = choices.every((choice) => isOfList(wrapper, choice))
    ? []
    : yield* rankSlots(matcher, pageSlots(wrapper), rows);
  const decisions: Decision[] = [];
  for (const choice of choices) {
    const target = targetOf(page, choice.path, choice.attribute, choice.slot !== undefined);
    let group: Group = { rows, rankings };
    if (finding && isOfList(wrapper, choice)) {
      const isHeading = choice.slot !== undefined && slotOf(wrapper, choice).scope === 'heading';
      if (isHeading && !finding.found) throw new InputError('Choose the list’s records before their heading.');
      group = isHeading ? (finding.found as Group) : yield* recordsAround(page, finding, target.node);
    }
    decisions.push({ ...group, choice, target, finding });
  }
  return decisions;
}
