import { LINK_ATTRIBUTES, type Locator, type Profile, type Rejection, type Slot } from '../../../model/index.ts';
import { outermost } from '../../page/leaves.ts';
import type { Page } from '../../page/page.ts';
import type { Option } from '../../ranking/inquiry.ts';
import { keyOf, optionAt } from '../../ranking/options.ts';
import { hash } from '../../text/hash.ts';
import { optionsIn } from '../cells.ts';
import { lineOf, steadyClasses } from '../likeness.ts';
import { type Cell, holds, type Row } from '../record.ts';
import type { Column } from './column-signals.ts';
import { mean, profileOf, type Value } from './profile.ts';

/** Values this many times longer or shorter than the slot's are not looked at, as a logarithm. */
const FARTHEST_LENGTH = 2.4;

/** The selector stands for the place in a record, on any page of this layout. The content stands for the value. */
export function columnRejection(page: Page, { node, attribute, row, text }: Value): Rejection {
  const outer = attribute || !holds(row, outermost(node)) ? node : outermost(node);
  const steps = lineOf({ node: outer, row }).map((each) =>
    each === row[0] ? '' : `${each.tag}.${steadyClasses(page, each)[0] ?? each.position}`,
  );
  const place = `${steps.join('/')} ${attribute}`;
  return { selector: hash(place), content: hash(`${outer.id} ${attribute} ${text}`) };
}

function isRejected(page: Page, { rejected }: Slot, values: Value[]): boolean {
  if (!rejected?.length) return false;
  const own = values.map((value) => columnRejection(page, value));
  return rejected.some(
    ({ selector, content }) =>
      own.some((each) => each.content === content) || mean(own, (each) => each.selector === selector) > 0.5,
  );
}

/**
 * What each of the slot's locators finds. One that finds values only where another finds none is a second form of
 * the same column, and fills that one's gaps.
 */
export function strictColumns(page: Page, slot: Slot, rows: Row[]): Column[] {
  const found = slot.locators
    .map((locator) => ({ locator, cells: rows.map((row) => optionsIn(page, slot, locator, row)) }))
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
    const values = cells.flatMap(([option], index): Value[] =>
      option ? [{ ...option, row: rows[index] as Row }] : [],
    );
    if (isRejected(page, slot, values)) return [];
    const ambiguous = slot.many ? 0 : cells.filter(({ length }) => length > 1).length / values.length;
    return { values, profile: profileOf(page, values, rows.length), strict: { locators, shadowed: at > 0, ambiguous } };
  });
}

/** In HTML an address stays an address, and text never becomes one. */
function mayHold(page: Page, was: Profile, attribute: string | undefined): boolean {
  if (page.kind === 'xml' || was.attribute === attribute) return true;
  const [wasLink, isLink] = [was.attribute, attribute].map((name) => LINK_ATTRIBUTES.includes(name ?? ''));
  if (wasLink) return Boolean(isLink) && (was.attribute === 'href') === (attribute === 'href');
  return !isLink || (was.formats.url ?? 0) > 0.5;
}

/** Returns the function that gives the canonical columns as a slot would read them. */
export function columnReader(page: Page, columns: Cell[][], records: number): (slot: Slot) => Column[] {
  const shared = new Map<Cell[], Profile>();
  return (slot) =>
    columns.flatMap((cells): Column[] => {
      const profiles = slot.profiles?.filter((was) => mayHold(page, was, cells[0]?.attribute));
      if (!profiles?.length) return [];
      let values = cells.flatMap(({ node, attribute, row }) => {
        const option = optionAt(page, slot, { node, attribute });
        return option?.text ? { node, attribute, row, text: option.text, whole: option.whole } : [];
      });
      if (values.some(({ whole }) => !whole)) values = values.filter(({ whole }) => !whole);
      const length = mean(values, ({ text }) => Math.log(text.length + 1));
      const isNear = profiles.some((was) => was.attribute || Math.abs(was.length - length) < FARTHEST_LENGTH);
      if (!values.length || !isNear || isRejected(page, slot, values)) return [];
      const isPlain = !slot.part && values.length === cells.length;
      const profile = (isPlain && shared.get(cells)) || profileOf(page, values, records);
      if (isPlain) shared.set(cells, profile);
      return [{ values, profile }];
    });
}
