import browser from 'webextension-polyfill';
import type { Collection } from '../../protocol/runs.ts';
import { read, startingWith, write } from '../database.ts';

// A run lies in the database or, if it is a private window's and the user has not saved it, in `storage.session`.
// That is memory: it outlasts the worker, and never reaches the disk.

/** A batch by its number, or a detail page by its address. */
export interface Row {
  table: 'batches' | 'details';
  key: number | string;
  value: unknown;
}

type Run = Pick<Collection, 'id' | 'isUnsaved'>;

const { session } = browser.storage;
const UNSAVED = 'unsavedRuns';
const FULL = 'A private window’s run is held in memory, which is full. Save the run, and then resume it.';

const nameOf = (id: string, table: Row['table'], key: Row['key']): string => JSON.stringify([id, table, key]);

const unsavedRuns = async (): Promise<Collection[]> => (await session.get({ [UNSAVED]: [] }))[UNSAVED] as Collection[];

/** Replaces or removes a run that is in memory, and sets more keys in the same step. */
const setUnsaved = (id: string, run?: Collection, more = {}): Promise<void> =>
  navigator.locks.request(UNSAVED, async () => {
    const others = (await unsavedRuns()).filter((other) => other.id !== id);
    await session.set({ ...more, [UNSAVED]: run ? [...others, run] : others });
  });

async function unsavedRows(id: string): Promise<Row[]> {
  return Object.entries(await session.get(null)).flatMap(([name, value]) => {
    const [owner, table, key] = name.startsWith('[') ? JSON.parse(name) : [];
    return owner === id ? { table, key, value } : [];
  });
}

export async function storedRuns(): Promise<Collection[]> {
  return [...(await read((tables) => tables.objectStore('runs').getAll())), ...(await unsavedRuns())];
}

/** Stores a run's state, and in the same transaction whatever it has just read. */
export async function keepRun(run: Collection, ...rows: (Row | undefined)[]): Promise<void> {
  const added = rows.filter((row) => row !== undefined);
  if (run.isUnsaved) {
    const named = Object.fromEntries(added.map(({ table, key, value }) => [nameOf(run.id, table, key), value]));
    return setUnsaved(run.id, run, named).catch(() => Promise.reject(new Error(FULL)));
  }
  await write(async (tables) => {
    for (const { table, key, value } of added)
      await tables.objectStore(table).put(value as never, [run.id, key] as never);
    await tables.objectStore('runs').put(run);
  });
}

export async function rowOf<Value>(
  { id, isUnsaved }: Run,
  table: Row['table'],
  key: Row['key'],
): Promise<Value | undefined> {
  const name = nameOf(id, table, key);
  const value = isUnsaved
    ? (await session.get(name))[name]
    : await read((tables) => tables.objectStore(table).get([id, key] as never));
  return value as Value | undefined;
}

export async function eraseRun({ id, isUnsaved }: Run): Promise<void> {
  if (isUnsaved) {
    await session.remove((await unsavedRows(id)).map(({ table, key }) => nameOf(id, table, key)));
    return setUnsaved(id);
  }
  await write(async (tables) => {
    await tables.objectStore('runs').delete(id);
    for (const table of ['batches', 'details'] as const) await tables.objectStore(table).delete(startingWith(id));
  });
}

/** Moves a private window's run to the database. */
export async function saveRun(run: Collection): Promise<void> {
  await keepRun({ ...run, isUnsaved: undefined }, ...(await unsavedRows(run.id)));
  await eraseRun(run);
}
