import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { checkWrapper } from '../../src/wrapper/index.ts';
import { healthIn } from '../driver/steps.ts';
import { expect, test } from '../fixtures.ts';
import { storedNames } from '../wrappers.ts';

// Both files were written by Limpet 0.1.0 (commit dce9ca0), and must never be edited or made again.
//
// database.json is every table of its IndexedDB, read out of Chromium after these steps on the demo shop:
//   1. Label the list, its Next link and its detail pages. Collect one page, and download the rows (`downloaded`).
//   2. Label a product as “Lantern”. Redesign the shop, accept the repair, and undo it.
//   3. Duplicate “Lantern”, and delete the copy.
//   4. Edit “Lantern”, add the slot “stock”, and leave without saving.
// backup.json is what its “Back up all” gave for three other wrappers.
const DATABASE = readFileSync('e2e/released/database.json', 'utf8');
const BACKUP = resolve('e2e/released/backup.json');

/** Runs in the extension's origin. Puts the released database in place of today's. */
function install({ version, tables }) {
  indexedDB.deleteDatabase('limpet');
  const opening = indexedDB.open('limpet', version);
  opening.onupgradeneeded = () => {
    for (const [name, { keyPath, rows }] of Object.entries(tables)) {
      const table = opening.result.createObjectStore(name, { keyPath });
      for (const [key, value] of rows) table.put(value, keyPath ? undefined : key);
    }
  };
  return new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result.close());
    opening.onerror = () => reject(opening.error);
  });
}

const upToDate = ({ wrapper, ...rest }) => ({ ...rest, wrapper: checkWrapper(wrapper) });

test('a database written by the released build opens whole @firefox', async ({ limpet, shop }) => {
  // The shop's port and the tab's id are all that differ from the day that it was written.
  const tab = await limpet.open(shop.url);
  const released = JSON.parse(DATABASE.replaceAll(JSON.parse(DATABASE).origin, shop.url));
  released.tables.drafts.rows[0][0][0] = tab.id;
  await limpet.own.evaluate(install, released);
  const valuesIn = (table) => released.tables[table].rows.map(([, value]) => value);

  const { entries, damaged, deleted } = await limpet.ask('library', {});
  const kept = valuesIn('wrappers').filter((entry) => !entry.deleted);
  expect(entries.toSorted((a, b) => a.id.localeCompare(b.id))).toEqual(kept.map(upToDate));
  expect([damaged, deleted.map(({ name }) => name)]).toEqual([[], ['Lantern (2)']]);
  for (const { id, revision, wrapper } of valuesIn('revisions')) {
    expect(await limpet.ask('revision', { id, revision })).toEqual(checkWrapper(wrapper));
  }

  const popup = await limpet.popup(tab);
  expect(await healthIn(popup)).toEqual({
    title: { status: 'ok', value: 'Harbour Storm Lantern' },
    price: { status: 'ok', value: '$48.00' },
  });
  await limpet.leavePopupBy(popup, 'Resume labelling');
  await expect.poll(tab.panel.values).toEqual(['Harbour Storm Lantern', '$48.00', 'In stock']);
  await tab.panel.save();
  expect((await limpet.ask('library', {})).entries[0]).toMatchObject({ revision: 4, wrapper: { name: 'Lantern' } });

  expect((await limpet.ask('runs', {}))[0].wrapper).toEqual(checkWrapper(valuesIn('runs')[0].wrapper));
  await (await limpet.openPage('runs')).push('Download JSON Lines');
  const lines = (await limpet.download('.jsonl')).text.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual(released.downloaded);

  await limpet.ask('undelete', deleted[0]);
  expect(await storedNames(limpet)).toEqual(['All gear | Tidepool Supply', 'Lantern', 'Lantern (2)']);
});

test('a backup written by the released build restores whole', async ({ limpet }) => {
  const library = await limpet.openPage('library');
  await library.find('h2', 'No wrappers yet');
  await limpet.engine.upload(library.raw, 'input[type="file"]', [BACKUP]);
  await library.find('.outcome', 'Restored 3 wrappers.');
  const { wrappers } = JSON.parse(readFileSync(BACKUP, 'utf8'));
  const restored = await limpet.ask('backup', {});
  expect(restored.map(({ revisions }) => revisions.map(({ revision, undo, ...version }) => version))).toEqual(
    wrappers.map(({ revisions }) => revisions.map(upToDate)),
  );
});
