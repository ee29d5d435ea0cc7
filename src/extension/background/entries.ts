import * as v from 'valibot';
import { checkWrapper, type Wrapper } from '../../wrapper/index.ts';
import { type Damaged, type Entry, HealthSchema } from '../protocol/index.ts';
import { type ReadTables, type Revision, startingWith, type WriteTables } from './database.ts';
import { same } from './merge.ts';
import { isExpired } from './trash.ts';

// Every stored wrapper is read here, through `checkWrapper`, which brings an earlier format up to date.

const KEPT_REVISIONS = 50;

const EntrySchema = v.object({
  revision: v.number(),
  history: v.pipe(v.array(v.object({ revision: v.number(), at: v.number(), note: v.string() })), v.nonEmpty()),
  health: v.optional(HealthSchema),
});

function checkEntry(stored: Entry): Entry {
  const wrapper = checkWrapper(stored.wrapper);
  if (!v.is(EntrySchema, stored as unknown)) throw new Error('Its history is damaged.');
  return { ...stored, wrapper };
}

const checkRevision = (stored: Revision): Revision => ({ ...stored, wrapper: checkWrapper(stored.wrapper) });

export function unlessDamaged<Stored>(
  stored: Stored | undefined,
  check: (stored: Stored) => Stored,
): Stored | undefined {
  try {
    return stored && check(stored);
  } catch {
    return undefined;
  }
}

/** Undefined if it is deleted or damaged. */
export const entryOf = async (tables: ReadTables, id: string): Promise<Entry | undefined> =>
  unlessDamaged(await tables.objectStore('wrappers').get(id), checkEntry);

export const revisionOf = async (tables: ReadTables, id: string, revision: number): Promise<Revision | undefined> =>
  unlessDamaged(await tables.objectStore('revisions').get([id, revision]), checkRevision);

/** The revisions that can be read, newest first. */
export async function revisionsOf(tables: ReadTables, id: string): Promise<Revision[]> {
  const revisions = await tables.objectStore('revisions').getAll(startingWith(id));
  return revisions.flatMap((stored) => unlessDamaged(stored, checkRevision) ?? []).reverse();
}

/** The last changed first. One damaged entry does not hide the others. */
export async function listEntries(tables: ReadTables): Promise<{ entries: Entry[]; damaged: Damaged[] }> {
  const entries: Entry[] = [];
  const damaged: Damaged[] = [];
  for (const stored of await tables.objectStore('wrappers').getAll()) {
    try {
      entries.push(checkEntry(stored));
    } catch (error) {
      const [good] = await revisionsOf(tables, stored.id);
      const lastGood = good && { revision: good.revision, name: good.wrapper.name };
      damaged.push({ id: stored.id, cause: (error as Error).message, data: stored, lastGood });
    }
  }
  entries.sort((a, b) => (b.history[0]?.at ?? 0) - (a.history[0]?.at ?? 0));
  return { entries, damaged };
}

export interface Edit {
  wrapper: Wrapper;
  note: string;
  /** These two are given when a revision comes from a backup. */
  at?: number;
  revision?: number;
  /** The revision that Undo goes back to: the one before, unless this says otherwise. */
  undo?: number | null;
}

const readsAlike = (a: Wrapper, b: Wrapper): boolean => same({ ...a, name: b.name, patterns: b.patterns }, b);

/** Writes the next revision of a wrapper, or the first of a new one. */
export async function commit(tables: WriteTables, edit: Edit, id: string = crypto.randomUUID()): Promise<Entry> {
  const revisions = tables.objectStore('revisions');
  const last = (await revisions.openKeyCursor(startingWith(id), 'prev'))?.key[1];
  const { wrapper, note, at = Date.now(), revision = (last ?? 0) + 1, undo = last } = edit;
  const change = { revision, at, note, undo: undo ?? undefined };

  const previous = await entryOf(tables, id);
  const earlier = previous?.history ?? (await revisionsOf(tables, id)).map(({ id, wrapper, ...change }) => change);
  // A slot that was removed is like anything else that was deleted, however many edits have come since.
  const history = [change, ...earlier].filter(
    (_, age, all) => age < KEPT_REVISIONS || !isExpired(all[age - 1]?.at ?? 0),
  );
  const health = previous && readsAlike(previous.wrapper, wrapper) ? previous.health : undefined;
  const entry = { id, revision, wrapper, history, health };
  await revisions.put({ id, wrapper, ...change });
  await revisions.delete(IDBKeyRange.bound([id], [id, history.at(-1)?.revision], false, true));
  await tables.objectStore('wrappers').put(entry);
  return entry;
}
