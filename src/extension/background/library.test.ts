import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { learn } from '../../learn/learn.ts';
import { parseDocument } from '../../sources/parse.ts';
import { backup, restore } from './backup.ts';
import { read, write } from './database.ts';
import { entryOf, listEntries, revisionsOf } from './entries.ts';
import { keepHealth, revert, undo } from './library.ts';
import { save } from './save.ts';
import { erase, listDeleted, moveToTrash, undelete } from './trash.ts';

vi.mock('webextension-polyfill', () => ({ default: {} }));

const DAY = 86_400_000;
const LAMP = learn(await parseDocument('<h1>Brass lamp</h1>'), {
  name: 'Lamp',
  labels: [{ slot: 'title', xpath: '//h1' }],
});
const HEALTHY = { page: 'expected', slots: [{ name: 'title', status: 'ok', needsAttention: false }] };

const emptyLibrary = () => vi.stubGlobal('indexedDB', new IDBFactory());
const entries = async () => (await read(listEntries)).entries;
const current = (id) => read((tables) => entryOf(tables, id));
const add = async (wrapper = LAMP) => (await save({ wrapper, note: 'Labelled' }, () => true)).saved.id;
const undoLast = async (id) => undo(id, (await current(id)).revision);
const withoutIds = (all) => all.map(({ id, ...entry }) => entry);
/** As Limpet 0.1 wrote one. */
const unnumbered = (wrappers) =>
  wrappers.map(({ revisions }) => ({ revisions: revisions.map(({ at, note, wrapper }) => ({ at, note, wrapper })) }));

async function change(id, settings) {
  vi.advanceTimersByTime(1000);
  const base = await current(id);
  await save({ wrapper: { ...base.wrapper, ...settings }, base, note: 'Edited' }, () => true);
}

beforeEach(() => {
  emptyLibrary();
  vi.useFakeTimers({ toFake: ['Date'] });
});
afterEach(() => vi.useRealTimers());

describe('deleting', () => {
  test('each deleted wrapper comes back with its history for thirty days, and is then erased', async () => {
    const [lamp, kettle] = [await add(), await add({ ...LAMP, name: 'Kettle' })];
    await change(lamp, { alpha: 0.2 });
    const before = await current(lamp);
    for (const id of [lamp, kettle, kettle]) await moveToTrash('wrappers', id);
    expect(await entries()).toEqual([]);

    vi.advanceTimersByTime(30 * DAY);
    expect(await listDeleted()).toHaveLength(2);
    await undelete(lamp);
    vi.advanceTimersByTime(1);
    expect(await listDeleted()).toEqual([]);
    expect(await entries()).toEqual([before]);
    expect(await read((tables) => tables.objectStore('revisions').getAllKeys())).toEqual([
      [lamp, 1],
      [lamp, 2],
    ]);
  });

  test('erasing spares what another tab has brought back', async () => {
    const id = await add();
    await moveToTrash('wrappers', id);
    await undelete(id);
    await erase(id);
    expect(await read((tables) => revisionsOf(tables, id))).toHaveLength(1);
  });

  test('a run comes back with its rows, and is erased with them', async () => {
    const batches = () => read((tables) => tables.objectStore('batches').count());
    await write(async (tables) => {
      await tables.objectStore('runs').put({ id: 'run', wrapper: LAMP });
      await tables.objectStore('batches').put({}, ['run', 0]);
    });
    await moveToTrash('runs', 'run');
    expect(await listDeleted()).toMatchObject([{ table: 'runs', name: 'Lamp' }]);
    await undelete('run');
    expect([await read((tables) => tables.objectStore('runs').count()), await batches()]).toEqual([1, 1]);
    await moveToTrash('runs', 'run');
    await erase('run');
    expect(await batches()).toBe(0);
  });

  test('a version is kept while it is among the last fifty, or was replaced within thirty days', async () => {
    const id = await add();
    for (let step = 1; step < 55; step++) await change(id, { alpha: step / 100 });
    expect((await current(id)).history).toHaveLength(55);
    vi.advanceTimersByTime(31 * DAY);
    await change(id, { alpha: 1 });
    expect((await current(id)).history).toHaveLength(50);
    expect((await read((tables) => revisionsOf(tables, id))).at(-1).revision).toBe(7);
  });
});

describe.each([
  ['today’s backup', (wrappers) => wrappers],
  ['a backup with no version numbers', unnumbered],
])('restoring %s', (_, asFile) => {
  test('keeps version numbers, and Undo never applies what was undone', async () => {
    const id = await add();
    for (const alpha of [0.1, 0.2]) await change(id, { alpha });
    await undoLast(id);
    const [before, file] = [await entries(), asFile(await backup())];
    emptyLibrary();
    await restore(file);
    const after = await entries();
    expect(withoutIds(after)).toEqual(withoutIds(before));
    await undoLast(after[0].id);
    expect((await entries())[0].wrapper).toEqual(LAMP);
  });

  test('keeps the numbers of a history whose start is gone', async () => {
    const id = await add();
    for (let step = 1; step < 55; step++) await change(id, { alpha: step / 100 });
    vi.advanceTimersByTime(31 * DAY);
    await revert(id, 30);
    const [before, file] = [await entries(), asFile(await backup())];
    emptyLibrary();
    await restore(file);
    expect((await entries())[0].history.map(({ revision }) => revision)).toEqual(
      before[0].history.map(({ revision }) => revision),
    );
  });

  test('makes no twin of a wrapper that is older or newer than the stored one', async () => {
    const id = await add();
    const older = asFile(await backup());
    await change(id, { alpha: 0.2 });
    const [latest, newer] = [await entries(), asFile(await backup())];
    expect(await restore(older)).toEqual([{ name: 'Lamp', outcome: 'older' }]);
    expect(await restore(newer)).toEqual([{ name: 'Lamp', outcome: 'present' }]);
    expect(await entries()).toEqual(latest);

    emptyLibrary();
    await restore(older);
    expect(await restore(newer)).toEqual([{ name: 'Lamp', outcome: 'updated' }]);
    expect(withoutIds(await entries())).toEqual(withoutIds(latest));
  });

  test('gives a different wrapper of the same name a name of its own, once', async () => {
    await add();
    const file = asFile(await backup());
    emptyLibrary();
    await add({ ...LAMP, alpha: 0.9 });
    expect(await restore(file)).toEqual([{ name: 'Lamp (2)', outcome: 'renamed' }]);
    await restore(file);
    expect((await entries()).map(({ wrapper }) => wrapper.name).sort()).toEqual(['Lamp', 'Lamp (2)']);
  });
});

test('health outlasts a new name, but not a revert, and a late report of an old version is dropped', async () => {
  const id = await add();
  await change(id, { alpha: 0.2 });
  await keepHealth([{ id, revision: 2, health: HEALTHY }], () => true);
  await change(id, { name: 'Lantern' });
  expect((await current(id)).health).toMatchObject(HEALTHY);
  await revert(id, 1);
  await keepHealth([{ id, revision: 3, health: HEALTHY }], () => true);
  expect((await current(id)).health).toBeUndefined();
});
