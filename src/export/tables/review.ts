import { percent } from '../../text/phrases.ts';
import {
  type Candidate,
  type Extraction,
  type ListResult,
  recordFinder,
  type Slot,
  type Wrapper,
} from '../../wrapper/index.ts';
import { childColumn } from './columns.ts';
import { cellOf, deliveredRecords, detailAddress, detailOf, type Fields, isNotable, type Reading } from './reading.ts';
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

/** The entries of one record's slots. `extraction` holds the list that it is in. */
function reviewRecord(slots: Slot[], extraction: Extraction, record: Fields, child?: string): Row[] {
  return slots.flatMap((slot) => {
    const field = record[slot.name];
    if (!field || !isNotable(slot, field, extraction)) return [];
    const { status, cause = null } = field;
    const candidates = field.candidates.length ? field.candidates : extraction.list?.slots[slot.name]?.candidates;
    const column = child === undefined ? slot.name : childColumn(child, slot.name);
    return { slot: column, status, value: cellOf(field), cause, candidates: describe(candidates ?? []) };
  });
}

/** The entries of a list itself, around those of its records. `parentOf` numbers the parent of a child's skipped row. */
function reviewList(
  list: ListResult | undefined,
  ofRecords: Row[],
  slot: string | null = null,
  parentOf?: (path: string) => number,
): Row[] {
  if (!list) return ofRecords;
  const { status, candidates, skipped = [], isCutOff } = list;
  const cause = 'The record selector no longer finds the list.';
  return [
    ...(status === 'ok' ? [] : [{ slot, status, cause, candidates: describe(candidates) }]),
    ...ofRecords,
    ...skipped.map(({ status, cause, path }) => ({ record: parentOf?.(path) || null, slot, status, cause })),
    ...(isCutOff ? [{ slot, status: 'missing', cause: CUT_OFF }] : []),
  ];
}

function reviewPage(wrapper: Wrapper, source: string, extraction: Extraction): Row[] {
  if (extraction.page === 'other')
    return [{ ...BLANK, source, status: 'missing', cause: 'This page is not of the wrapper’s kind.' }];
  const records = deliveredRecords(extraction);
  const inEach = (review: (record: Fields) => Row[]): Row[] =>
    records.flatMap((record, at) => review(record).map((entry) => ({ ...entry, record: at + 1 })));
  const own = inEach((record) => reviewRecord(wrapper.slots, extraction, record));
  const children = (records.length ? (wrapper.children ?? []) : []).flatMap(({ name, slots }) => {
    const [list, placeOf] = [extraction.children?.[name], recordFinder(extraction)];
    const entries = inEach(
      (parent) =>
        parent[name]?.records?.flatMap((each) => reviewRecord(slots, { ...extraction, list }, each, name)) ?? [],
    );
    return reviewList(list, entries, name, (path) => placeOf(path) + 1);
  });
  return [...reviewList(extraction.list, own), ...children].map((entry) => ({ ...BLANK, source, ...entry }));
}

/**
 * One row for each value that was repaired or withheld, for each skipped row, and for each page or list that could not
 * be read. An entry of a child list has its parent's number.
 */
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
