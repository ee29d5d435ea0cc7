import browser from 'webextension-polyfill';
import { withoutLogin } from '../../protocol/index.ts';
import type { Collection } from '../../protocol/runs.ts';
import { showProgress } from '../badge.ts';
import { releaseSites } from '../watching.ts';
import { isGranted, Job, RunEnd } from './job.ts';
import { allRuns, runOf, sessionId } from './store.ts';
import { walk } from './walk.ts';

/** The runs that this worker drives. The store alone says which ones should be. */
const driven = new Map<string, { stop: AbortController; done: Promise<void> }>();

async function work(job: Job): Promise<RunEnd> {
  const { sites, waitingFor } = job.run;
  if (waitingFor === 'access') {
    if (!(await isGranted(sites, job.signal))) return new RunEnd('denied');
    await job.keep({ waitingFor: undefined });
  }
  return new RunEnd(await walk(job, waitingFor !== 'access'));
}

async function drive(id: string, signal: AbortSignal): Promise<void> {
  const run = await runOf(id);
  if (!run || run.ending) return;
  const job = new Job(run, signal);
  const hasTabs = run.tabs.session === (await sessionId());
  const end: Error = hasTabs ? await work(job).catch((error) => error) : new RunEnd('closed');
  const { detail, ...tabs } = job.run.tabs;
  const ending = end instanceof RunEnd ? end.ending : 'unreadable';
  if (hasTabs && detail !== undefined) await browser.tabs.remove(detail).catch(() => {});
  // The popup offers Resume at this address.
  const shown = hasTabs && ending === 'unreadable' && (await browser.tabs.get(tabs.list).catch(() => undefined))?.url;
  const url = shown && job.allows(shown) ? withoutLogin(shown) : job.run.url;
  await job.keep({ url, ending, cause: end.message || undefined, tabs, waitingFor: undefined, opening: undefined });
  if (hasTabs) await showProgress(job.run);
  await releaseSites();
}

export function takeUp({ id }: Pick<Collection, 'id'>): void {
  if (driven.has(id)) return;
  const stop = new AbortController();
  driven.set(id, { stop, done: drive(id, stop.signal).finally(() => driven.delete(id)) });
}

/** Goes on with every run that has not ended, and gives those. */
export async function takeUpAll(): Promise<Collection[]> {
  const running = (await allRuns()).filter(({ ending }) => !ending);
  running.forEach(takeUp);
  return running;
}

export async function stopRun(id: string): Promise<void> {
  takeUp({ id });
  const { stop, done } = driven.get(id) ?? {};
  stop?.abort(new RunEnd('stopped'));
  await done;
}
