import {
  InputError,
  type Label,
  type LearnSpec,
  NEXT_SLOT,
  type Slot,
  type Wrapper,
  withSlot,
} from '../../model/index.ts';
import { chosenOption, labelsBySlot, slotFor, targetOf } from '../labels.ts';
import type { Page } from '../page/page.ts';
import type { Option } from '../ranking/inquiry.ts';
import { withExample, withLocator } from '../teach.ts';
import { optionsIn } from './cells.ts';
import { columnLocators, findsExample } from './column-selector.ts';
import { instanceOfMarks } from './grouping.ts';
import { cellsOf, locatorForInstance, type Sighting } from './layout.ts';
import { type Row, rowHolding, rowsAt, spread } from './record.ts';

const WIDENING_VALUES = 40;

/** The slot, having learnt its column. It gains locators unless one finds the examples already. */
export function placeColumn(page: Page, rows: Row[], { slot, targets }: Sighting): Slot {
  const cells = cellsOf(rows, targets);
  const lenient = { ...slot, rules: [] };
  const known = slot.locators.filter((locator) => cells.every((cell) => findsExample(page, lenient, locator, cell)));
  const own = known.length ? known.slice(0, 1) : columnLocators(page, slot, rows, cells);
  if (!own.length) throw new InputError(`The label for "${slot.name}" holds no text.`);
  const others = spread(rows, WIDENING_VALUES).flatMap((row) =>
    own.flatMap((locator) => optionsIn(page, lenient, locator, row).slice(0, 1)),
  );
  const options = [...cells.map((cell) => chosenOption(page, slot, cell)), ...others] as [Option];
  return withExample(page, { ...slot, locators: own.reduceRight(withLocator, slot.locators) }, options);
}

/** Learns a list's records and columns. Also returns the labels that turn out to be the page's. */
export function learnList(page: Page, spec: LearnSpec, start: Wrapper): [Wrapper, Label[]] {
  // What a single-record wrapper knows stays true of the page, and says nothing of a column.
  const slots = start.list ? start.slots : start.slots.map((slot): Slot => ({ ...slot, scope: 'page' }));
  const knownSlot = (name: string): Slot | undefined => slots.find((slot) => slot.name === name && !slot.scope);
  const isOfPage = ({ slot, scope }: Label): boolean =>
    Boolean(scope) || slot === NEXT_SLOT || Boolean(start.list && slots.some((it) => it.name === slot && it.scope));
  const marks = spec.labels
    .filter((label) => !isOfPage(label))
    .map((label) => ({ ...label, ...targetOf(page, label.xpath, label.attribute), label }));
  const excluded = spec.exclude?.map((xpath) => targetOf(page, xpath).node) ?? [];
  const sightingsIn = (rows: Row[]): Sighting[] => {
    const inside = marks.filter(({ node }) => rowHolding(rows, node));
    return [...labelsBySlot(inside.map(({ label }) => label))].map(([name, labels]) => ({
      slot: slotFor(page, labels, knownSlot(name)),
      targets: inside.filter(({ slot }) => slot === name),
    }));
  };

  let locator = start.list?.locators.find((known) => {
    const rows = rowsAt(page, known);
    const fits = marks.every(({ node, slot }) => rowHolding(rows, node) || !knownSlot(slot));
    return rows.length && fits && !excluded.some((node) => rowHolding(rows, node));
  });
  if (!locator && marks.length) {
    const instance = instanceOfMarks(page, marks);
    locator = locatorForInstance(page, instance, sightingsIn(instance.rows), excluded);
  }
  if (!locator && !start.list) throw new InputError('A list needs a label inside one of its records.');
  const rows = locator ? rowsAt(page, locator) : [];
  const known = start.list?.locators ?? [];
  const list = { ...start.list, locators: locator ? withLocator(known, locator) : known };
  const sightings = sightingsIn(rows);
  const wrapper = sightings.reduce<Wrapper>((grown, sighting) => withSlot(grown, placeColumn(page, rows, sighting)), {
    ...start,
    slots,
    list,
  });
  const rest = spec.labels.filter((label) => !sightings.some(({ slot }) => slot.name === label.slot));
  return [wrapper, rest.map((label) => (label.slot === NEXT_SLOT ? label : { ...label, scope: 'page' }))];
}
