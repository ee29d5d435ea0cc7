import { nestOf, outermost } from '../../page/leaves.ts';
import { attributeOf, type Page, readTarget, type Target } from '../../page/page.ts';
import { locate } from '../../selectors/locate.ts';
import { cutPart } from '../../values/part.ts';
import { NEXT_SLOT, type Slot } from '../../wrapper/index.ts';
import { isVetoed } from '../rules.ts';
import type { Option } from './inquiry.ts';

/** How many matches of an ambiguous locator are ranked. */
const MOST_MATCHES = 20;

/** Nested nodes with the same text are one option. */
export const keyOf = ({ node, attribute }: Target): string =>
  attribute ? `${node.id}@${attribute}` : `${outermost(node).id}`;

/** A target as the slot would read it. Undefined when a pinned rule forbids it. */
export function optionAt(page: Page, slot: Slot, { node, attribute }: Target): Option | undefined {
  const all = readTarget(page, { node, attribute });
  const part = slot.part && cutPart(all, slot.part);
  const text = part ?? all;
  return isVetoed(slot.rules, { text, node })
    ? undefined
    : { node, attribute, text, whole: Boolean(slot.part && !part) };
}

/** What the slot's locators find, the newest locator's first. */
export function strictOptions(page: Page, slot: Slot): Option[] {
  const expectsText = slot.examples.some(({ signature }) => signature.length > 0);
  return slot.locators.flatMap((locator) => {
    const options = locate(page, locator).flatMap((target) => {
      const option = optionAt(page, slot, target);
      return option && (option.text || !expectsText) && (!option.whole || locator.whole) ? option : [];
    });
    const alone = slot.many || options.every(({ text }) => text && text === options[0]?.text) || options.length === 1;
    const strict = { locator, alone, targets: options };
    return options.slice(0, alone ? 1 : MOST_MATCHES).map((option) => ({ ...option, strict }));
  });
}

/** Equal for options that give the same value. A paging control's value is where it leads. */
export function valueKey({ name }: Slot, option: Option): unknown {
  const nest = name === NEXT_SLOT ? nestOf(option.node) : [];
  const address = nest.map((node) => attributeOf(node, 'href')).find(Boolean);
  return address ?? (option.text || option);
}

/** A target that the user chose. That overrules the slot's rules, which then widen to admit it. */
export const chosenOption = (page: Page, slot: Slot, target: Target): Option =>
  optionAt(page, { ...slot, rules: [] }, target) as Option;
