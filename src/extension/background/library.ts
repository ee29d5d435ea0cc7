import type { Wrapper } from '../../wrapper/index.ts';
import type { Report, Saved } from '../protocol/index.ts';
import { type ReadTables, type Revision, write } from './database.ts';
import { commit, entryOf, revisionOf } from './entries.ts';

export async function keptRevision(tables: ReadTables, id: string, revision: number): Promise<Revision> {
  const found = await revisionOf(tables, id, revision);
  if (!found) throw new Error('That version of the wrapper is no longer kept.');
  return found;
}

export const revert = (id: string, revision: number): Promise<void> =>
  write(async (tables) => {
    if (await tables.objectStore('trash').getKey(id)) throw new Error('This wrapper was deleted. Bring it back first.');
    const { wrapper } = await keptRevision(tables, id, revision);
    await commit(tables, { wrapper, note: `Reverted to version ${revision}` }, id);
  });

export const undo = (id: string, revision: number): Promise<Saved> =>
  write(async (tables) => {
    const current = (await entryOf(tables, id))?.history[0];
    if (current?.revision !== revision) throw new Error('This wrapper has changed since, so nothing was undone.');
    if (!current.undo) throw new Error('There is nothing more to undo.');
    const target = await keptRevision(tables, id, current.undo);
    // Taking over the target's own `undo` lets a second Undo go further back.
    const note = `Undone, back to version ${target.revision}`;
    return commit(tables, { wrapper: target.wrapper, note, undo: target.undo ?? null }, id);
  });

/** A report on a revision that has been replaced meanwhile says nothing of the current one. */
export const keepHealth = (reports: Report[], mayEdit: (stored: Wrapper) => boolean): Promise<void> =>
  write(async (tables) => {
    for (const { id, revision, health } of reports) {
      const entry = await entryOf(tables, id);
      if (entry?.revision !== revision || !mayEdit(entry.wrapper)) continue;
      await tables.objectStore('wrappers').put({ ...entry, health: { ...health, at: Date.now() } });
    }
  });
