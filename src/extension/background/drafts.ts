import { LIMITS } from '../../wrapper/index.ts';
import { read, startingWith, write } from './database.ts';
import { originOf } from './senders.ts';

export const draftOf = async (tabId: number, url: string | undefined): Promise<unknown> =>
  (await read((tables) => tables.objectStore('drafts').get([tabId, originOf(url)]))) ?? null;

export function keepDraft(tabId: number, url: string | undefined, draft: unknown): Promise<void> {
  if (JSON.stringify(draft ?? null).length > 2 * LIMITS.wrapperBytes) throw new Error('This draft is too big to keep.');
  return write(async (tables) => {
    const [drafts, key] = [tables.objectStore('drafts'), [tabId, originOf(url)] as [number, string]];
    await (draft == null ? drafts.delete(key) : drafts.put(draft, key));
  });
}

export const dropDrafts = (tabId: number): Promise<void> =>
  write((tables) => tables.objectStore('drafts').delete(startingWith(tabId)));

/** Tabs, and so their drafts, are gone with the last session of the browser. */
export const dropAllDrafts = (): Promise<void> => write((tables) => tables.objectStore('drafts').clear());
