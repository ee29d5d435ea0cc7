import browser from 'webextension-polyfill';
import { type Detail, detailAddresses, isRoute, type Reading, withoutFragment } from '../../../crawl/index.ts';
import { checkWrapper } from '../../../wrapper/index.ts';
import type { Collection } from '../../protocol/runs.ts';
import { read, startingWith, type WriteTables, write } from '../database.ts';
import { unlessDamaged } from '../entries.ts';

/** The new records of one look at the list. */
export interface Batch extends Reading {
  /** Of all the records in sight, new or not. */
  keys: string[];
}

export const pageOf = (address: string): string => (isRoute(address) ? address : withoutFragment(address));

/** Names this session of the browser, which `storage.session` does not outlast. */
export const sessionId = (): Promise<string> =>
  navigator.locks.request('session', async () => {
    const { session } = await browser.storage.session.get({ session: crypto.randomUUID() });
    await browser.storage.session.set({ session });
    return session as string;
  });

/** A run may have been stored with a wrapper in an earlier format. */
const checked = (run: Collection): Collection => ({ ...run, wrapper: checkWrapper(run.wrapper) });

export const allRuns = async (): Promise<Collection[]> =>
  (await read((tables) => tables.objectStore('runs').getAll()))
    .flatMap((run) => unlessDamaged(run, checked) ?? [])
    .sort((a, b) => b.startedAt - a.startedAt);

/** The id of the wrapper whose run is going on in a tab, or ended at the address that the tab shows. */
export async function wrapperRunIn(tabId: number, url: string | undefined): Promise<string | undefined> {
  return (await allRuns()).find((run) => (run.ending ? run.url === url : run.tabs.list === tabId))?.wrapperId;
}

export const runOf = (id: string): Promise<Collection | undefined> =>
  read((tables) => tables.objectStore('runs').get(id)).then((run) => unlessDamaged(run, checked));

/** Stores a run's state, and in the same transaction whatever it has just read. */
export const keepRun = (run: Collection, more?: (tables: WriteTables) => Promise<unknown>): Promise<void> =>
  write(async (tables) => {
    await more?.(tables);
    await tables.objectStore('runs').put(run);
  });

export const eraseRun = (id: string): Promise<void> =>
  write(async (tables) => {
    await tables.objectStore('runs').delete(id);
    await tables.objectStore('batches').delete(startingWith(id));
    await tables.objectStore('details').delete(startingWith(id));
  });

export const batchesOf = (id: string): Promise<Batch[]> =>
  read((tables) => tables.objectStore('batches').getAll(startingWith(id)));

export const readAddresses = async (id: string): Promise<string[]> =>
  (await read((tables) => tables.objectStore('details').getAllKeys(startingWith(id)))).map(([, address]) => address);

/** A batch with those of its detail pages that have been read. */
export const readingOf = (id: string, at: number): Promise<Reading> =>
  read(async (tables) => {
    const run = await tables.objectStore('runs').get(id);
    const batch = await tables.objectStore('batches').get([id, at]);
    if (!run || !batch) throw new Error('That run is no longer stored.');
    const details: Record<string, Detail> = {};
    for (const address of detailAddresses(checked(run).wrapper, batch.extraction)) {
      const store = tables.objectStore('details');
      // An address that shares its page with others is stored whole, with that error.
      const detail = (await store.get([id, address])) ?? (await store.get([id, pageOf(address)]));
      if (detail) details[address] = detail;
    }
    return { source: batch.source, extraction: batch.extraction, details };
  });
