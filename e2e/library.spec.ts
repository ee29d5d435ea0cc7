import { writeFileSync } from 'node:fs';
import { writeWrapper } from '../src/index.ts';
import { expect, test } from './fixtures.ts';
import { PRODUCT_PAGE, store, storedNames, storedWrappers, wrapperFor } from './wrappers.ts';

const NAME = '.detail input[type="text"]';

function upload(limpet, library, name, content) {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  return limpet.engine.upload(library.raw, 'input[type="file"]', [path]);
}

async function type(library, css, text, notice) {
  await library.fill(css, text);
  await library.press('Enter');
  await library.find('.outcome', notice);
}

test('search, rename, edit, duplicate, revert, and delete with a double click', async ({ limpet, shop }) => {
  const lantern = await wrapperFor(shop.url + PRODUCT_PAGE);
  await store(limpet, lantern);
  await store(limpet, { ...lantern, name: 'Ferry timetable' });
  const library = await limpet.openPage('library');
  await library.fill('[type="search"]', 'lanturn');
  await expect.poll(() => library.texts('.wrappers strong')).toEqual(['Lantern']);
  await library.click('.wrappers button');
  await library.fill('[type="search"]', '');

  await type(library, NAME, '<b>Lamp</b>', 'Renamed to <b>Lamp</b>');
  await type(library, NAME, '', 'A name cannot be blank.');
  await type(library, '.detail textarea', 'example.com', 'is not a URL pattern');
  await type(library, '.detail textarea', 'https://example.com/lamps/*', 'Changed its pages');
  await library.raw.keyboard.type('https://example.com/pans/*');
  await library.click('.detail h2');
  await library.click('.slot .head', 'price');
  await library.push('Add a rule');
  await type(library, 'form input', '€', 'Changed the rules of price');
  const [edited] = await storedWrappers(limpet);
  expect(edited).toMatchObject({
    name: '<b>Lamp</b>',
    patterns: ['https://example.com/lamps/*', 'https://example.com/pans/*'],
  });
  expect(edited.slots[1].rules).toContainEqual({ kind: 'prefix', text: '€', pinned: true });

  await library.push('Duplicate');
  await library.find('.outcome', 'Duplicated');
  await library.push('History');
  await library.push('Revert to version 1');
  await library.find('.detail h2', 'Lantern');
  expect((await storedWrappers(limpet))[0]).toEqual(lantern);
  expect(await library.texts('.history li')).toHaveLength(6);

  await library.doubleClick('.detail button', 'Delete');
  await library.push('Undo');
  await library.find('.outcome', '“Lantern” is back');
  expect(await storedNames(limpet)).toEqual(['<b>Lamp</b> (2)', 'Ferry timetable', 'Lantern']);

  for (const deleted of [1, 2]) {
    await library.click('.wrappers button');
    await library.push('Delete');
    await library.find('summary', `Recently deleted (${deleted})`);
  }
  await library.push('Recently deleted');
  await library.push('Bring back <b>Lamp');
  await library.push('Erase Ferry');
  await library.push('Erase for good');
  await library.gone('.deleted');
  expect(await storedNames(limpet)).toEqual(['<b>Lamp</b> (2)', 'Lantern']);
});

test('a downloaded wrapper imports again, and never overwrites unasked @firefox', async ({ limpet, shop }) => {
  const lantern = await wrapperFor(shop.url + PRODUCT_PAGE);
  await store(limpet, lantern);
  const library = await limpet.openPage('library');
  await library.push('Export');
  await library.push('Page text in this wrapper');
  expect(await library.texts('.carried .chip')).toEqual(expect.arrayContaining([lantern.url, '$48.00', 'Weight']));
  await library.push('Download wrapper');
  const { text } = await limpet.download('lantern.limpet.json');

  await upload(limpet, library, 'same.json', text);
  await library.find('.outcome', 'already in the library');
  await library.push('Delete');
  await library.find('h2', 'No wrappers yet');
  await upload(limpet, library, 'notepad.json', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  await library.find('.outcome', 'Imported “Lantern”');
  expect(await storedWrappers(limpet)).toEqual([lantern]);

  const changed = { ...lantern, alpha: 0.2 };
  await upload(limpet, library, 'changed.json', writeWrapper(changed));
  await library.find('.notice', 'a different wrapper named “Lantern”');
  expect(await storedWrappers(limpet)).toEqual([lantern]);
  await library.push('Keep both');
  await expect.poll(() => storedWrappers(limpet)).toEqual([{ ...changed, name: 'Lantern (2)' }, lantern]);
  await upload(limpet, library, 'again.json', writeWrapper(changed));
  await library.push('Replace');
  await expect.poll(async () => (await storedWrappers(limpet))[0]).toEqual(changed);
});

test('a damaged, foreign or newer file is refused with its cause, and changes nothing', async ({ limpet, shop }) => {
  const lantern = await wrapperFor(shop.url + PRODUCT_PAGE);
  await store(limpet, lantern);
  const library = await limpet.openPage('library');
  const revision = (wrapper) => ({ revisions: [{ at: 1, note: '', wrapper }] });
  const backup = {
    format: 'limpet-backup',
    version: 1,
    wrappers: [revision({ ...lantern, name: 'Good' }), revision({})],
  };
  const files = {
    'not valid JSON': writeWrapper(lantern).slice(0, 300),
    'not a Limpet wrapper': '{"_id":"shop","selectors":[]}',
    'Update Limpet': JSON.stringify({ ...lantern, version: 99 }),
    'This wrapper is damaged.': JSON.stringify({ ...lantern, slots: [{ ...lantern.slots[0], locators: 3 }] }),
    'A wrapper in it cannot be read': JSON.stringify(backup),
  };
  for (const [cause, content] of Object.entries(files)) {
    await upload(limpet, library, 'bad.json', content);
    const { text } = await library.find('[role="alert"]', cause);
    expect(text).toContain('bad.json was not imported');
    expect(text).not.toMatch(/locators|Invalid type/);
  }
  expect(await storedWrappers(limpet)).toEqual([lantern]);
});

test('a backup restores every wrapper with its history @firefox', async ({ limpet, shop }) => {
  const lantern = await wrapperFor(shop.url + PRODUCT_PAGE);
  const base = await store(limpet, lantern);
  await limpet.ask('save', { wrapper: { ...lantern, alpha: 0.4 }, base, note: 'Set alpha' });
  await store(limpet, { ...lantern, name: 'Kettle' });
  const everything = async () => (await limpet.ask('library', {})).entries.map(({ id, ...entry }) => entry);
  const before = await everything();
  await (await limpet.openPage('library')).push('Back up all');
  const { text } = await limpet.download('.json');

  await limpet.reset();
  const library = await limpet.openPage('library');
  await library.find('h2', 'No wrappers yet');
  await upload(limpet, library, 'backup.json', text);
  await library.find('.outcome', 'Restored 2 wrappers.');
  expect(await everything()).toEqual(before);
  await upload(limpet, library, 'twice.json', text);
  await library.find('.outcome', 'Restored 0 wrappers; 2 already here');
});

test('a wrapper file dropped on the library is imported', async ({ limpet, shop }) => {
  const path = test.info().outputPath('dropped.json');
  writeFileSync(path, writeWrapper(await wrapperFor(shop.url + PRODUCT_PAGE)));
  const library = await limpet.openPage('library');
  const { x, y } = await library.find('h2', 'No wrappers yet');
  const session = await limpet.engine.context.newCDPSession(library.raw);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x,
      y,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  }
  await library.find('.outcome', 'Imported “Lantern”');
});
