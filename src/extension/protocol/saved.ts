import * as v from 'valibot';
import { CheckedWrapper } from './checked-wrapper.ts';
import type { Health } from './health.ts';

/** A stored wrapper. Each save raises its revision. */
export const SavedSchema = v.object({ id: v.string(), revision: v.number(), wrapper: CheckedWrapper });
export type Saved = v.InferOutput<typeof SavedSchema>;

/** What made a revision, such as "Repaired price". */
export interface Change {
  revision: number;
  at: number;
  note: string;
  /** The revision that Undo goes back to from this one. */
  undo?: number;
}

export interface Entry extends Saved {
  /** Newest first, from the current revision back. */
  history: Change[];
  /** At its last check. Absent if what it reads has changed since. */
  health?: Health & { at: number };
}

export const TRASH_DAYS = 30;

/** A wrapper or a run that was deleted, and can be brought back for `TRASH_DAYS`. */
export interface Deleted {
  id: string;
  table: 'wrappers' | 'runs';
  name: string;
  /** When it was deleted. */
  at: number;
}

/** A stored entry that no longer reads as a wrapper. It is kept until the user decides. */
export interface Damaged {
  id: string;
  cause: string;
  data: unknown;
  /** The newest revision in its history that does read. */
  lastGood?: { revision: number; name: string };
}
