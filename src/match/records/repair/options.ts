import { mean } from '../../../common/collections.ts';
import { remembered } from '../../../common/memo.ts';
import { outermost } from '../../../page/leaves.ts';
import { type Page, textLength } from '../../../page/page.ts';
import { digitShare } from '../../../text/digits.ts';
import { hash } from '../../../text/hash.ts';
import { LINK_ATTRIBUTES } from '../../../values/patterns.ts';
import type { Locator, Profile, Rejection, Slot } from '../../../wrapper/index.ts';
import type { Option } from '../../ranking/inquiry.ts';
import { keyOf, optionAt } from '../../ranking/options.ts';
import { lineOf } from '../appearance.ts';
import { currentOptions, optionsIn } from '../cells.ts';
import { steadyClasses } from '../likeness.ts';
import { type Cell, holds, type Row } from '../record.ts';
import type { Column } from './comparison.ts';
import { type CellValue, profileOf } from './profile.ts';

/** Columns that differ from the slot's by this much at a glance are not looked into. */
const FARTHEST = 3.5;

/** The selector stands for the place in a record, on any page of this layout. The content stands for the value. */
export function columnRejection(page: Page, { node, attribute, row, text }: CellValue): Rejection {
  const outer = attribute || !holds(row, outermost(node)) ? node : outermost(node);
  const steps = lineOf({ node: outer, row }).map((each) =>
    each === row[0] ? '' : `${each.tag}.${steadyClasses(page, each)[0] ?? each.position}`,
  );
  const place = `${steps.join('/')} ${attribute}`;
  return { selector: hash(place), content: hash(`${outer.id} ${attribute} ${text}`) };
}

function isRejected(page: Page, { rejected }: Slot, values: CellValue[]): boolean {
  if (!rejected?.length) return false;
  const own = values.map((value) => columnRejection(page, value));
  return rejected.some(
    ({ selector, content }) =>
      own.some((each) => each.content === content) || mean(own, (each) => each.selector === selector) > 0.5,
  );
}

/** Whether some slot is found only by an earlier locator. Then the other slots' newest ones have no precedence. */
export function isOlderLayout(page: Page, slots: Slot[], rows: Row[]): boolean {
  return slots.some((slot) => {
    const finds = (locator: Locator): boolean => rows.some((row) => optionsIn(page, slot, locator, row).length);
    return slot.locators.length > 1 && slot.locators.findIndex(finds) > 0;
  });
}

/**
 * What each of the slot's locators finds. One that finds values only where another finds none is a second form of
 * the same column, and fills that one's gaps.
 */
export function strictColumns(page: Page, slot: Slot, rows: Row[], isOlder: boolean): Column[] {
  const found = slot.locators
    .map((locator) => ({ locator, cells: rows.map((row) => currentOptions(page, slot, locator, row)) }))
    .filter(({ cells }) => cells.some(({ length }) => length));
  const joined: { locators: Locator[]; cells: Option[][] }[] = [];
  for (const { locator, cells } of found) {
    const agrees = (other: Option[][]): boolean =>
      cells.every(([own], at) => !own || !other[at]?.[0] || keyOf(own) === keyOf(other[at][0]));
    const host = joined.find((other) => agrees(other.cells));
    host?.locators.push(locator);
    if (host) host.cells = host.cells.map((options, at) => (options.length ? options : (cells[at] as Option[])));
    else joined.push({ locators: [locator], cells });
  }
  return joined.flatMap(({ locators, cells }, at) => {
    const values = cells.flatMap(([option], index): CellValue[] =>
      option ? [{ node: option.node, attribute: option.attribute, row: rows[index] as Row, text: option.text }] : [],
    );
    if (isRejected(page, slot, values)) return [];
    const ambiguous = slot.many ? 0 : cells.filter(({ length }) => length > 1).length / values.length;
    return {
      values,
      profile: profileOf(page, values, rows.length),
      strict: { locators, shadowed: at > 0 && !isOlder, ambiguous },
    };
  });
}

/** In HTML an address stays an address, and text never becomes one. */
function mayHold(page: Page, was: Profile, attribute: string | undefined): boolean {
  if (page.kind === 'xml' || was.attribute === attribute) return true;
  const [wasLink, isLink] = [was.attribute, attribute].map((name) => LINK_ATTRIBUTES.includes(name ?? ''));
  if (wasLink) return Boolean(isLink) && (was.attribute === 'href') === (attribute === 'href');
  return !isLink || (was.formats.url ?? 0) > 0.5;
}

/** What is quick to tell of a column, and picks the few that are worth a profile. */
const glanceAt = (
  values: CellValue[],
  records: number,
): Pick<Profile, 'length' | 'textLength' | 'digits' | 'filled' | 'distinct'> => ({
  length: mean(values, ({ text }) => Math.log(text.length + 1)),
  textLength: mean(values, ({ node }) => Math.log(textLength(node) + 1)),
  digits: mean(values, ({ text }) => digitShare(text.slice(0, 100))),
  filled: values.length / records,
  distinct: values.length > 1 && values.every(({ text }) => text === values[0]?.text) ? 0 : 1,
});

/** Returns the function that gives the most promising of the canonical columns, as a slot would read them. */
export function columnReader(page: Page, columns: Cell[][], records: number, most: number): (slot: Slot) => Column[] {
  const read = (cells: Cell[], slot: Pick<Slot, 'part' | 'rules'>) => {
    const all = cells.flatMap(({ node, attribute, row }) => {
      const option = optionAt(page, slot as Slot, { node, attribute });
      return option?.text ? { node, attribute, row, text: option.text, whole: option.whole } : [];
    });
    const values = all.some(({ whole }) => !whole) ? all.filter(({ whole }) => !whole) : all;
    return { values, glance: glanceAt(values, records) };
  };
  const readPlainly = remembered((cells: Cell[]) => read(cells, { rules: [] }));
  const columnOf = remembered((values: CellValue[]): Column => ({ values, profile: profileOf(page, values, records) }));
  return (slot) => {
    const isPlain = !slot.part && !slot.rules.some(({ pinned }) => pinned);
    const promising = columns.flatMap((cells) => {
      const attribute = cells[0]?.attribute;
      const profiles = slot.profiles?.filter((was) => mayHold(page, was, attribute));
      if (!profiles?.length) return [];
      const { values, glance } = isPlain ? readPlainly(cells) : read(cells, slot);
      const distanceTo = (was: Profile): number =>
        (Math.abs(was.length - glance.length) + (was.attribute ? Math.abs(was.textLength - glance.textLength) : 0)) /
          (was.attribute ? 3 : 1) +
        (was.attribute || was.formats.date ? 0.5 : 2) * Math.abs(was.digits - glance.digits) +
        2 * Math.max(0, was.filled - glance.filled) +
        Math.max(0, was.distinct - glance.distinct) +
        (was.attribute === attribute ? 0 : 0.5);
      const distance = Math.min(...profiles.map(distanceTo));
      return values.length && distance < FARTHEST && !isRejected(page, slot, values) ? { values, distance } : [];
    });
    // In XML a name may tell a value that looks nothing like the labelled ones.
    const kept = promising.sort((a, b) => a.distance - b.distance).slice(0, page.kind === 'xml' ? 3 * most : most);
    return kept.map(({ values }) => columnOf(values));
  };
}
