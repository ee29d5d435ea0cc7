import browser from 'webextension-polyfill';
import { detailAddresses, withoutFragment } from '../../../crawl/addresses.ts';
import { detailPageOf } from '../../../crawl/details.ts';
import { identitiesOf } from '../../../crawl/identity.ts';
import type { Batch } from '../../../crawl/store.ts';
import type { Detail, Reading } from '../../../export/index.ts';
import { checkWrapper } from '../../../wrapper/index.ts';
import type { Collection } from '../../protocol/runs.ts';
import { unlessDamaged } from '../entries.ts';
import { rowOf, storedRuns } from './shelves.ts';

/** Names this session of the browser, which `storage.session` does not outlast. */
export const sessionId = (): Promise<string> =>
  navigator.locks.request('session', async () => {
    const { session } = await browser.storage.session.get({ session: crypto.randomUUID() });
    await browser.storage.session.set({ session });
    return session as string;
  });

/** Version 0.1 stored neither where a run began nor its repeats, and its wrapper may be in an earlier format. */
function upgraded({ start, repeats = 0, ...run }: Collection): Collection {
  return { ...run, start: start ?? run.url, repeats, wrapper: checkWrapper(run.wrapper) };
}

/** Newest first. */
export const allRuns = async (): Promise<Collection[]> =>
  (await storedRuns()).flatMap((run) => unlessDamaged(run, upgraded) ?? []).sort((a, b) => b.startedAt - a.startedAt);

export const runOf = async (id: string): Promise<Collection | undefined> =>
  unlessDamaged(
    (await storedRuns()).find((run) => run.id === id),
    upgraded,
  );

/** The run that is going on in a tab, or that ended at the address that the tab shows. */
export async function runIn(tabId: number, url: string | undefined): Promise<Collection | undefined> {
  return (await allRuns()).find((run) => (run.ending ? run.url === url : run.tabs.list === tabId));
}

/** Version 0.1 stored a batch as its source and its records, from which the rest follows. */
export async function batchOf(run: Collection, at: number): Promise<Batch> {
  const batch = await rowOf<Batch | Reading>(run, 'batches', at);
  if (!batch) throw new Error('That run is no longer stored.');
  if ('entry' in batch) return batch;
  const { source, extraction } = batch;
  const identities = identitiesOf(run.wrapper, { extraction, links: [] });
  const visit = { address: withoutFragment(source), isLoad: true, size: identities.length };
  const entry = { identities, content: 0, added: 0, isInserted: false };
  return { start: run.start, source, extraction, visit, entry, repeats: 0, isLast: false };
}

/** A batch with those of its detail pages that have been read. */
export async function readingOf(run: Collection, at: number): Promise<Reading> {
  const { source, extraction } = await batchOf(run, at);
  const details: Record<string, Detail> = {};
  for (const address of detailAddresses(run.wrapper, extraction)) {
    // An address that shares its page with others is stored whole, with that error.
    const detail =
      (await rowOf<Detail>(run, 'details', address)) ?? (await rowOf<Detail>(run, 'details', detailPageOf(address)));
    if (detail) details[address] = detail;
  }
  return { source, extraction, details };
}
