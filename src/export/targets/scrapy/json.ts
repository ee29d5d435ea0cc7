import {
  type List,
  type Locator,
  parseJsonPath,
  printJsonPath,
  type Slot,
  sourceOf,
  type Wrapper,
} from '../../../wrapper/index.ts';
import { Code } from './python.ts';

/** As Limpet writes it, which is all that the spider reads. */
const pathOf = ({ xpath }: Locator): string => printJsonPath(xpath.startsWith('$') ? '$' : '@', parseJsonPath(xpath));

/** The records of a JSON list. Where the labelled one had items with none of the values, those are passed over. */
export function itemsOf(list: List, slots: Slot[]): Code {
  const columns = list.passed?.length ? slots.filter((slot) => !slot.scope && sourceOf(slot) === 'json') : [];
  return new Code('json_items', [
    list.locators.map(pathOf),
    ...columns.flatMap(({ locators }) => locators.map(pathOf)),
  ]);
}

/** What finds the values of one of a JSON slot's layouts. */
export function jsonFinder({ joined, slots }: Wrapper, { scope }: Slot, locator: Locator): Code {
  if (scope === 'heading') {
    const segments = parseJsonPath(locator.xpath);
    const level = segments.findLastIndex(({ kind }) => kind === 'items' || kind === 'members') + 1;
    return new Code('in_group', [
      printJsonPath('$', segments.slice(0, level)),
      printJsonPath('@', segments.slice(level)),
    ]);
  }
  const find = new Code('json_value', [pathOf(locator)]);
  return joined && !scope ? new Code('in_attributes', [itemsOf(joined, slots), find]) : find;
}

/** What `JsonPages` needs to know. */
export const jsonPaging = ({ locators, parameter }: Slot): object => ({
  next_page: new Code('any_of', locators.map(pathOf)),
  parameter,
});
