import * as v from 'valibot';
import type { ChangeCounts } from '../../export/changes/compare.ts';
import { firstStartOf, ownAddress, type Wrapper } from '../../wrapper/index.ts';
import { message } from './channel.ts';
import { sitesFor } from './runs.ts';

const PlanSchema = v.object({
  /** A check reads the wrapper's own page and a few detail pages. Collecting is a whole run, which is kept. */
  task: v.picklist(['check', 'collect']),
  hours: v.pipe(v.number(), v.minValue(1), v.maxValue(24 * 31)),
});
export type Plan = v.InferOutput<typeof PlanSchema>;

/** What came of a schedule's turn. */
export interface Turn {
  at: number;
  /** What broke, in words. */
  trouble?: string;
  runId?: string;
  /** Since the last complete run, if there was one. */
  changes?: ChangeCounts;
  /** The user has yet to be notified. */
  isNews?: boolean;
}

export interface Schedule extends Plan {
  /** The wrapper's. */
  id: string;
  /** The host permissions that were given for it. */
  sites: string[];
  /** It moves on only when a turn has ended, so one that was cut off is taken again. */
  dueAt: number;
  /** The run of the turn that is under way. */
  runId?: string;
  last?: Turn;
}

export const hasChanges = (turn: Turn | undefined): boolean => Object.values(turn?.changes ?? {}).some(Boolean);

/** The sites that checking a wrapper, or collecting with it, needs. None if it has no address. */
export function sitesToMonitor(wrapper: Wrapper): string[] {
  const addresses = [ownAddress(wrapper), firstStartOf(wrapper)].filter((address) => address !== undefined);
  return [...new Set(addresses.flatMap((address) => sitesFor(wrapper, address)))];
}

const id = v.string();

/** For extension pages alone. They ask for the permissions first, since only a click may. */
export const SCHEDULE_MESSAGES = {
  /** Checks a wrapper in a background tab, and keeps the result as its health. */
  checkNow: message({ id }).gives<void>(),
  /** Sets a wrapper's schedule, whose first turn is at once, or with no `plan` ends it. */
  schedule: message({ id, plan: v.optional(PlanSchema) }).gives<void>(),
  /** Opens the page on which a wrapper broke, with its candidates. */
  openRepair: message({ id }).gives<void>(),
};
