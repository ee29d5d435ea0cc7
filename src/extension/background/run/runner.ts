import browser from 'webextension-polyfill';
import { collect } from '../../../crawl/collect.ts';
import type { CollectOptions } from '../../../crawl/context.ts';
import { type End, RunEnd } from '../../../crawl/ending.ts';
import type { RunStore } from '../../../crawl/store.ts';
import { startsFrom } from '../../../wrapper/index.ts';
import { withoutLogin } from '../../protocol/index.ts';
import type { Collection } from '../../protocol/runs.ts';
import { showProgress } from '../badge.ts';
import { releaseSites } from '../watching.ts';
import { closeDetailTab, driverFor } from './driver.ts';
import { isGranted, Job, tabOf } from './job.ts';
import { eraseRun, rowOf } from './shelves.ts';
import { allRuns, batchOf, runOf, sessionId } from './store.ts';

/** The runs that this worker drives. The store alone says which ones should be. */
const driven = new Map<string, { stop: AbortController; done: Promise<void> }>();

function storeFor(job: Job): RunStore {
  return {
    async *batches() {
      for (let at = 0; at < job.run.batches; at++) yield await batchOf(job.run, at);
    },
    async addBatch(batch, progress) {
      const { batches, lastRow } = job.run;
      const last = { url: batch.source, lastRow: batch.entry.identities.at(-1)?.values ?? lastRow };
      await job.keep(
        { ...progress, ...last, batches: batches + 1, note: undefined },
        { table: 'batches', key: batches, value: batch },
      );
      await showProgress(job.run);
    },
    detail: (address) => rowOf(job.run, 'details', address),
    addDetail: (address, detail, progress) =>
      job.keep({ ...progress, note: undefined }, { table: 'details', key: address, value: detail }),
  };
}

/** The browser discards a tab in the background when memory runs low, and the list's place with it. */
const setDiscardable = ({ run }: Job, autoDiscardable: boolean): Promise<unknown> =>
  browser.tabs.update(run.tabs.list, { autoDiscardable }).catch(() => {});

async function work(job: Job, signal: AbortSignal): Promise<End & Partial<Collection>> {
  const { wrapper, start, sites, waitingFor, isRestart, limit, pages, delay, patience, retries } = job.run;
  let tab: CollectOptions['tab'] = 'running';
  if (waitingFor === 'access') {
    if (!(await isGranted(sites, signal))) return { ending: 'denied' };
    await job.keep({ waitingFor: undefined });
    tab = 'open';
  }
  await setDiscardable(job, false);
  const { complete: _, ...outcome } = await collect(wrapper, driverFor(job), {
    urls: startsFrom(wrapper, start),
    maxPages: limit - pages,
    delay,
    patience,
    retries,
    tab: isRestart && !pages ? undefined : tab,
    store: storeFor(job),
    clock: job,
    signal,
    onNote: ({ kind, text }) => job.keep(kind === 'resume' ? { resumed: text } : { note: text }),
  });
  return outcome;
}

async function drive(id: string, signal: AbortSignal): Promise<void> {
  const run = await runOf(id);
  if (!run || run.ending) return;
  const job = new Job(run);
  const hasTabs = run.tabs.session === (await sessionId());
  const failure = (error: Error): End =>
    error instanceof RunEnd ? { ending: error.ending } : { ending: 'unstored', cause: error.message };
  const end = hasTabs ? await work(job, signal).catch(failure) : failure(new RunEnd('closed'));
  const { detail, ...tabs } = job.run.tabs;
  // The popup finds the run by the address that it left its tab at.
  const shown = hasTabs && end.ending !== 'left' && (await tabOf(tabs.list))?.url;
  const url = shown && job.allows(shown) ? withoutLogin(shown) : job.run.url;
  if (hasTabs) await Promise.all([closeDetailTab(detail), setDiscardable(job, true)]);
  await job.keep({ ...end, url, tabs, waitingFor: undefined, note: undefined });
  if (hasTabs) await showProgress(job.run);
  await releaseSites();
}

/** Drives a run, unless this worker does already. Resolves when it has ended. */
export function takeUp({ id }: Pick<Collection, 'id'>): Promise<void> {
  const stop = new AbortController();
  const job = driven.get(id) ?? { stop, done: drive(id, stop.signal).finally(() => driven.delete(id)) };
  driven.set(id, job);
  return job.done;
}

/** Goes on with every run that has not ended, and gives those. */
export async function takeUpAll(): Promise<Collection[]> {
  const running = (await allRuns()).filter(({ ending }) => !ending);
  for (const run of running) void takeUp(run);
  return running;
}

export async function stopRun(id: string): Promise<void> {
  const done = takeUp({ id });
  driven.get(id)?.stop.abort(new RunEnd('stopped'));
  await done;
}

/** What was read in private windows goes with the last of them. */
export async function dropUnsavedRuns(): Promise<void> {
  if ((await browser.windows.getAll()).some(({ incognito }) => incognito)) return;
  for (const run of (await allRuns()).filter(({ isUnsaved }) => isUnsaved)) {
    await stopRun(run.id);
    await eraseRun(run);
  }
}
