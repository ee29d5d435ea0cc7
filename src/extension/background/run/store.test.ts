import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { CASES, siteOf } from '../../../crawl/fixtures/cases.ts';
import { memoryStore, ORIGIN, plainDriver, run, START } from '../../../crawl/fixtures/drivers.ts';
import { listWrapper, names } from '../../../crawl/fixtures/lists.ts';
import { extract, parseDocument, recordKeys } from '../../../index.ts';
import { write } from '../database.ts';
import { batchOf, runOf } from './store.ts';

vi.mock('webextension-polyfill', () => ({ default: { storage: { session: { get: async (defaults) => defaults } } } }));

test('a run that version 0.1 stored can be resumed', async () => {
  const each = CASES['an ordinary list'];
  const wrapper = await listWrapper(START, each.page(1));
  const sources = [START, `${ORIGIN}/list?page=2`];
  const pages = await Promise.all(sources.map((url, at) => parseDocument(each.page(at + 1), { url })));
  await write(async (tables) => {
    await tables.objectStore('runs').put({ id: 'old', wrapper, url: sources[1], batches: 2, ending: 'limit' });
    for (const [at, extraction] of pages.map((page) => extract(wrapper, page)).entries()) {
      const batch = { source: sources[at], extraction, keys: recordKeys(wrapper, extraction) };
      await tables.objectStore('batches').put(batch, ['old', at]);
    }
  });
  const [stored, store] = [await runOf('old'), memoryStore()];
  for (const at of [0, 1]) store.addBatch(await batchOf(stored, at));
  const outcome = await run(wrapper, plainDriver(siteOf(each)), { store, urls: [stored.start] });
  expect(outcome).toMatchObject({ complete: true, names: names(12), pages: 4, repeats: 0 });
});
