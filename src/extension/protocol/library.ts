import * as v from 'valibot';
import type { Wrapper } from '../../wrapper/index.ts';
import { message } from './channel.ts';
import { CheckedWrapper } from './checked-wrapper.ts';
import { RUN_MESSAGES } from './runs.ts';
import type { Damaged, Deleted, Entry, Saved } from './saved.ts';
import type { Schedule } from './schedules.ts';
import { SCHEDULE_MESSAGES } from './schedules.ts';

const id = v.string();
const revision = v.number();

const RevisionNumber = v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(1)));
const VersionSchema = v.object({
  at: v.number(),
  note: v.string(),
  wrapper: CheckedWrapper,
  /** Backups from Limpet 0.1 lack these two. */
  revision: RevisionNumber,
  undo: RevisionNumber,
});
/** A wrapper in a backup: its revisions, newest first. */
export const BackedUpSchema = v.object({ revisions: v.pipe(v.array(VersionSchema), v.nonEmpty()) });
export type BackedUp = v.InferOutput<typeof BackedUpSchema>;

/** What became of one wrapper of a backup. */
export interface Restored {
  /** Its name in the library. */
  name: string;
  /**
   * `present`: the library has it as it is. `older`: it is in a stored wrapper's history. `updated`: it carries on a
   * stored wrapper's history. `renamed`: it was added beside a different wrapper of its name.
   */
  outcome: 'added' | 'renamed' | 'updated' | 'older' | 'present';
}

export interface Library {
  entries: Entry[];
  damaged: Damaged[];
  /** The last deleted first. */
  deleted: Deleted[];
  watched: string[];
  schedules: Schedule[];
}

/** What only extension pages may ask of the background. */
export const LIBRARY_MESSAGES = {
  ...RUN_MESSAGES,
  ...SCHEDULE_MESSAGES,
  library: message({}).gives<Library>(),
  /** What the popup shows. With no address, as for a file in the viewer, every wrapper is offered. */
  tabState: message({ tabId: v.number(), url: v.optional(v.string()) }).gives<{
    entries: Entry[];
    /** Those for other pages of the site, which may have moved in a redesign. */
    nearby: Entry[];
    /** By the id of each detail wrapper among the entries, the list's wrapper that holds it. */
    owners: Record<string, Wrapper>;
    damaged: number;
    watching: boolean;
    hasDraft: boolean;
  }>(),
  revision: message({ id, revision }).gives<Wrapper>(),
  /** Makes an earlier revision the current one again, as a new revision. */
  revert: message({ id, revision }).gives<void>(),
  /** Takes back the change that made `revision`, which must be the current one. */
  undo: message({ id, revision }).gives<Saved>(),
  deleteWrapper: message({ id }).gives<void>(),
  /** Brings a deleted wrapper or run back, or erases it for good. */
  undelete: message({ id }).gives<void>(),
  erase: message({ id }).gives<void>(),
  /** Adds a wrapper even when the library has one just like it. */
  add: message({ wrapper: CheckedWrapper, note: v.string() }).gives<void>(),
  backup: message({}).gives<BackedUp[]>(),
  /** Adds what the library lacks, all or none, and loses nothing that it has. */
  restore: message({ wrappers: v.array(BackedUpSchema) }).gives<Restored[]>(),
  /** `site` is a host permission. Watching starts once it is granted, and gives it up when no run needs it. */
  watch: message({ site: v.string(), on: v.boolean() }).gives<{ isInRun: boolean }>(),
  /** Starts the content script in a tab, unless it runs there already. */
  inject: message({ tabId: v.number() }).gives<void>(),
};

export type LibraryMessages = typeof LIBRARY_MESSAGES;
