import type { Detail, Reading } from '../export/tables/reading.ts';
import type { Visit } from './history.ts';
import type { LedgerEntry } from './ledger.ts';

/** The new records of one look at a list, with what a run needs in order to go on from there. It is plain JSON. */
export interface Batch extends Omit<Reading, 'details'> {
  /** The address at which its list began. */
  start: string;
  /** Absent for latecomers to a page that is already stored. */
  visit?: Visit;
  entry: LedgerEntry;
  repeats: number;
  /** Nothing follows it. */
  isLast: boolean;
}

export interface Progress {
  /** List pages that brought new records. */
  pages: number;
  rows: number;
  /** Records that were dropped because the site gave them a second time. */
  repeats: number;
  details: { due: number; read: number; failed: number };
}

/** Keeps what a run reads. A run that is given a store with batches in it goes on from there. */
export interface RunStore {
  batches(): AsyncIterable<Batch> | Iterable<Batch>;
  addBatch(batch: Batch, progress: Progress): Promise<void> | void;
  detail(address: string): Promise<Detail | undefined> | Detail | undefined;
  addDetail(address: string, detail: Detail, progress: Progress): Promise<void> | void;
}

const RECENT_DETAILS = 500;

/** For a run that will not be resumed. It keeps only the latest detail pages, for records that share one. */
export function passingStore(): RunStore {
  const details = new Map<string, Detail>();
  return {
    batches: () => [],
    addBatch() {},
    detail: (address) => details.get(address),
    addDetail(address, detail) {
      // A copy, since a piece of a string keeps the whole page's text in memory.
      details.set(address, structuredClone(detail));
      if (details.size > RECENT_DETAILS) details.delete(details.keys().next().value as string);
    },
  };
}
