import type { Locator, Slot } from '../../model/index.ts';
import type { Page } from '../page/page.ts';
import { Trait } from '../page/traits.ts';
import type { Option } from '../ranking/inquiry.ts';
import { optionAt } from '../ranking/options.ts';
import { type Row, targetsIn } from './record.ts';

/** The values that a locator gives in one record. Unless the slot has many, repeats of one text are one value. */
export function optionsIn(page: Page, slot: Slot, locator: Locator, row: Row): Option[] {
  const options: Option[] = [];
  for (const target of targetsIn(page, locator, row)) {
    const option = optionAt(page, slot, target);
    if (!option?.text || (option.whole && !locator.whole)) continue;
    if (slot.many || option.text !== options[0]?.text) options.push(option);
  }
  return options;
}

/** The same, without a struck-out value that stands beside the one that replaced it. */
export function currentOptions(page: Page, slot: Slot, locator: Locator, row: Row): Option[] {
  const options = optionsIn(page, slot, locator, row);
  const current = options.length > 1 && !slot.many ? options.filter(({ node }) => !(node.traits & Trait.struck)) : [];
  return current.length ? current : options;
}
