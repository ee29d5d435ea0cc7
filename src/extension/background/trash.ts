import { type Deleted, TRASH_DAYS } from '../protocol/index.ts';
import { nameIn, OWNED_TABLES, read, startingWith, write } from './database.ts';

const DAY = 24 * 60 * 60 * 1000;

export const isExpired = (deletedAt: number): boolean => Date.now() - deletedAt > TRASH_DAYS * DAY;

export const moveToTrash = (table: Deleted['table'], id: string): Promise<void> =>
  write(async (tables) => {
    const value = await tables.objectStore(table).get(id);
    if (!value) return;
    await tables.objectStore('trash').put({ id, table, name: nameIn(value), at: Date.now(), value });
    await tables.objectStore(table).delete(id);
  });

export const undelete = (id: string): Promise<void> =>
  write(async (tables) => {
    const trashed = await tables.objectStore('trash').get(id);
    if (!trashed) throw new Error('That is no longer among the recently deleted.');
    await tables.objectStore(trashed.table).put(trashed.value as never);
    await tables.objectStore('trash').delete(id);
  });

export const erase = (id: string): Promise<void> =>
  write(async (tables) => {
    // Another tab may have brought it back.
    if (!(await tables.objectStore('trash').getKey(id))) return;
    await tables.objectStore('trash').delete(id);
    for (const table of OWNED_TABLES) await tables.objectStore(table).delete(startingWith(id));
  });

const readTrash = async (): Promise<Deleted[]> =>
  (await read((tables) => tables.objectStore('trash').getAll())).map(({ value: _, ...deleted }) => deleted);

export async function eraseExpired(): Promise<void> {
  for (const { id, at } of await readTrash()) if (isExpired(at)) await erase(id);
}

/** The last deleted first. */
export async function listDeleted(): Promise<Deleted[]> {
  await eraseExpired();
  return (await readTrash()).sort((a, b) => b.at - a.at);
}
