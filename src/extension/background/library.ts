import type { Wrapper } from '../../wrapper/index.ts';
import type { Health } from '../protocol/index.ts';
import type { BackedUp } from '../protocol/library.ts';
import { type ReadTables, type Revision, read, startingWith, write } from './database.ts';
import { commit, damageOf, listEntries, revisionsOf } from './entries.ts';
import { same } from './merge.ts';
import { checkStorable } from './save.ts';

export async function revisionOf(tables: ReadTables, id: string, revision: number | undefined): Promise<Revision> {
  const found = (await revisionsOf(tables, id)).find((each) => each.revision === revision);
  if (!found) throw new Error('That version of the wrapper is no longer kept.');
  return found;
}

export const revert = (id: string, revision: number): Promise<void> =>
  write(async (tables) => {
    const { wrapper } = await revisionOf(tables, id, revision);
    await commit(tables, { wrapper, note: `Reverted to version ${revision}` }, id);
  });

export const undo = (id: string, revision: number): Promise<void> =>
  write(async (tables) => {
    const [current] = await revisionsOf(tables, id);
    if (current?.revision !== revision) throw new Error('This wrapper has changed since, so nothing was undone.');
    const target = await revisionOf(tables, id, current.undo);
    // Taking over the target's own `undo` lets a second Undo go further back.
    const note = `Undone, back to version ${target.revision}`;
    await commit(tables, { wrapper: target.wrapper, note, undo: target.undo ?? null }, id);
  });

export const setDeleted = (id: string, deleted: boolean): Promise<void> =>
  write(async (tables) => {
    const entry = await tables.objectStore('wrappers').get(id);
    if (!entry) throw new Error('That wrapper is no longer stored.');
    await tables.objectStore('wrappers').put({ ...entry, deleted });
  });

/** Erases what was deleted, and the drafts of tabs that are gone with the last browser session. */
export const sweep = (): Promise<void> =>
  write(async (tables) => {
    for (const { id, deleted } of await tables.objectStore('wrappers').getAll()) {
      if (deleted !== true) continue;
      await tables.objectStore('wrappers').delete(id);
      await tables.objectStore('revisions').delete(startingWith(id));
    }
    await tables.objectStore('drafts').clear();
  });

export const keepHealth = (reports: { id: string; health: Health }[], mayEdit: (stored: Wrapper) => boolean) =>
  write(async (tables) => {
    for (const { id, health } of reports) {
      const entry = await tables.objectStore('wrappers').get(id);
      if (!entry || damageOf(entry) || !mayEdit(entry.wrapper)) continue;
      await tables.objectStore('wrappers').put({ ...entry, health: { ...health, at: Date.now() } });
    }
  });

/** A damaged entry goes in as the revisions of it that can still be read. */
export const backup = (): Promise<BackedUp[]> =>
  read(async (tables) => {
    const { entries, damaged } = await listEntries(tables);
    const all: BackedUp[] = [];
    for (const { id } of [...entries, ...damaged]) {
      const revisions = (await revisionsOf(tables, id)).map(({ at, note, wrapper }) => ({ at, note, wrapper }));
      if (revisions.length) all.push({ revisions });
    }
    return all;
  });

export function restore(wrappers: BackedUp[]): Promise<{ added: number; present: number }> {
  for (const { revisions } of wrappers) for (const { wrapper } of revisions) checkStorable(wrapper);
  return write(async (tables) => {
    const { entries } = await listEntries(tables);
    const absent = wrappers.filter(
      ({ revisions }) => !entries.some(({ wrapper }) => same(wrapper, revisions[0]?.wrapper)),
    );
    for (const { revisions } of absent) {
      const id = crypto.randomUUID();
      for (const revision of revisions.toReversed()) await commit(tables, revision, id);
    }
    return { added: absent.length, present: wrappers.length - absent.length };
  });
}
