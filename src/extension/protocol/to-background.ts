import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { answerOf, type Envelope, message, type ReplyOf, type RequestOf } from './channel.ts';
import { CheckedWrapper } from './checked-wrapper.ts';
import { ReportSchema } from './health.ts';
import type { LibraryMessages } from './library.ts';
import type { Saved } from './saved.ts';

/** A sitemap's or a schema's text, or a CSV's rows. */
export type ImportedFile = { json: string } | { rows: string[][] };

/** What a content script may ask of the background. Extension pages may ask these too. */
export const TAB_MESSAGES = {
  /**
   * The wrappers for the sender's tab. `watching` says whether to check the page unasked. Only an extension page may
   * name a `url`, and with none it gets every wrapper.
   */
  wrappers: message({ url: v.optional(v.string()) }).gives<{ wrappers: Saved[]; watching: boolean }>(),
  /**
   * Answers once the wrapper is on disk. `base` is the revision that was edited, and is absent for a new wrapper.
   * If another tab has saved since, the edits are merged or this one becomes a copy; `notice` then tells the user.
   */
  save: message({
    wrapper: CheckedWrapper,
    base: v.optional(v.object({ id: v.string(), revision: v.number() })),
    note: v.pipe(v.string(), v.maxLength(2000)),
  }).gives<{ saved: Saved; notice?: string }>(),
  /** The panel's unsaved work, as any JSON, for this tab and origin. If it `isOpen`, a reload reopens the panel. */
  draft: message({}).gives<unknown>(),
  /** Null discards the draft. */
  keepDraft: message({ draft: v.unknown() }).gives<void>(),
  /** Sets the tab's badge and each wrapper's last health. No reports clear the badge. Extension pages name the tab. */
  reportHealth: message({
    reports: v.array(ReportSchema),
    tabId: v.optional(v.number()),
  }).gives<void>(),
  /** Starts the content script in those frames of the sender's tab that Limpet has access to, and lists them. */
  frames: message({}).gives<{ frameId: number; url: string }[]>(),
  /** Runs the labelling script in the sender's frame. */
  injectLabelling: message({}).gives<void>(),
  /** Reads a file, given in base64, that the user opened in the panel. */
  readImport: message({ file: v.string() }).gives<ImportedFile>(),
  /** Passes a page message from the top frame to another frame of its tab, and gives the reply. */
  relay: message({ frameId: v.number(), type: v.string(), request: v.unknown() }).gives<unknown>(),
  /** Opens a page on which the user can grant access to a frame's site. The tab gets `refresh` when they do. */
  askAccess: message({ url: v.pipe(v.string(), v.url()) }).gives<void>(),
  /** Whether a run is going on in the sender's tab. */
  isCollecting: message({}).gives<boolean>(),
};

export type BackgroundMessages = typeof TAB_MESSAGES & LibraryMessages;

export function askBackground<Type extends keyof BackgroundMessages>(
  type: Type,
  request: RequestOf<BackgroundMessages[Type]>,
): Promise<ReplyOf<BackgroundMessages[Type]>> {
  const envelope: Envelope = { to: 'background', type, request };
  return answerOf(
    () => browser.runtime.sendMessage(envelope),
    'Limpet was stopped or updated before it could confirm this. Your work is still here: try again.',
  );
}
