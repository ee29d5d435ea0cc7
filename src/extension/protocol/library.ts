import * as v from 'valibot';
import { type Wrapper, WrapperSchema } from '../../wrapper/index.ts';
import { message } from './channel.ts';
import { RUN_MESSAGES } from './runs.ts';
import type { Damaged, Entry } from './saved.ts';

const id = v.string();
const revision = v.number();

const VersionSchema = v.object({ at: v.number(), note: v.string(), wrapper: WrapperSchema });
/** A wrapper in a backup: its revisions, newest first. */
export const BackedUpSchema = v.object({ revisions: v.pipe(v.array(VersionSchema), v.nonEmpty()) });
export type BackedUp = v.InferOutput<typeof BackedUpSchema>;

/** What only extension pages may ask of the background. */
export const LIBRARY_MESSAGES = {
  ...RUN_MESSAGES,
  library: message({}).gives<{ entries: Entry[]; damaged: Damaged[]; watched: string[] }>(),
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
  undo: message({ id, revision }).gives<void>(),
  /** A deleted wrapper can be brought back until the browser next starts. */
  setDeleted: message({ id, deleted: v.boolean() }).gives<void>(),
  /** Adds a wrapper even when the library has one just like it. */
  add: message({ wrapper: WrapperSchema, note: v.string() }).gives<void>(),
  backup: message({}).gives<BackedUp[]>(),
  /** Adds those that the library lacks, all or none, and overwrites nothing. */
  restore: message({ wrappers: v.array(BackedUpSchema) }).gives<{ added: number; present: number }>(),
  /** `site` is a host permission. Watching starts once it is granted, and gives it up when no run needs it. */
  watch: message({ site: v.string(), on: v.boolean() }).gives<{ isInRun: boolean }>(),
  /** Starts the content script in a tab, unless it runs there already. */
  inject: message({ tabId: v.number() }).gives<void>(),
};

export type LibraryMessages = typeof LIBRARY_MESSAGES;
