import { type Extraction, type Field, isDelivered, type Slot, type Value, type Wrapper } from '../../wrapper/index.ts';

/** A detail page's extraction, or why it could not be read. */
export type Detail = Extraction | { error: string };

/** What was read from one input. It is plain JSON, so a run can store it. */
export interface Reading {
  /** The page's address or the file's name. */
  source: string;
  extraction: Extraction;
  /** By address. Absent when links were not followed. */
  details?: Record<string, Detail>;
}

export type Cell = Value | Value[] | null;
export type Fields = Extraction['records'][number];

export const cellOf = (field: Field | undefined): Cell => (field && isDelivered(field) ? field.value : null);

/** The records that count as data: none from a page of another kind, or from a list that was not found. */
export function deliveredRecords({ page, list, records }: Extraction): Fields[] {
  return page === 'expected' && (!list || isDelivered(list)) ? records : [];
}

/** Whether a field needs attention. A slot that some records of a healthy list lack does not. */
export function isNotable(slot: Slot, field: Field, { list }: Extraction): boolean {
  if (field.isNonValue) return false;
  if (field.status !== 'missing' || field.cause) return field.status !== 'ok';
  const column = list?.slots[slot.name];
  return !slot.optional && !(column && isDelivered(column));
}

/** The address of a record's detail page. */
export function detailAddress({ detail }: Wrapper, record: Fields): string | undefined {
  const [address] = [cellOf(detail && record[detail.slot])].flat();
  return typeof address === 'string' && address ? address : undefined;
}

/** A record's detail page, when links were followed and the record has one. */
export function detailOf(wrapper: Wrapper, { details }: Reading, record: Fields): Detail | undefined {
  const address = detailAddress(wrapper, record);
  if (!details || !address) return undefined;
  return Object.hasOwn(details, address) ? details[address] : { error: 'The page was not read.' };
}
