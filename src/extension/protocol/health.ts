import * as v from 'valibot';
import { allSlots, type Extraction, LIMITS, NEXT_SLOT, type Status, type Wrapper } from '../../wrapper/index.ts';

const StatusSchema = v.picklist(['ok', 'repaired', 'uncertain', 'missing']);
const SlotHealthSchema = v.object({ name: v.string(), status: StatusSchema, needsAttention: v.boolean() });

/** How a wrapper fared on a page. It holds no text of the page. */
export const HealthSchema = v.object({
  page: v.picklist(['expected', 'other']),
  list: v.optional(StatusSchema),
  slots: v.pipe(v.array(SlotHealthSchema), v.maxLength(LIMITS.slots + 1)),
});
export type Health = v.InferOutput<typeof HealthSchema>;

/** The health of one revision of a stored wrapper. */
export const ReportSchema = v.object({ id: v.string(), revision: v.number(), health: HealthSchema });
export type Report = v.InferOutput<typeof ReportSchema>;

function statusOf({ list, next, records }: Extraction, name: string): Status | undefined {
  return (name === NEXT_SLOT ? next : (list?.slots[name] ?? records[0]?.[name]))?.status;
}

export function healthOf(wrapper: Wrapper, extraction: Extraction): Health {
  const { page, list, records } = extraction;
  const isEmptyList = list?.status === 'ok' && !records.length;
  const slots = allSlots(wrapper).map(({ name, optional }) => {
    const status = statusOf(extraction, name) ?? 'missing';
    // The last page has no Next link, and a search with no results has no values.
    const mayBeAbsent = optional || name === NEXT_SLOT || isEmptyList;
    return { name, status, needsAttention: status !== 'ok' && !(status === 'missing' && mayBeAbsent) };
  });
  return { page, ...(list && { list: list.status }), slots };
}

/** How many slots need attention. A broken record selector counts as one when no slot does. */
export function attentionCount({ list, slots }: Health): number {
  return slots.filter((slot) => slot.needsAttention).length || (list && list !== 'ok' ? 1 : 0);
}
