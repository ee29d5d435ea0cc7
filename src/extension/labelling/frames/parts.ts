import {
  allSlots,
  type ChildList,
  type Extraction,
  type Field,
  isDelivered,
  type Slot,
  type Wrapper,
} from '../../../wrapper/index.ts';

/** A frame of another origin is named by its URL pattern, and the page itself by this. */
export const TOP = '';

const frameOfList = ({ slots }: ChildList): string => slots[0]?.frame ?? TOP;

/** `name` may also be a child list's. */
export const frameOfSlot = (wrapper: Wrapper, name: string | undefined): string => {
  const child = wrapper.children?.find((each) => each.name === name);
  if (child) return frameOfList(child);
  const slots = allSlots(wrapper);
  // With no name it is the list, which is where its columns are.
  return slots.find((slot) => (name === undefined ? !slot.scope : slot.name === name))?.frame ?? TOP;
};

/** One wrapper for each frame, which holds that frame's slots and nothing else of the whole. */
export function split(wrapper: Wrapper): Map<string, Wrapper> {
  const { format, version, alpha, strategy, list, slots, paging, sketches } = wrapper;
  const frames = new Set(allSlots(wrapper).map(({ frame = TOP }) => frame));
  return new Map(
    [...frames].map((frame) => {
      const isHere = (slot: Slot): boolean => (slot.frame ?? TOP) === frame;
      const children = wrapper.children?.filter((child) => frameOfList(child) === frame);
      const own = [...allSlots(wrapper).filter(isHere), ...(children ?? []).flatMap((child) => child.slots)];
      const pages = own.flatMap(({ examples }) => examples.map(({ page }) => page));
      const part: Wrapper = {
        ...(frame === TOP ? wrapper : { format, version, name: 'Frame', patterns: [], alpha, strategy }),
        list: frameOfSlot(wrapper, undefined) === frame ? list : undefined,
        slots: slots.filter(isHere),
        children,
        sketches: sketches?.filter(({ id }) => pages.includes(id)),
        paging: paging && paging.kind !== 'scroll' && isHere(paging.slot) ? paging : undefined,
      };
      return [frame, part];
    }),
  );
}

/** What a wrapper gives in a frame that is not there, or that Limpet may not read. */
export function unreachable(part: Wrapper, frame: string): Extraction {
  const cause = `Limpet finds no frame at ${frame} that it may read. Label this page and click the frame to allow it.`;
  const field: Field = { status: 'missing', value: null, raw: null, path: null, cause, candidates: [] };
  const record = Object.fromEntries([...part.slots, ...(part.children ?? [])].map(({ name }) => [name, field]));
  const next = part.paging && field;
  if (!part.list) return { page: 'expected', records: [record], next };
  return { page: 'expected', records: [], list: { status: 'missing', candidates: [], paths: [], slots: record }, next };
}

/** The frames' extractions as one. Values from outside the list's frame are repeated on each record. */
export function merge(extractions: Extraction[]): Extraction | undefined {
  const main = extractions.find(({ list }) => list) ?? extractions[0];
  if (!main || extractions.length === 1) return main;
  const others = extractions.filter((extraction) => extraction !== main);
  const shared: Record<string, Field> = Object.assign({}, ...others.map(({ records }) => records[0]));
  const hasValues = extractions.some(({ records: [record = {}] }) => Object.values(record).some(isDelivered));
  return {
    page: !hasValues && extractions.some(({ page }) => page === 'other') ? 'other' : 'expected',
    list: main.list && { ...main.list, slots: { ...main.list.slots, ...shared } },
    records: main.records.map((record) => ({ ...record, ...shared })),
    children: Object.assign({}, ...extractions.map(({ children }) => children)),
    next: extractions.find(({ next }) => next)?.next,
  };
}
