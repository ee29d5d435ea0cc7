import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { learn, parseDocument } from '../../../index.ts';
import { save } from '../save.ts';
import { runRound, setSchedule } from './scheduler.ts';
import { takeTurn } from './turn.ts';

vi.mock('webextension-polyfill', () => ({
  default: {
    runtime: { getURL: String },
    storage: {},
    alarms: { create: vi.fn(), clear: vi.fn() },
    notifications: { create: vi.fn() },
  },
}));
vi.mock('./turn.ts');

const HOUR = 3_600_000;
const page = await parseDocument('<h1>Brass lamp</h1>', { url: 'https://shop.example/lamp' });
const told = () =>
  browser.notifications.create.mock.calls.map(([target, { message }]) => `${target.split(' ')[0]}: ${message}`);

beforeEach(() => {
  let last = Promise.resolve();
  const request = (_, work) => {
    last = last.then(work);
    return last;
  };
  vi.stubGlobal('navigator', { onLine: true, locks: { request } });
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
  vi.clearAllMocks();
  takeTurn.mockResolvedValue({});
});
afterEach(() => vi.useRealTimers());

async function schedule(name) {
  const wrapper = learn(page, { name, labels: [{ slot: 'title', xpath: '//h1' }] });
  await setSchedule((await save({ wrapper, note: '' }, () => true)).saved.id, { task: 'check', hours: 24 });
  await runRound();
}

async function roundAt(hours, outcome = {}) {
  vi.setSystemTime(hours * HOUR);
  takeTurn.mockResolvedValue(outcome);
  await runRound();
}

test('does nothing unasked, makes up for missed turns once, and waits for the network', async () => {
  await roundAt(0);
  expect([takeTurn.mock.calls, browser.alarms.create.mock.calls]).toEqual([[], []]);
  await schedule('Lamp');
  await roundAt(23);
  navigator.onLine = false;
  await roundAt(99);
  expect(takeTurn).toHaveBeenCalledTimes(1);
  navigator.onLine = true;
  await roundAt(100);
  expect([takeTurn.mock.calls.length, browser.alarms.create.mock.lastCall[1].when / HOUR, told()]).toEqual([
    2,
    120,
    [],
  ]);
});

test('tells of a break once, and of several in one notification', async () => {
  await schedule('Lamp');
  await roundAt(24, { trouble: '3 detail pages failed.' });
  await roundAt(48, { trouble: '14 detail pages failed.' });
  await roundAt(72);
  await schedule('Mug');
  await roundAt(96, { trouble: 'It broke.' });
  expect(told()).toEqual([
    'repair: 3 detail pages failed.',
    expect.stringMatching(/^library: \w+: It broke.\n\w+: It broke.$/),
  ]);
});
