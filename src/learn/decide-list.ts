import { InputError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { chosenOption, keyOf } from '../match/ranking/options.ts';
import { shownColumns } from '../match/records/candidates.ts';
import { instanceOf } from '../match/records/labelling/instance.ts';
import { locatorForInstance } from '../match/records/labelling/layout.ts';
import { type FoundRecords, type Reading, readList } from '../match/records/reading.ts';
import { type Row, rowHolding, rowsAt } from '../match/records/record.ts';
import { correctedColumn, correctedRecords } from '../match/records/repair/corrections.ts';
import { columnRejection } from '../match/records/repair/options.ts';
import type { CellValue } from '../match/records/repair/profile.ts';
import { columnSlots, placeHash } from '../match/records/repair/search.ts';
import { LIST_STRATEGIES } from '../match/records/repair/strategies.ts';
import { WEIGHTS } from '../match/records/repair/weights.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import { type Choice, DEFAULT_ALPHA, KEPT, type List, type Wrapper, withSlot } from '../wrapper/index.ts';
import { targetOf } from './labels.ts';
import { withColumn, withRecords } from './teach-list.ts';

function readingOf(wrapper: Wrapper, page: Page): Task<Reading> {
  const weights = LIST_STRATEGIES[wrapper.strategy ?? 'adaptive'] ?? WEIGHTS;
  return readList(wrapper, page, { weights, alpha: wrapper.alpha ?? DEFAULT_ALPHA });
}

/** Whether a choice is about a list's records or one of its columns. */
export const isListChoice = (wrapper: Wrapper, { slot }: Choice): boolean =>
  Boolean(wrapper.list) && (slot === undefined || columnSlots(wrapper).some(({ name }) => name === slot));

/** The records that a chosen node is in: the ones read, a candidate's, or else those like the one around it. */
function* recordsAround(page: Page, { found, rivals }: Reading, node: PageNode): Task<FoundRecords> {
  if (found && rowHolding(found.rows, node)) return found;
  const rival = rivals.find(({ comparison }) => rowHolding(comparison.rows, node));
  const proposed = rival && (yield* correctedRecords(rival));
  const holdsNode = proposed && rowHolding(rowsAt(page, proposed), node);
  const locator = holdsNode ? proposed : yield* locatorForInstance(page, yield* instanceOf(page, [[node]]), []);
  const rows = rowsAt(page, locator);
  if (!rowHolding(rows, node)) throw new InputError('The chosen node is not in a record of a list.');
  return { locator, rows, mapping: [] };
}

function* acceptChoice(
  wrapper: Wrapper,
  page: Page,
  reading: Reading,
  name: string | undefined,
  target: Target,
): Task<Wrapper> {
  const { locator, rows, mapping } = yield* recordsAround(page, reading, target.node);
  // A column's selector starts at a record, so accepting a column accepts its records too.
  const listed = { ...wrapper, list: withRecords(page, wrapper.list, { locator, rows, labelled: [target.node] }) };
  const slot = wrapper.slots.find((each) => each.name === name);
  if (!slot) return listed;
  const ranking = mapping.find((each) => each.slot.name === name);
  const chosen =
    ranking && shownColumns(ranking).find(({ column }) => keyOf(column.values[0] as CellValue) === keyOf(target));
  const proposed = chosen && correctedColumn(page, slot, rows, chosen.column);
  return withSlot(listed, withColumn(page, rows, { slot, targets: [target] }, proposed?.length ? proposed : undefined));
}

/** The wrapper with the chosen records and columns. With no choices, the list's clear repairs. */
export function* acceptInList(wrapper: Wrapper, page: Page, choices?: Choice[]): Task<Wrapper> {
  if (!wrapper.list || choices?.length === 0) return wrapper;
  const reading = yield* readingOf(wrapper, page);
  const { rows = [], mapping = [] } = reading.found ?? {};
  const chosen = choices?.map(({ slot, path, attribute }) => [slot, targetOf(page, path, attribute)] as const) ?? [
    ...(reading.status === 'repaired' ? [[undefined, { node: rows[0]?.[0] as PageNode }] as const] : []),
    ...mapping.flatMap(({ slot, status, ranked: [best] }) =>
      status === 'repaired' ? [[slot.name, best?.column.values[0] as Target] as const] : [],
    ),
  ];
  let accepted = wrapper;
  for (const [name, target] of chosen) {
    yield;
    accepted = yield* acceptChoice(accepted, page, reading, name, target);
  }
  return accepted;
}

function* rejectChoice(wrapper: Wrapper, page: Page, reading: Reading, choice: Choice): Task<Wrapper> {
  const list = wrapper.list as List;
  const target = targetOf(page, choice.path, choice.attribute);
  const { locator, rows } = yield* recordsAround(page, reading, target.node);
  const row = rowHolding(rows, target.node) as Row;
  const slot = wrapper.slots.find(({ name }) => name === choice.slot);
  if (slot) {
    const rejection = columnRejection(page, { ...chosenOption(page, slot, target), row });
    return withSlot(wrapper, { ...slot, rejected: [rejection, ...(slot.rejected ?? [])].slice(0, KEPT.rejections) });
  }
  if (reading.status === 'ok' && rows === reading.found?.rows)
    return { ...wrapper, list: withRecords(page, list, { locator, rows, unwanted: [row] }) };
  const held = reading.rivals.flatMap(({ comparison }) => rowHolding(comparison.rows, target.node)?.[0] ?? []);
  const places = [row[0], ...held].map((node) => placeHash(page, node));
  const rejected = [...new Set([...places, ...(list.rejected ?? [])])].slice(0, KEPT.rejections);
  return { ...wrapper, list: { ...list, rejected } };
}

/** The wrapper that will not propose the chosen records or columns. In a healthy list, a chosen record is left out. */
export function* rejectInList(wrapper: Wrapper, page: Page, choices: Choice[]): Task<Wrapper> {
  if (!choices.length) return wrapper;
  const reading = yield* readingOf(wrapper, page);
  let current = wrapper;
  for (const choice of choices) current = yield* rejectChoice(current, page, reading, choice);
  return current;
}
