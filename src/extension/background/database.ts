import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from 'idb';
import type { Batch } from '../../crawl/store.ts';
import type { Detail } from '../../export/index.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import type { Change, Deleted, Entry } from '../protocol/index.ts';
import type { Collection } from '../protocol/runs.ts';
import type { Schedule } from '../protocol/schedules.ts';

export interface Revision extends Change {
  id: string;
  wrapper: Wrapper;
}

/** A deleted wrapper or run. Its revisions, or its rows, stay in their tables until it is erased. */
export interface Trashed extends Deleted {
  /** As it stood in its table. */
  value: unknown;
}

interface Tables extends DBSchema {
  wrappers: { key: string; value: Entry };
  /** The current revision is here too, so that a damaged entry can be recovered. */
  revisions: { key: [string, number]; value: Revision };
  /** By tab and origin. */
  drafts: { key: [number, string]; value: unknown };
  /** The sites that the user asked to watch. False is one whose access is to be given up when its runs have ended. */
  watched: { key: string; value: boolean };
  runs: { key: string; value: Collection };
  /** By run and number. */
  batches: { key: [string, number]; value: Batch };
  /** By run and address. */
  details: { key: [string, string]; value: Detail };
  /** By wrapper. */
  schedules: { key: string; value: Schedule };
  trash: { key: string; value: Trashed };
}

const TABLES = [
  'wrappers',
  'revisions',
  'drafts',
  'watched',
  'runs',
  'batches',
  'details',
  'schedules',
  'trash',
] as const;
/** The tables whose keys start with the id of a wrapper or a run, and whose rows are erased with it. */
export const OWNED_TABLES = ['revisions', 'batches', 'details'] as const;
export type ReadTables = IDBPTransaction<Tables, typeof TABLES, 'readonly' | 'readwrite'>;
export type WriteTables = IDBPTransaction<Tables, typeof TABLES, 'readwrite'>;

type Upgrading = IDBPTransaction<Tables, StoreNames<Tables>[], 'versionchange'>;

/** The step at each index takes a database from that version to the next. */
const UPGRADES: ((database: IDBPDatabase<Tables>, tables: Upgrading) => unknown)[] = [
  (database) => {
    database.createObjectStore('wrappers', { keyPath: 'id' });
    database.createObjectStore('revisions', { keyPath: ['id', 'revision'] });
    database.createObjectStore('drafts');
    database.createObjectStore('watched');
    database.createObjectStore('runs', { keyPath: 'id' });
    database.createObjectStore('batches');
    database.createObjectStore('details');
  },
  // Version 1 marked a deleted wrapper where it stood.
  async (database, tables) => {
    const trash = database.createObjectStore('trash', { keyPath: 'id' });
    const wrappers = tables.objectStore('wrappers');
    for (const { deleted, ...value } of (await wrappers.getAll()) as (Entry & { deleted?: boolean })[]) {
      if (!deleted) continue;
      await trash.put({ id: value.id, table: 'wrappers', name: nameIn(value), at: Date.now(), value });
      await wrappers.delete(value.id);
    }
  },
  (database) => database.createObjectStore('schedules', { keyPath: 'id' }),
];

/** The name of a stored wrapper, or of a run's, even if it is damaged. */
export function nameIn({ wrapper }: { wrapper?: { name?: unknown } }): string {
  return typeof wrapper?.name === 'string' ? wrapper.name : 'Damaged wrapper';
}

/** Each piece of work has its own connection, so that none is stale after the browser has closed one. */
const connect = () =>
  openDB<Tables>('limpet', UPGRADES.length, {
    async upgrade(database, from, _to, tables) {
      for (const step of UPGRADES.slice(from)) await step(database, tables);
    },
  });

export async function read<Result>(work: (tables: ReadTables) => Promise<Result>): Promise<Result> {
  const database = await connect();
  return work(database.transaction(TABLES)).finally(() => database.close());
}

/**
 * Runs work in one transaction over every table. The browser queues these, applies each whole or not at all, and
 * has it on disk before this resolves. The work may await the tables and nothing else.
 */
export async function write<Result>(work: (tables: WriteTables) => Promise<Result>): Promise<Result> {
  const database = await connect();
  const tables = database.transaction(TABLES, 'readwrite', { durability: 'strict' });
  // When a request fails, its own error is the one to report.
  tables.done.catch(() => {});
  try {
    const result = await work(tables);
    await tables.done;
    return result;
  } catch (error) {
    if (!(error instanceof DOMException)) {
      tables.abort();
      throw error;
    }
    const { name, message } = tables.error ?? error;
    const cause = name === 'QuotaExceededError' ? 'storage is full' : `storage failed (${message})`;
    throw new Error(
      `The browser’s ${cause}, so this was not saved. Nothing is lost: free some disk space and try again.`,
    );
  } finally {
    database.close();
  }
}

/** Every key that starts with `first`. */
export const startingWith = (first: string | number): IDBKeyRange => IDBKeyRange.bound([first], [first, []]);
