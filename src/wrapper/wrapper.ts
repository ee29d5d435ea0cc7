import * as v from 'valibot';
import { LIMITS } from './limits.ts';
import { type List, ListSchema } from './list.ts';
import { FingerprintSchema } from './signature.ts';
import { NameSchema, type Slot, SlotSchema } from './slot.ts';

export const FORMAT = 'limpet-wrapper';
export const VERSION = 2;
export const DEFAULT_ALPHA = 0.7;

/** The name of the slot that holds a wrapper's Next link or "load more" button. It is no column. */
export const NEXT_SLOT = '(next page)';

// Spelled out in the published types, these schemas nest deeper than a user's compiler will follow.
const NamedSlot: v.GenericSchema<Slot> = SlotSchema;
const NamedList: v.GenericSchema<List> = ListSchema;

const PagingSchema = v.variant('kind', [
  /** `next` replaces the records and `more` adds to them. */
  v.object({ kind: v.picklist(['next', 'more']), slot: NamedSlot }),
  v.object({ kind: v.literal('scroll') }),
]);

const Slots = v.pipe(
  v.array(NamedSlot),
  v.nonEmpty('A wrapper needs at least one slot'),
  v.maxLength(LIMITS.slots, `A wrapper holds at most ${LIMITS.slots} slots`),
);

/** A list within each record, such as a product's reviews. Its locators start at the page, as any list's do. */
const ChildListSchema = v.object({ name: NameSchema, list: NamedList, joined: v.optional(NamedList), slots: Slots });

const PageWrapperSchema = v.object({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  name: NameSchema,
  /** Match patterns of the pages that it is for. */
  patterns: v.array(v.string()),
  /** Where it was labelled, without credentials: the start address of exports. */
  url: v.optional(v.string()),
  /** It was labelled on a JSON document, so the command asks servers for JSON and reads a folder's JSON files. */
  takesJson: v.optional(v.boolean()),
  /** FleXipy's weight of text against structure, 0.7 when absent. */
  alpha: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  /** `adaptive` when absent. */
  strategy: v.optional(v.picklist(['strict', 'flexipy', 'adaptive'])),
  list: v.optional(NamedList),
  /** When each of the list's elements holds JSON of its own: the list of that JSON, which its JSON columns start at. */
  joined: v.optional(NamedList),
  slots: Slots,
  children: v.optional(v.pipe(v.array(ChildListSchema), v.maxLength(LIMITS.childLists))),
  paging: v.optional(PagingSchema),
  /** One for each page that an example comes from. */
  sketches: v.optional(v.array(FingerprintSchema)),
});

export const WrapperSchema = v.object({
  ...PageWrapperSchema.entries,
  /** Where its lists begin, when there are several. An address may hold a range, as in `?page=[1-5]`. */
  starts: v.optional(v.pipe(v.array(v.string()), v.maxLength(LIMITS.starts))),
  /** The wrapper for the page that a link slot leads to. Its slots become more columns. */
  detail: v.optional(v.object({ slot: NameSchema, wrapper: PageWrapperSchema })),
});

export type ChildList = v.InferOutput<typeof ChildListSchema>;
export type Paging = v.InferOutput<typeof PagingSchema>;
export type Wrapper = v.InferOutput<typeof WrapperSchema>;
export type StrategyName = NonNullable<Wrapper['strategy']>;

/** Every slot that is found and repaired, the paging control included. */
export function allSlots({ slots, paging }: Wrapper): Slot[] {
  return paging && paging.kind !== 'scroll' ? [...slots, paging.slot] : slots;
}

/** The slots that are read once from the page, and not from each record. */
export function pageSlots(wrapper: Wrapper): Slot[] {
  return allSlots(wrapper).filter((slot) => !wrapper.list || slot.scope === 'page' || slot.name === NEXT_SLOT);
}

/** A copy with the slot of that name replaced, or with the slot added. */
export function withSlot(wrapper: Wrapper, slot: Slot): Wrapper {
  if (slot.name === NEXT_SLOT) {
    return { ...wrapper, paging: { kind: wrapper.paging?.kind === 'more' ? 'more' : 'next', slot } };
  }
  const at = wrapper.slots.findIndex(({ name }) => name === slot.name);
  return { ...wrapper, slots: at < 0 ? [...wrapper.slots, slot] : wrapper.slots.with(at, slot) };
}
