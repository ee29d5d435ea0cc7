import { cached } from '../../common/memo.ts';
import { innermost, leafCount } from '../../page/leaves.ts';
import { type Page, type PageNode, type Target, textLength, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { formatOf, hasFormat } from '../../text/formats.ts';
import type { Locator, Slot } from '../../wrapper/index.ts';
import { isFormerPrice } from '../evidence/former-price.ts';
import type { Option } from '../ranking/inquiry.ts';
import { optionAt } from '../ranking/options.ts';
import { type Row, targetsIn } from './record.ts';

const MOST_PRICE_NODES = 30;

/** The values of some targets. Unless the slot has many, repeats of one text are one value. */
export function optionsAt(page: Page, slot: Slot, { whole }: Locator, targets: Target[]): Option[] {
  const options: Option[] = [];
  for (const target of targets) {
    const option = optionAt(page, slot, target);
    if (!option?.text || (option.whole && !whole)) continue;
    if (slot.many || option.text !== options[0]?.text) options.push(option);
  }
  return options;
}

/** The values that a locator gives in one record. */
export const optionsIn = (page: Page, slot: Slot, locator: Locator, row: Row): Option[] =>
  optionsAt(page, slot, locator, targetsIn(page, locator, row));

/** Whether the slot was labelled on prices that are charged, with no former price in them. */
export const isChargedPrice = cached(
  ({ examples }: Slot): boolean =>
    examples.length > 0 &&
    examples.every(
      ({ value, signature }) => formatOf(value) === 'price' && !(signature.traits & (Trait.struck | Trait.holdsStruck)),
    ),
);

export const isStruck = (page: Page, node: PageNode): boolean =>
  Boolean(innermost(node).traits & Trait.struck) || isFormerPrice(page, node, textOf(page, node));

/** Whether a former price stands within the value, beside other text. */
export function holdsFormerPrice(page: Page, { node, attribute, text }: Option): boolean {
  if (attribute || leafCount(page, node) < 2 || node.end - node.id > MOST_PRICE_NODES) return false;
  const prices = page.nodes.slice(node.id + 1, node.end).filter((each) => hasFormat(textOf(page, each), 'price'));
  return prices.some(
    (each) => textLength(each) < text.length && text.includes(textOf(page, each)) && isStruck(page, each),
  );
}

/** The one price in a value that is not a former one, or else the value as it is. */
function chargedPart(page: Page, slot: Slot, option: Option): Option {
  if (!holdsFormerPrice(page, option)) return option;
  const { children } = innermost(option.node);
  const [part, ...others] = children.filter((node) => hasFormat(textOf(page, node), 'price') && !isStruck(page, node));
  return (part && !others.length && optionAt(page, slot, { node: part })) || option;
}

/** Some values, without a struck-out one that stands beside or within the one that replaced it. */
export function currentOf(page: Page, slot: Slot, all: Option[]): Option[] {
  const options = isChargedPrice(slot) ? all.map((option) => chargedPart(page, slot, option)) : all;
  const current = options.length > 1 && !slot.many ? options.filter(({ node }) => !isStruck(page, node)) : [];
  return current.length ? current : options;
}

export const currentOptions = (page: Page, slot: Slot, locator: Locator, row: Row): Option[] =>
  currentOf(page, slot, optionsIn(page, slot, locator, row));
