import * as v from 'valibot';
import { checkWrapper, type Wrapper, WrapperSchema } from '../../wrapper/index.ts';
import { type Damaged, type Entry, HealthSchema } from '../protocol/index.ts';
import { type ReadTables, type Revision, startingWith, type WriteTables } from './database.ts';

const KEPT_REVISIONS = 50;

const EntrySchema = v.object({
  revision: v.number(),
  history: v.pipe(v.array(v.object({ revision: v.number(), at: v.number(), note: v.string() })), v.nonEmpty()),
  health: v.optional(HealthSchema),
});

/** Why a stored entry cannot be used, if it cannot. */
export function damageOf(entry: Entry): string | undefined {
  try {
    checkWrapper(entry.wrapper);
  } catch (error) {
    return (error as Error).message;
  }
  return v.is(EntrySchema, entry) ? undefined : 'Its history is damaged.';
}

/** The revisions that can be read, newest first. */
export async function revisionsOf(tables: ReadTables, id: string): Promise<Revision[]> {
  const revisions = await tables.objectStore('revisions').getAll(startingWith(id));
  return revisions.filter(({ wrapper }) => v.is(WrapperSchema, wrapper)).reverse();
}

/** All that is not deleted, the last changed first. One damaged entry does not hide the others. */
export async function listEntries(tables: ReadTables): Promise<{ entries: Entry[]; damaged: Damaged[] }> {
  const entries: Entry[] = [];
  const damaged: Damaged[] = [];
  for (const entry of await tables.objectStore('wrappers').getAll()) {
    if (entry.deleted) continue;
    const cause = damageOf(entry);
    if (cause) {
      const [good] = await revisionsOf(tables, entry.id);
      const lastGood = good && { revision: good.revision, name: good.wrapper.name };
      damaged.push({ id: entry.id, cause, data: entry, lastGood });
    } else entries.push(entry);
  }
  entries.sort((a, b) => (b.history[0]?.at ?? 0) - (a.history[0]?.at ?? 0));
  return { entries, damaged };
}

export interface Edit {
  wrapper: Wrapper;
  note: string;
  at?: number;
  /** The revision that Undo goes back to: the one before, unless this says otherwise. */
  undo?: number | null;
}

/** Writes the next revision of a wrapper, or the first of a new one. */
export async function commit(tables: WriteTables, edit: Edit, id: string = crypto.randomUUID()): Promise<Entry> {
  const { wrapper, note, at = Date.now() } = edit;
  const revisions = tables.objectStore('revisions');
  const last = await revisions.openKeyCursor(startingWith(id), 'prev');
  const revision = (last?.key[1] ?? 0) + 1;
  const oldest = revision - KEPT_REVISIONS;
  const change = { revision, at, note, undo: edit.undo === undefined ? last?.key[1] : (edit.undo ?? undefined) };

  const stored = await tables.objectStore('wrappers').get(id);
  const previous = stored && !damageOf(stored) ? stored : undefined;
  const earlier = previous?.history ?? (await revisionsOf(tables, id)).map(({ id, wrapper, ...change }) => change);
  const history = [change, ...earlier.filter((old) => old.revision > oldest)];
  const entry = { id, revision, wrapper, history, health: previous?.health };
  await revisions.put({ id, wrapper, ...change });
  await revisions.delete(IDBKeyRange.bound([id], [id, oldest]));
  await tables.objectStore('wrappers').put(entry);
  return entry;
}
