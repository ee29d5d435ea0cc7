import type { Slot, Wrapper } from '../wrapper/index.ts';

type Change = (slot: Slot, isDetail: boolean, child?: string) => Slot;

function mapSlots(wrapper: Wrapper, change: Change, isDetail = false): Wrapper {
  const { slots, children, detail } = wrapper;
  const lists = children?.map((child) => ({
    ...child,
    slots: child.slots.map((slot) => change(slot, isDetail, child.name)),
  }));
  const own = { ...wrapper, slots: slots.map((slot) => change(slot, isDetail)), ...(lists && { children: lists }) };
  return detail ? { ...own, detail: { ...detail, wrapper: mapSlots(detail.wrapper, change, true) } } : own;
}

const takesLocale = ({ clean }: Slot): boolean => Boolean(clean?.type) && clean?.type !== 'url' && !clean?.locale;

/** The wrapper with this locale on each slot that reads a number or a date, and has none of its own. */
export function withLocale(wrapper: Wrapper, locale: string | undefined): Wrapper {
  return locale
    ? mapSlots(wrapper, (slot) => (takesLocale(slot) ? { ...slot, clean: { ...slot.clean, locale } } : slot))
    : wrapper;
}

/** Takes back what `withLocale` gave to `stored`, from a wrapper that has been repaired since. */
export function withLocalesOf(stored: Wrapper, repaired: Wrapper): Wrapper {
  return mapSlots(repaired, (slot, isDetail, child) => {
    const page = isDetail ? stored.detail?.wrapper : stored;
    const group = child ? page?.children?.find(({ name }) => name === child) : page;
    const was = group?.slots.find(({ name }) => name === slot.name);
    return was && takesLocale(was) ? { ...slot, clean: { ...slot.clean, locale: undefined } } : slot;
  });
}
