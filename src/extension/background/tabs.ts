import browser from 'webextension-polyfill';
import { askPage } from '../protocol/index.ts';
import { SCRIPTS } from '../protocol/scripts.ts';

/** Firefox reads a script's path from the asking page unless it starts with a slash. */
async function run(script: string, tabId: number, frameIds = [0]): Promise<void> {
  await browser.scripting.executeScript({
    target: { tabId, frameIds },
    files: [`/${script}.js`],
    injectImmediately: true,
  });
}

export async function inject(tabId: number): Promise<void> {
  const isRunning = await askPage(tabId, 'describe', {}).then(Boolean, () => false);
  if (!isRunning) await run(SCRIPTS.check, tabId);
}

export const injectLabelling = (tabId: number, frameId: number): Promise<void> => run(SCRIPTS.label, tabId, [frameId]);

/** The script runs only in cross-origin frames, since the one above reads a same-origin frame itself. */
export async function injectFrames(tabId: number): Promise<{ frameId: number; url: string }[]> {
  const results = await browser.scripting.executeScript({
    target: { tabId, allFrames: true },
    func: () => (window.frameElement ? null : location.href),
    injectImmediately: true,
  });
  const frames = results.flatMap(({ frameId, result }) =>
    frameId && typeof result === 'string' ? [{ frameId, url: result }] : [],
  );
  const frameIds = frames.map(({ frameId }) => frameId);
  if (frames.length) await run(SCRIPTS.check, tabId, frameIds);
  return frames;
}

export async function openPanel(tabId: number): Promise<void> {
  await inject(tabId);
  await askPage(tabId, 'openPanel', {});
}

/** Tells the tabs in which Limpet runs that wrappers or permissions have changed. No answer is awaited. */
export async function refreshTabs(): Promise<void> {
  const tabs = await browser.tabs.query({ discarded: false });
  void Promise.allSettled(tabs.map(({ id }) => id !== undefined && askPage(id, 'refresh', {})));
}
