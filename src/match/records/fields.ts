import type { Page } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { isPositional } from '../../selectors/position.ts';
import { columnFor } from '../../values/clean.ts';
import type { Field, Locator, Slot, Status } from '../../wrapper/index.ts';
import { isPlaceholder } from '../evidence/texts.ts';
import { deliver, emptyField } from '../fields.ts';
import type { Option } from '../ranking/inquiry.ts';
import { type Appearance, appearanceOf, captionIn, resemblance, textKind } from './appearance.ts';
import { currentOf, currentOptions, holdsFormerPrice, isChargedPrice, isStruck, optionsAt } from './cells.ts';
import { cellByColumn, type Row } from './record.ts';
import type { Column } from './repair/comparison.ts';
import { shiftFinder } from './shifts.ts';

/** How to read one slot from each record. */
export interface Plan {
  readonly slot: Slot;
  readonly status: Status;
  readonly locators: Locator[];
  /** Its values in some of the records, which the others must be in keeping with. */
  readonly column?: Column;
}

/** From this share on, a format is the column's. */
const USUAL = 0.7;
/** How much more like the column one of a record's several matches must be than the rest. */
const CLEAR_LEAD = 0.3;
const KIND_NAMES: Record<string, string> = {
  email: 'e-mail addresses',
  url: 'addresses',
  price: 'prices',
  date: 'dates',
  number: 'numbers',
  code: 'codes',
  words: 'words',
};
/** Formats that one column may mix. */
const KIN = new Set(['code number', 'code words', 'code date']);

function usualKind({ profile: { formats }, values }: Column, { profiles = [] }: Slot): string | undefined {
  const shares = values.length > 3 ? formats : (profiles[0]?.formats ?? formats);
  return Object.keys(shares).find((kind) => (shares[kind] as number) >= USUAL);
}

/** Returns the function that says why a value is out of keeping with its column, if it is. */
function checker(page: Page, { slot, column }: Plan, plans: Plan[]): (option: Option, row: Row) => string | undefined {
  if (!column) return () => undefined;
  const kind = column.profile.attribute ? undefined : usualKind(column, slot);
  const others = plans.filter((other) => other.slot !== slot && other.column);
  const theirKinds = new Set(others.map((other) => usualKind(other.column as Column, other.slot)));
  const theirCaptions = new Set(
    others.flatMap(({ slot: { profiles = [] } }) => profiles.map(({ caption }) => caption)),
  );
  const own = slot.profiles?.map(({ caption }) => caption) ?? [];
  const mayCountSiblings = column.strict?.locators.some(isPositional) ?? true;
  const [sample] = column.values;
  const isCaptioned = Boolean(sample && column.profile.caption && captionIn(page, sample) === column.profile.caption);
  const knowsPlaceholders = slot.examples.some(({ value }) => isPlaceholder(value));
  return (option, row) => {
    if (isPlaceholder(option.text) && !knowsPlaceholders) return 'is a placeholder that the page has not filled in';
    if (option.attribute) return undefined;
    if (isChargedPrice(slot) && holdsFormerPrice(page, option)) return 'holds a struck-out price too';
    const isFormer = isChargedPrice(slot)
      ? isStruck(page, option.node)
      : option.node.traits & Trait.struck && column.profile.unseen < 0.5;
    if (isFormer) return 'is struck out';
    if (mayCountSiblings && !slot.part && (isCaptioned || theirCaptions.size > 1)) {
      const caption = captionIn(page, { node: option.node, row });
      const isOwn = caption === column.profile.caption || own.includes(caption);
      if (caption && !isOwn && (isCaptioned || theirCaptions.has(caption))) return `has the caption “${caption}”`;
    }
    const actual = kind && textKind(option.text);
    if (!kind || !actual || actual === kind || slot.profiles?.some(({ formats }) => formats[actual] && !formats[kind]))
      return undefined;
    const lacksDigits = /date|price|number/.test(kind) && !/\d/.test(option.text);
    const isNeighbours =
      mayCountSiblings && actual !== 'words' && theirKinds.has(actual) && !KIN.has([actual, kind].sort().join(' '));
    const isWhole = kind !== 'words' || option.text.length < 30;
    return lacksDigits || (isNeighbours && isWhole) || (kind === 'url' && actual === 'words')
      ? `is unlike the ${KIND_NAMES[kind]} in the rest of its column`
      : undefined;
  };
}

/** Of several matches in one record, the one that is clearly most like the column. */
function likest(page: Page, options: Option[], row: Row, usual: Appearance[]): Option | undefined {
  const ranked = options
    .slice(0, 12)
    .map((option) => {
      const appearance = appearanceOf(page, { ...option, row });
      return {
        option,
        likeness: usual.reduce((sum, each) => sum + resemblance(appearance, each, false), 0) / usual.length,
      };
    })
    .sort((a, b) => b.likeness - a.likeness);
  const [best, next] = ranked;
  return best && next && best.likeness - next.likeness >= CLEAR_LEAD ? best.option : undefined;
}

/** Returns the function that reads a slot from a record. */
export function fieldReader(page: Page, plan: Plan, plans: Plan[], rows: Row[]): (row: Row) => Field {
  const { slot, status, locators, column } = plan;
  const faultOf = checker(page, plan, plans);
  const texts = columnFor(slot, () =>
    rows
      .flatMap((row) => locators.flatMap((locator) => currentOptions(page, slot, locator, row)))
      .map(({ text }) => text),
  );
  let usual: Appearance[] | undefined;
  const withheld = (option: Option, why: string): Field => ({
    ...deliver(page, { ...slot, many: false }, [option], status),
    status: 'uncertain',
    value: null,
    cause: `“${option.text.slice(0, 60)}” ${why}.`,
  });
  const [main] = locators;
  if (!main) return () => emptyField(status);
  const shiftIn = column && locators.length === 1 && !slot.many ? shiftFinder(page, main, column.values) : undefined;
  return (own) => {
    // A cell that spans several rows is a value of each.
    const row: Row = [cellByColumn(main, own)?.parent ?? own[0], ...own.slice(1)];
    let options: Option[] = [];
    for (const locator of locators) if (!options.length) options = currentOptions(page, slot, locator, row);
    const shift = shiftIn?.(row);
    if (shift?.nodes) {
      const targets = shift.nodes.map((node) => ({ node, attribute: main.attribute }));
      options = currentOf(page, slot, optionsAt(page, slot, main, targets));
    } else if (shift) {
      return options[0]
        ? withheld(options[0], 'may be a neighbour’s, since its record has more or fewer parts than the others')
        : emptyField('uncertain');
    }
    const [first] = options;
    if (!first) return emptyField('missing');
    if (slot.many) return deliver(page, slot, options as [Option], status, texts);
    if (options.length > 1) usual ??= column?.values.slice(0, 5).map((value) => appearanceOf(page, value));
    const option = options.length > 1 ? usual && likest(page, options, row, usual) : first;
    if (!option) return withheld(first, `is one of ${options.length} matches in its record`);
    const fault = faultOf(option, row);
    return fault ? withheld(option, fault) : deliver(page, slot, [option], shift ? 'repaired' : status, texts);
  };
}
