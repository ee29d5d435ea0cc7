import { count } from '../../../text/phrases.ts';
import {
  allSlots,
  type Candidate,
  type Extraction,
  fieldsOf,
  type Locator,
  NEXT_SLOT,
  type Slot,
  type Status,
  type Wrapper,
} from '../../../wrapper/index.ts';
import { healthOf } from '../../protocol/index.ts';
import { shownValue } from '../../ui/index.ts';

/** Something that can break and be repaired: a slot or, with no `slot`, a list's records. */
export interface Part {
  slot?: Slot;
  title: string;
  status: Status;
  needsAttention: boolean;
  /** What it gives on this page, in a few words. */
  summary: string;
  cause?: string;
  locators: Locator[];
  candidates: Candidate[];
  /** Whether one decision covers every record. */
  repeats: boolean;
}

/** The nodes that a slot, or else the records, stand on. */
export function pathsOf(extraction: Extraction, slot?: Slot): string[] {
  if (!slot) return extraction.list?.paths.flat() ?? [];
  const paths = fieldsOf(extraction, slot.name).flatMap((field) =>
    (field.items ?? [field]).flatMap(({ path }) => path ?? []),
  );
  return [...new Set(paths)];
}

export function partsOf(wrapper: Wrapper, extraction: Extraction): Part[] {
  const { list, records } = extraction;
  const health = healthOf(wrapper, extraction);
  const slots = allSlots(wrapper).map((slot, at): Part => {
    const fields = fieldsOf(extraction, slot.name);
    const filled = fields.filter(({ value }) => value !== null);
    const repeats = Boolean(list) && slot.scope !== 'page' && slot.name !== NEXT_SLOT;
    const first = shownValue(filled[0]?.value);
    const { status = 'missing', needsAttention = true } = health.slots[at] ?? {};
    return {
      slot,
      title: slot.name,
      status,
      needsAttention,
      summary: repeats && first ? `${filled.length} of ${records.length}: ${first}` : first,
      cause: fields.find(({ cause }) => cause)?.cause,
      locators: slot.locators,
      candidates: (list?.slots[slot.name] ?? fields[0])?.candidates ?? [],
      repeats,
    };
  });
  if (!list || !wrapper.list) return slots;
  const { status, candidates } = list;
  const summary = count(records.length, 'record');
  const { locators } = wrapper.list;
  return [
    { title: 'Records', status, needsAttention: status !== 'ok', summary, locators, candidates, repeats: true },
    ...slots,
  ];
}
