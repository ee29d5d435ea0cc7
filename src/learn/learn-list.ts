import { groupBy } from '../common/collections.ts';
import { InputError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { type LabelledCells, locatorForInstance } from '../match/locators/list.ts';
import { sortedRows } from '../match/records/skips.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import { textLength } from '../page/page.ts';
import { holds, lengthOf, type Row, rowHolding } from '../page/rows.ts';
import { readTarget } from '../page/shown-text.ts';
import { headingsLike } from '../selectors/headings.ts';
import { rowsAt } from '../selectors/locate-in-record.ts';
import {
  type Label,
  type LearnSpec,
  type List,
  NEXT_SLOT,
  type RecordLocator,
  type Slot,
  type Wrapper,
  withSlot,
} from '../wrapper/index.ts';
import { labelsBySlot, slotFor, targetOf } from './labels.ts';
import { instanceOfMarks, type Mark } from './records/grouping.ts';
import { headingSlots, headingSlotsOver } from './records/heading-marks.ts';
import { withFingerprint } from './teach.ts';
import { withPageSeen, withRecords } from './teach-list.ts';
import { withValues } from './teach-slot.ts';

/** A known locator, whose records run on over their siblings if a label lies between two of them. */
function reaching(page: Page, locator: RecordLocator, labelled: PageNode[]): RecordLocator {
  const [rows, runs] = [rowsAt(page, locator), rowsAt(page, { ...locator, run: true }).slice(0, -1)];
  return !page.cues.keys && labelled.some((node) => !rowHolding(rows, node) && rowHolding(runs, node))
    ? { ...locator, run: true }
    : locator;
}

function* locatorForMarks(
  page: Page,
  marks: Mark[],
  labelledIn: (rows: Row[]) => LabelledCells[],
  excluded: PageNode[],
  parents: readonly Row[] | undefined,
): Task<RecordLocator> {
  const instance = yield* instanceOfMarks(page, marks, parents);
  if (!instance.run) return yield* locatorForInstance(page, instance, labelledIn(instance.rows), excluded);
  // A run that the selector passed over would join the run before it, so an excluded one is left out by its text.
  const locator = yield* locatorForInstance(page, instance, labelledIn(instance.rows));
  const drawn = rowsAt(page, locator);
  const isTorn = ({ node }: Mark): boolean => {
    const meant = rowHolding(instance.rows, node);
    return meant !== undefined && meant[0] !== rowHolding(drawn, node)?.[0];
  };
  if (marks.some(isTorn))
    throw new InputError('Nothing tells where each record starts. Label the first value of a record as well.');
  return locator;
}

/**
 * Learns a list's records and columns. Also returns the labels that turn out to be the page's. A child list's records
 * lie within its `parents`.
 */
export function* learnList(
  page: Page,
  spec: LearnSpec,
  start: Wrapper,
  parents?: readonly Row[],
): Task<[Wrapper, Label[]]> {
  // What a single-record wrapper knows stays true of the page, and says nothing of a column.
  const slots = start.list ? start.slots : start.slots.map((slot): Slot => ({ ...slot, scope: 'page' }));
  const knownSlot = (name: string): Slot | undefined =>
    slots.find((slot) => slot.name === name && slot.scope !== 'page');
  const scopeOf = ({ slot, scope }: Label): Label['scope'] =>
    slot === NEXT_SLOT ? 'page' : (scope ?? (start.list && slots.find(({ name }) => name === slot)?.scope));
  const all = spec.labels
    .filter((label) => scopeOf(label) !== 'page')
    .map((label) => ({ ...label, ...targetOf(page, label.xpath, label.attribute), label }));
  const headings = new Set(all.flatMap(({ label }) => (scopeOf(label) ? label.slot : [])));
  const unscoped = all.filter(({ slot }) => !headings.has(slot) && !knownSlot(slot));
  const found = start.list
    ? headingSlotsOver(page, unscoped, start.list)
    : parents
      ? []
      : yield* headingSlots(page, unscoped);
  for (const name of found) headings.add(name);
  const marks = all.filter(({ slot }) => !headings.has(slot));
  const excluded = spec.exclude?.map((xpath) => targetOf(page, xpath).node) ?? [];
  const labelled = marks.map(({ node }) => node);
  const labelledIn = (rows: Row[]): LabelledCells[] => {
    const inside = marks.filter(({ node }) => rowHolding(rows, node));
    return [...labelsBySlot(inside.map(({ label }) => label))].map(([name, labels]) => {
      const targets = inside.filter(({ slot }) => slot === name);
      const byRow = [...groupBy(targets, ({ node }) => rowHolding(rows, node)).values()];
      const many = byRow.some((own) => new Set(own.map((target) => readTarget(page, target))).size > 1);
      return { slot: { ...slotFor(page, labels, knownSlot(name)), ...(many && { many }) }, targets };
    });
  };

  const known = start.list?.locators
    .map((each) => reaching(page, each, labelled))
    .find((each) => {
      const rows = rowsAt(page, each);
      const fits = marks.every(({ node, slot }) => rowHolding(rows, node) || !knownSlot(slot));
      return rows.length && fits && (!marks.length || !excluded.some((node) => rowHolding(rows, node)));
    });
  const locator =
    known ?? (marks.length ? yield* locatorForMarks(page, marks, labelledIn, excluded, parents) : undefined);
  if (!locator && !start.list) throw new InputError('A list needs a label inside one of its records.');
  const rows = locator ? rowsAt(page, locator) : [];
  const unwanted = excluded.flatMap((node) => [rowHolding(rows, node)]).filter((row) => row !== undefined);

  yield;
  const list = (locator ? withRecords(page, start.list, { locator, rows, labelled, unwanted }) : start.list) as List;
  let wrapper: Wrapper = { ...start, slots, list };
  const keptRows = function* (): Task<Row[]> {
    return locator ? (yield* sortedRows(page, wrapper, locator)).rows : [];
  };
  let kept = yield* keptRows();
  for (const [name, labels] of labelsBySlot(all.flatMap(({ slot, label }) => (headings.has(slot) ? label : [])))) {
    const targets = all.filter(({ slot }) => slot === name);
    const likes = headingsLike(page, (targets[0] as Target).node);
    const records = kept.filter((row) => !likes.some((like) => holds(row, like) && textLength(like) === lengthOf(row)));
    const slot: Slot = { ...slotFor(page, labels, knownSlot(name)), scope: 'heading' };
    wrapper = withSlot(wrapper, yield* withValues(page, records, { slot, targets }));
    kept = yield* keptRows();
  }
  const columns = labelledIn(kept).filter(({ slot }) => !headings.has(slot.name));
  for (const column of columns) wrapper = withSlot(wrapper, yield* withValues(page, kept, column));
  if (locator && kept.length) wrapper = yield* withPageSeen(withFingerprint(wrapper, page), page, locator);
  const rest = spec.labels.filter(
    ({ slot }) => !headings.has(slot) && !columns.some((column) => column.slot.name === slot),
  );
  // The columns stand in the order of their labels.
  const order = [...slots.map(({ name }) => name), ...spec.labels.map(({ slot }) => slot)];
  const ordered = wrapper.slots.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  return [
    { ...wrapper, slots: ordered },
    rest.map((label) => (label.slot === NEXT_SLOT ? label : { ...label, scope: 'page' })),
  ];
}
