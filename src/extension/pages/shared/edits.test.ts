import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { learn } from '../../../learn/learn.ts';
import { parseDocument } from '../../../sources/parse.ts';
import { read } from '../../background/database.ts';
import { listEntries } from '../../background/entries.ts';
import { undo } from '../../background/library.ts';
import { save } from '../../background/save.ts';
import { saveEdit, undoEdit } from './edits.ts';

const runtime = vi.hoisted(() => ({}));
vi.mock('webextension-polyfill', () => ({ default: { runtime } }));
runtime.sendMessage = async ({ type, request }) => ({
  value: await (type === 'save' ? save(request, () => true) : undo(request.id, request.revision)),
});

test('edits and undos that come faster than the store build on each other, and make no second wrapper', async () => {
  const page = await parseDocument('<h1>Brass lamp</h1>');
  const wrapper = learn(page, { name: 'Lamp', labels: [{ slot: 'title', xpath: '//h1' }] });
  const { saved: shown } = await save({ wrapper, note: 'Labelled' }, () => true);
  const alphas = async () => (await read(listEntries)).entries.map((entry) => entry.wrapper.alpha);

  await Promise.all([0.75, 0.8, 0.85, 0.9].map((alpha) => saveEdit(shown, 'Set alpha', (now) => ({ ...now, alpha }))));
  expect(await alphas()).toEqual([0.9]);
  await Promise.all([undoEdit(shown), undoEdit(shown)]);
  expect(await alphas()).toEqual([0.8]);
});
