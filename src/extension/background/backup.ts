import { type Entry, freeName } from '../protocol/index.ts';
import type { BackedUp, Restored } from '../protocol/library.ts';
import { read, type WriteTables, write } from './database.ts';
import { commit, listEntries, revisionOf, revisionsOf } from './entries.ts';
import { same } from './merge.ts';
import { type Numbered, numbered } from './numbering.ts';
import { checkStorable } from './save.ts';

/** A damaged entry goes in as the revisions of it that can still be read. */
export const backup = (): Promise<BackedUp[]> =>
  read(async (tables) => {
    const { entries, damaged } = await listEntries(tables);
    const all: BackedUp[] = [];
    for (const { id } of [...entries, ...damaged]) {
      const revisions = (await revisionsOf(tables, id)).map(({ id: _, ...revision }) => revision);
      if (revisions.length) all.push({ revisions });
    }
    return all;
  });

async function append(tables: WriteTables, id: string, history: Numbered[]): Promise<void> {
  for (const version of history) await commit(tables, { ...version, undo: version.undo ?? null }, id);
}

/** A stored wrapper and a backed-up one are the same wrapper when one's newest version is in the other's history. */
async function restoreOne(tables: WriteTables, history: Numbered[], entries: Entry[]): Promise<Restored> {
  const newest = history.at(-1) as Numbered;
  const { name } = newest.wrapper;
  if (entries.some(({ wrapper }) => same(wrapper, newest.wrapper))) return { name, outcome: 'present' };

  for (const { id, revision, wrapper, history: stored } of entries) {
    const shared = history.findIndex((version) => version.at === stored[0]?.at && same(version.wrapper, wrapper));
    if (history[shared]?.revision === revision) {
      await append(tables, id, history.slice(shared + 1));
      return { name, outcome: 'updated' };
    }
    for (const change of stored.filter(({ at }) => at === newest.at)) {
      const kept = await revisionOf(tables, id, change.revision);
      if (same(kept?.wrapper, newest.wrapper)) return { name: wrapper.name, outcome: 'older' };
    }
  }

  const id = crypto.randomUUID();
  await append(tables, id, history);
  if (!entries.some(({ wrapper }) => wrapper.name === name)) return { name, outcome: 'added' };
  const wrapper = { ...newest.wrapper, name: freeName(name, (await listEntries(tables)).entries) };
  await commit(tables, { wrapper, note: 'Restored under a new name', undo: null }, id);
  return { name: wrapper.name, outcome: 'renamed' };
}

export function restore(wrappers: BackedUp[]): Promise<Restored[]> {
  for (const { revisions } of wrappers) for (const { wrapper } of revisions) checkStorable(wrapper);
  return write(async (tables) => {
    const { entries } = await listEntries(tables);
    const restored: Restored[] = [];
    for (const backedUp of wrappers) restored.push(await restoreOne(tables, numbered(backedUp), entries));
    return restored;
  });
}
