import * as v from 'valibot';
import { childColumn } from '../../export/tables/columns.ts';
import { deliveredRecords } from '../../export/tables/reading.ts';
import {
  allSlots,
  childExtraction,
  childWrapper,
  type Extraction,
  fieldsOf,
  isDelivered,
  LIMITS,
  type ListResult,
  NEXT_SLOT,
  type Slot,
  type Status,
  type Wrapper,
} from '../../wrapper/index.ts';

const StatusSchema = v.picklist(['ok', 'repaired', 'uncertain', 'missing']);
const SlotHealthSchema = v.object({ name: v.string(), status: StatusSchema, needsAttention: v.boolean() });

/** What a check in the background found wrong, in words, and where. `shrunkTo` counts a list that has become far shorter. */
const TroubleSchema = v.object({ text: v.string(), url: v.string(), shrunkTo: v.optional(v.number()) });
export type Trouble = v.InferOutput<typeof TroubleSchema>;

/** How a wrapper fared on a page. It holds no value of the page. */
export const HealthSchema = v.object({
  page: v.picklist(['expected', 'other']),
  list: v.optional(StatusSchema),
  /** A child list stands here by its name, and its slots by their columns'. */
  slots: v.pipe(v.array(SlotHealthSchema), v.maxLength((LIMITS.slots + 1) * (LIMITS.childLists + 1))),
  trouble: v.optional(TroubleSchema),
});
export type Health = v.InferOutput<typeof HealthSchema>;

/** The health of one revision of a stored wrapper. */
export const ReportSchema = v.object({
  id: v.string(),
  revision: v.number(),
  health: v.omit(HealthSchema, ['trouble']),
});
export type Report = v.InferOutput<typeof ReportSchema>;

function statusOf(extraction: Extraction, name: string): Status {
  const fields = fieldsOf(extraction, name);
  const { status = 'missing' } = extraction.list?.slots[name] ?? fields[0] ?? {};
  // A column may be found where it always was, and yet give little.
  const withheld = fields.filter((field) => field.status === 'uncertain').length;
  return status === 'ok' && withheld > 0 && withheld >= fields.filter(isDelivered).length ? 'uncertain' : status;
}

export function slotHealthOf({ name, optional }: Slot, extraction: Extraction): Health['slots'][number] {
  const status = statusOf(extraction, name);
  const isEmptyList = extraction.list?.status === 'ok' && !extraction.records.length;
  // The last page has no Next link, and a search with no results has no values.
  const mayBeAbsent = optional || name === NEXT_SLOT || isEmptyList || fieldsOf(extraction, name)[0]?.isNonValue;
  return { name, status, needsAttention: status !== 'ok' && !(status === 'missing' && mayBeAbsent) };
}

/** A skipped row that may be a record leaves its list in doubt. */
export const listStatusOf = (list: ListResult | undefined): Status =>
  list?.status === 'ok' && list.skipped?.some(({ status }) => status === 'uncertain')
    ? 'uncertain'
    : (list?.status ?? 'missing');

/** The child lists that can be judged on a page, which takes parents for their records to be in. */
export const childNamesIn = ({ children = [] }: Wrapper, extraction: Extraction): string[] =>
  deliveredRecords(extraction).length ? children.map(({ name }) => name) : [];

function childHealthOf(wrapper: Wrapper, extraction: Extraction, name: string): Health['slots'] {
  const { list: status = 'missing', slots } = healthOf(childWrapper(wrapper, name), childExtraction(extraction, name));
  const columns = slots.map((slot) => ({ ...slot, name: childColumn(name, slot.name) }));
  return [{ name, status, needsAttention: status !== 'ok' }, ...columns];
}

export function healthOf(wrapper: Wrapper, extraction: Extraction): Health {
  const { page, list } = extraction;
  const slots = allSlots(wrapper).map((slot) => slotHealthOf(slot, extraction));
  const children = childNamesIn(wrapper, extraction).flatMap((name) => childHealthOf(wrapper, extraction, name));
  return { page, ...(list && { list: listStatusOf(list) }), slots: [...slots, ...children] };
}

/** How many slots need attention. A broken record selector counts as one when no slot does. */
export function attentionCount({ list, slots }: Health): number {
  return slots.filter((slot) => slot.needsAttention).length || (list && list !== 'ok' ? 1 : 0);
}
