import * as v from 'valibot';
import type { Ending, Reading } from '../../crawl/index.ts';
import { allSlots, type Wrapper } from '../../wrapper/index.ts';
import { message } from './channel.ts';
import { siteOf } from './patterns.ts';

export const RUN_LIMITS = { pages: 10_000, delay: 600 };

const SettingsSchema = v.object({
  /** The most list pages to read. A press of "load more" or a scroll that brings new records is a page. */
  limit: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(RUN_LIMITS.pages)),
  /** Seconds to wait before each page, of the list or of a record. */
  delay: v.pipe(v.number(), v.minValue(0), v.maxValue(RUN_LIMITS.delay)),
});
export type RunSettings = v.InferOutput<typeof SettingsSchema>;

/** Collecting with one wrapper across pages. What it has read is stored apart, in batches. */
export interface Collection extends RunSettings {
  id: string;
  wrapperId: string;
  /** As it was when the run started or was last resumed. */
  wrapper: Wrapper;
  startedAt: number;
  /** The host permissions that it stays within. */
  sites: string[];
  /** Tab ids mean something only within one session of the browser. */
  tabs: { session: string; list: number; detail?: number };
  /** The address of the last list page that it saw. */
  url: string;
  pages: number;
  rows: number;
  batches: number;
  details: { due: number; read: number; failed: number };
  /** The detail page that has been asked for, and the document that its tab held before. */
  opening?: { address: string; left?: number };
  waitingFor?: 'access' | 'front';
  /** Absent while it runs. */
  ending?: Ending;
  cause?: string;
}

/** The sites that a run from this address needs: its own, its detail pages' and their frames'. */
export function sitesFor(wrapper: Wrapper, url: string): string[] {
  const detail = wrapper.detail?.wrapper;
  const frames = [...allSlots(wrapper), ...(detail?.slots ?? [])].map(({ frame }) => frame);
  const sites = [url, detail?.url, ...frames].flatMap((address) => siteOf(address ?? '') ?? []);
  // A wildcard from a wrapper file must not widen what is asked for.
  return [...new Set(sites)].filter((site) => !/\*.|%2A/i.test(site));
}

const id = v.string();
const start = { wrapperId: id, tabId: v.number(), url: v.pipe(v.string(), v.url()), settings: SettingsSchema };

/** For extension pages alone. */
export const RUN_MESSAGES = {
  /** Newest first. */
  runs: message({}).gives<Collection[]>(),
  /** Starts a run in a tab, or with `id` resumes that one there. It begins once the user has given access to its sites. */
  startRun: message({ ...start, id: v.optional(id) }).gives<string>(),
  stopRun: message({ id }).gives<void>(),
  deleteRun: message({ id }).gives<void>(),
  runBatch: message({ id, at: v.number() }).gives<Reading>(),
  /** Once the user has given access, opens an address in a new tab, with the panel on this draft. */
  labelAt: message({ url: v.pipe(v.string(), v.url()), draft: v.unknown() }).gives<void>(),
};
