import browser from 'webextension-polyfill';
import { LIMITS } from '../../wrapper/index.ts';
import { read, startingWith, write } from './database.ts';
import { originOf } from './senders.ts';

const { session } = browser.storage;

/** A private tab's drafts, by origin, are held under this name in `storage.session`, which never reaches the disk. */
const nameOf = (tabId: number): string => `drafts ${tabId}`;

async function privateDrafts(tabId: number): Promise<Record<string, unknown> | undefined> {
  const { incognito } = await browser.tabs.get(tabId);
  return incognito ? (((await session.get(nameOf(tabId)))[nameOf(tabId)] ?? {}) as Record<string, unknown>) : undefined;
}

export async function draftOf(tabId: number, url: string | undefined): Promise<unknown> {
  const held = await navigator.locks.request('drafts', () => privateDrafts(tabId));
  return (
    (held ? held[originOf(url)] : await read((tables) => tables.objectStore('drafts').get([tabId, originOf(url)]))) ??
    null
  );
}

export async function keepDraft(tabId: number, url: string | undefined, draft: unknown): Promise<void> {
  if (JSON.stringify(draft ?? null).length > 2 * LIMITS.wrapperBytes) throw new Error('This draft is too big to keep.');
  // The lock keeps the drafts in the order in which they came.
  await navigator.locks.request('drafts', async () => {
    const held = await privateDrafts(tabId);
    if (held) return session.set({ [nameOf(tabId)]: { ...held, [originOf(url)]: draft ?? null } });
    return write(async (tables) => {
      const [drafts, key] = [tables.objectStore('drafts'), [tabId, originOf(url)] as [number, string]];
      await (draft == null ? drafts.delete(key) : drafts.put(draft, key));
    });
  });
}

export async function dropDrafts(tabId: number): Promise<void> {
  await session.remove(nameOf(tabId));
  await write((tables) => tables.objectStore('drafts').delete(startingWith(tabId)));
}

/** Tabs, and so their drafts, are gone with the last session of the browser. */
export const dropAllDrafts = (): Promise<void> => write((tables) => tables.objectStore('drafts').clear());
