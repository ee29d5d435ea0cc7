import { percent } from '../../text/phrases.ts';
import type { Candidate, Extraction, Wrapper } from '../../wrapper/index.ts';
import { cellOf, deliveredRecords, detailAddress, detailOf, isNotable, type Reading } from './reading.ts';
import type { Row } from './rows.ts';

export const REVIEW_COLUMNS = ['source', 'record', 'slot', 'status', 'value', 'cause', 'candidates'];

export const CUT_OFF = 'The page is cut off inside its list, so records may be missing.';

const SHOWN = { candidates: 3, characters: 200 };
const BLANK: Row = Object.fromEntries(REVIEW_COLUMNS.map((column) => [column, null]));

function describe(candidates: Candidate[]): string[] {
  return candidates.slice(0, SHOWN.candidates).map(({ raw, confidence, xpath }) => {
    const text = raw.replace(/\s+/g, ' ').trim().slice(0, SHOWN.characters);
    return `“${text}” (${percent(confidence)}) at ${xpath}`;
  });
}

function reviewPage({ slots }: Wrapper, source: string, extraction: Extraction): Row[] {
  const { page, list } = extraction;
  const entry = (cells: Row): Row => ({ ...BLANK, source, ...cells });
  if (page === 'other') return [entry({ status: 'missing', cause: 'This page is not of the wrapper’s kind.' })];
  const fields = deliveredRecords(extraction).flatMap((record, at) =>
    slots.flatMap((slot) => {
      const field = record[slot.name];
      if (!field || !isNotable(slot, field, extraction)) return [];
      const { status, cause = null } = field;
      const candidates = describe(
        field.candidates.length ? field.candidates : (list?.slots[slot.name]?.candidates ?? []),
      );
      return [entry({ record: at + 1, slot: slot.name, status, value: cellOf(field), cause, candidates })];
    }),
  );
  for (const { status, cause } of list?.skipped ?? []) fields.push(entry({ status, cause }));
  if (list?.isCutOff) fields.push(entry({ status: 'missing', cause: CUT_OFF }));
  if (!list || list.status === 'ok') return fields;
  const cause = 'The record selector no longer finds the list.';
  return [entry({ status: list.status, cause, candidates: describe(list.candidates) }), ...fields];
}

/** One row for each value that was repaired or withheld, for each skipped record, and for each page or list that could not be read. */
export function reviewOf(wrapper: Wrapper, reading: Reading): Row[] {
  const { source, extraction } = reading;
  const reviewed = new Set<string>();
  const details = deliveredRecords(extraction).flatMap((record, at): Row[] => {
    const [address, detail] = [detailAddress(wrapper, record), detailOf(wrapper, reading, record)];
    if (!wrapper.detail || !address || !detail) return [];
    if ('error' in detail) {
      const cause = `${address}: ${detail.error}`;
      return [{ ...BLANK, source, record: at + 1, slot: wrapper.detail.slot, status: 'detail failed', cause }];
    }
    if (reviewed.has(address)) return [];
    reviewed.add(address);
    return reviewPage(wrapper.detail.wrapper, address, detail);
  });
  return [...reviewPage(wrapper, source, extraction), ...details];
}
