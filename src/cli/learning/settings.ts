import { InputError } from '../../common/errors.ts';
import { LINK_ATTRIBUTES } from '../../values/patterns.ts';
import {
  checkWrapper,
  childWrapper,
  type Slot,
  SlotSchema,
  type Wrapper,
  withChild,
  withSlot,
} from '../../wrapper/index.ts';
import type { Pair } from './pairs.ts';
import { splitName } from './slot-names.ts';

const TYPES = SlotSchema.entries.clean.wrapped.entries.type.wrapped.options;

export interface SlotSettings {
  as?: Pair[];
  optional?: string[];
  many?: string[];
  once?: string[];
  heading?: string[];
  child?: string[];
  nonValue?: Pair[];
}

const namesOf = (slots: Slot[]): string => slots.map(({ name }) => name).join(', ');

function slotNamed({ slots }: Wrapper, name: string): Slot {
  const slot = slots.find((slot) => slot.name === name);
  if (!slot) throw new InputError(`There is no slot "${name}". The slots are: ${namesOf(slots)}.`);
  return slot;
}

/** Changes the slot that the command's name means, in the wrapper or in a child list. */
function withChanged(wrapper: Wrapper, name: string, change: (slot: Slot) => Partial<Slot>): Wrapper {
  const { child, slot: own } = splitName(name, wrapper.children?.map((each) => each.name) ?? []);
  const group = child ? childWrapper(wrapper, child) : wrapper;
  const slot = slotNamed(group, own);
  const changed = withSlot(group, { ...slot, ...change(slot) });
  return child ? withChild(wrapper, changed) : changed;
}

export function withSettings(start: Wrapper, settings: SlotSettings): Wrapper {
  const { as = [], optional = [], nonValue = [], many = [], once = [], heading = [], child = [] } = settings;
  const unused = child.find((name) => !start.children?.some((each) => each.name === name));
  if (unused) throw new InputError(`--child ${unused} needs an example of its own, such as ${unused}.name=VALUE.`);
  let wrapper = start;
  // These took effect on the labels. A name that is no slot's was mistyped.
  for (const name of [...many, ...once, ...heading]) withChanged(wrapper, name, () => ({}));
  for (const name of optional) wrapper = withChanged(wrapper, name, () => ({ optional: true }));
  for (const [name, text] of nonValue)
    wrapper = withChanged(wrapper, name, ({ nonValues = [] }) => ({ nonValues: [...new Set([...nonValues, text])] }));
  for (const [name, written] of as) {
    const type = TYPES.find((type) => type === written);
    if (!type) throw new InputError(`--as ${name}=${written}: the type must be one of ${TYPES.join(', ')}.`);
    wrapper = withChanged(wrapper, name, ({ clean }) => ({ clean: { ...clean, type } }));
  }
  return checkWrapper(wrapper);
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
