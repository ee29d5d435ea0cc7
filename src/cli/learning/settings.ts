import { InputError } from '../../common/errors.ts';
import { LINK_ATTRIBUTES } from '../../values/patterns.ts';
import { type Slot, type Wrapper, withSlot } from '../../wrapper/index.ts';
import type { Pair } from './pairs.ts';

const TYPES = ['number', 'currency', 'date', 'url'] as const;

export interface SlotSettings {
  as?: Pair[];
  optional?: string[];
  many?: string[];
  once?: string[];
}

const namesOf = (slots: Slot[]): string => slots.map(({ name }) => name).join(', ');

function slotNamed({ slots }: Wrapper, name: string): Slot {
  const slot = slots.find((slot) => slot.name === name);
  if (!slot) throw new InputError(`There is no slot "${name}". The slots are: ${namesOf(slots)}.`);
  return slot;
}

export function withSettings(start: Wrapper, { as = [], optional = [], many = [], once = [] }: SlotSettings): Wrapper {
  let wrapper = start;
  // These took effect on the labels. A name that is no slot's was mistyped.
  for (const name of [...many, ...once]) slotNamed(wrapper, name);
  for (const name of optional) wrapper = withSlot(wrapper, { ...slotNamed(wrapper, name), optional: true });
  for (const [name, written] of as) {
    const type = TYPES.find((type) => type === written);
    if (!type) throw new InputError(`--as ${name}=${written}: the type must be one of ${TYPES.join(', ')}.`);
    const slot = slotNamed(wrapper, name);
    wrapper = withSlot(wrapper, { ...slot, clean: { ...slot.clean, type } });
  }
  return wrapper;
}

const isLink = ({ clean, locators }: Slot): boolean =>
  clean?.type === 'url' ||
  locators.some(({ attribute = '' }) => attribute !== 'src' && LINK_ATTRIBUTES.includes(attribute));

/** The list's wrapper, with `detail` as the wrapper of the pages that its link slot leads to. */
export function withDetail(list: Wrapper, detail: Wrapper, link = list.detail?.slot): Wrapper {
  if (detail.detail) throw new InputError('Detail pages go one level deep, and this wrapper has its own.');
  const links = link ? [slotNamed(list, link)] : list.slots.filter(isLink);
  const [slot] = links;
  if (!slot) throw new InputError('The list has no link slot. Add one first, with a link’s address as its example.');
  if (links.length > 1) throw new InputError(`Say with --link which slot leads to this page: ${namesOf(links)}.`);
  return { ...list, detail: { slot: slot.name, wrapper: detail } };
}
