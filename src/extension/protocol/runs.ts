import * as v from 'valibot';
import { ENDINGS, type Ending } from '../../crawl/ending.ts';
import type { Progress } from '../../crawl/store.ts';
import type { Reading } from '../../export/index.ts';
import { allSlots, startsFrom, type Wrapper } from '../../wrapper/index.ts';
import { message } from './channel.ts';
import { siteOf } from './patterns.ts';

export const RUN_LIMITS = { pages: 10_000, delay: 600 };

const SettingsSchema = v.object({
  /** The most list pages to read. A press of "load more" or a scroll that brings new records is a page. */
  limit: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(RUN_LIMITS.pages)),
  /** Seconds to wait before each page, of the list or of a record. */
  delay: v.pipe(v.number(), v.minValue(0), v.maxValue(RUN_LIMITS.delay)),
  /** As for `collect`. The popup leaves these two as they are. */
  patience: v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(RUN_LIMITS.delay))),
  retries: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(20))),
});
export type RunSettings = v.InferOutput<typeof SettingsSchema>;

/** Collecting with one wrapper across pages. What it has read is stored apart, in batches. */
export interface Collection extends RunSettings, Progress {
  id: string;
  wrapperId: string;
  /** As it was when the run started or was last resumed. */
  wrapper: Wrapper;
  startedAt: number;
  /** The host permissions that it stays within. */
  sites: string[];
  /** Tab ids mean something only within one session of the browser. */
  tabs: { session: string; list: number; detail?: number };
  /** The addresses of the list page where it began, and of the last that it saw. */
  start: string;
  url: string;
  /** Its tab was on a later page when it began, so it loads `start` first. */
  isRestart?: boolean;
  /** A digest of its last row's values. */
  lastRow?: number;
  batches: number;
  /** The private windows, or the container, whose login it has. */
  cookieJar?: string;
  /** It is a private window's, and held in memory only. */
  isUnsaved?: boolean;
  waitingFor?: 'access';
  /** What it is waiting for, and where it was resumed, in words. */
  note?: string;
  resumed?: string;
  /** Absent while it runs. */
  ending?: Ending;
  cause?: string;
}

/** Whether it has every row, each with its detail page. */
export const isSuccess = ({ ending, details }: Collection): boolean =>
  Boolean(ending && ENDINGS[ending].complete) && !details.failed && details.read >= details.due;

/** The sites that a run from this address needs: its own, its detail pages' and their frames'. */
export function sitesFor(wrapper: Wrapper, url: string): string[] {
  const detail = wrapper.detail?.wrapper;
  const frames = [...allSlots(wrapper), ...(detail?.slots ?? [])].map(({ frame }) => frame);
  const sites = [url, ...startsFrom(wrapper, url), detail?.url, ...frames].flatMap(
    (address) => siteOf(address ?? '') ?? [],
  );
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
  startRun: message({ ...start, id: v.optional(id), isRestart: v.optional(v.boolean()) }).gives<string>(),
  stopRun: message({ id }).gives<void>(),
  deleteRun: message({ id }).gives<void>(),
  /** Puts a private window's run on disk. */
  saveRun: message({ id }).gives<void>(),
  /** Some of its batches, from this one on. */
  runReadings: message({ id, from: v.number() }).gives<Reading[]>(),
  /** Once the user has given access, opens an address in a new tab beside this one, with the panel on this draft. */
  labelAt: message({ url: v.pipe(v.string(), v.url()), tabId: v.number(), draft: v.unknown() }).gives<void>(),
};
