import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { attentionCount } from '../protocol/health.ts';
import { Watch } from './watch.ts';

const runtime = vi.hoisted(() => ({}));
vi.mock('webextension-polyfill', () => ({ default: { runtime } }));

const LAMP = { id: 'lamp', revision: 1, wrapper: { slots: [{ name: 'price' }] } };
const wait = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A watched page at `/items/1`. Only pages under `/items` have a wrapper. */
function watched(status = 'ok') {
  const page = { status, isBusy: false, watching: true, badges: [], checks: 0, change: undefined };
  const events = new EventTarget();
  vi.stubGlobal('window', Object.assign(events, { setTimeout, clearTimeout }));
  vi.stubGlobal('location', { href: '/items/1' });
  vi.stubGlobal('document', {
    readyState: 'complete',
    querySelectorAll: () => [{ checkVisibility: () => page.isBusy }],
  });
  runtime.sendMessage = async ({ type, request }) => {
    if (type === 'reportHealth') page.badges.push(request.reports[0] && attentionCount(request.reports[0].health));
    return { value: { wrappers: location.href.startsWith('/items') ? [LAMP] : [], watching: page.watching } };
  };
  const onChange = (listener) => Object.assign(page, { change: () => listener(true) });
  async function check() {
    page.checks++;
    return { page: 'expected', records: [{ price: { status: page.status } }] };
  }
  new Watch({ scene: { stage: { onChange } }, check }, [LAMP], new AbortController().signal);
  const comeBack = () => events.dispatchEvent(Object.assign(new Event('pageshow'), { persisted: true }));
  return Object.assign(page, { comeBack });
}

test('content that is on its way is not called broken, and a page at rest has no timer', async () => {
  const page = Object.assign(watched('missing'), { isBusy: true });
  await wait(15_000);
  Object.assign(page, { status: 'ok', isBusy: false }).change();
  await wait(500);
  expect([page.badges, vi.getTimerCount()]).toEqual([[0], 0]);
});

test('a failure is reported once it has lasted, and leaves no timer', async () => {
  const page = watched('missing');
  await wait(3000);
  expect(page.badges).toEqual([]);
  await wait(500);
  expect([page.badges, vi.getTimerCount()]).toEqual([[1], 0]);
});

test('in-page navigation is checked with the wrappers of the new address', async () => {
  const page = watched();
  const last = [];
  for (const [href, status] of [
    ['/items/3', 'missing'],
    ['/about', 'missing'],
    ['/items/1', 'ok'],
  ]) {
    location.href = href;
    Object.assign(page, { status }).change();
    await wait(4000);
    last.push(page.badges.at(-1));
  }
  expect(last).toEqual([1, undefined, 0]);
});

test('a page that never rests is checked ever more rarely', async () => {
  const page = watched();
  for (let second = 0; second < 600; second++) {
    page.change();
    await wait(1000);
  }
  expect(page.checks).toBeGreaterThan(9);
  expect(page.checks).toBeLessThan(20);
});

test('a page that Back restores reports again, unless its site is no longer watched', async () => {
  const page = watched();
  await wait(500);
  page.badges.length = 0;
  page.comeBack();
  await wait(500);
  expect(page.badges.at(-1)).toBe(0);
  Object.assign(page, { watching: false }).comeBack();
  await wait(500);
  expect(page.badges.at(-1)).toBeUndefined();
});
