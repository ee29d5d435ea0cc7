import { groupBy } from '../common/collections.ts';
import { InputError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { type LabelledCells, locatorForInstance } from '../match/locators/list.ts';
import { sortedRows } from '../match/records/skips.ts';
import type { Page, PageNode } from '../page/page.ts';
import { type Row, rowHolding } from '../page/rows.ts';
import { readTarget } from '../page/shown-text.ts';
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
import { withFingerprint } from './teach.ts';
import { withPageSeen, withRecords } from './teach-list.ts';
import { withValues } from './teach-slot.ts';

/** A known locator, whose records run on over their siblings if a label lies between two of them. */
function reaching(page: Page, locator: RecordLocator, labelled: PageNode[]): RecordLocator {
  const [rows, runs] = [rowsAt(page, locator), rowsAt(page, { ...locator, run: true }).slice(0, -1)];
  return labelled.some((node) => !rowHolding(rows, node) && rowHolding(runs, node))
    ? { ...locator, run: true }
    : locator;
}

function* locatorForMarks(
  page: Page,
  marks: Mark[],
  labelledIn: (rows: Row[]) => LabelledCells[],
  excluded: PageNode[],
): Task<RecordLocator> {
  const instance = yield* instanceOfMarks(page, marks);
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

/** Learns a list's records and columns. Also returns the labels that turn out to be the page's. */
export function* learnList(page: Page, spec: LearnSpec, start: Wrapper): Task<[Wrapper, Label[]]> {
  // What a single-record wrapper knows stays true of the page, and says nothing of a column.
  const slots = start.list ? start.slots : start.slots.map((slot): Slot => ({ ...slot, scope: 'page' }));
  const knownSlot = (name: string): Slot | undefined => slots.find((slot) => slot.name === name && !slot.scope);
  const isOfPage = ({ slot, scope }: Label): boolean =>
    Boolean(scope) || slot === NEXT_SLOT || Boolean(start.list && slots.some((it) => it.name === slot && it.scope));
  const marks = spec.labels
    .filter((label) => !isOfPage(label))
    .map((label) => ({ ...label, ...targetOf(page, label.xpath, label.attribute), label }));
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
  const locator = known ?? (marks.length ? yield* locatorForMarks(page, marks, labelledIn, excluded) : undefined);
  if (!locator && !start.list) throw new InputError('A list needs a label inside one of its records.');
  const rows = locator ? rowsAt(page, locator) : [];
  const unwanted = excluded.flatMap((node) => [rowHolding(rows, node)]).filter((row) => row !== undefined);

  yield;
  const list = (locator ? withRecords(page, start.list, { locator, rows, labelled, unwanted }) : start.list) as List;
  const kept = locator ? (yield* sortedRows(page, list, locator)).rows : [];
  const columns = labelledIn(kept);
  let wrapper: Wrapper = { ...start, slots, list };
  for (const column of columns) {
    yield;
    wrapper = withSlot(wrapper, yield* withValues(page, kept, column));
  }
  if (locator && kept.length)
    wrapper = yield* withPageSeen(withFingerprint(wrapper, page), page, { rows: kept, locator });
  const rest = spec.labels.filter((label) => !columns.some(({ slot }) => slot.name === label.slot));
  return [wrapper, rest.map((label) => (label.slot === NEXT_SLOT ? label : { ...label, scope: 'page' }))];
}
