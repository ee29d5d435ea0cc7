import browser from 'webextension-polyfill';
import { createController, createInspector, FrameRouter, INSPECTOR_MESSAGES, type Scene } from '../labelling/index.ts';
import { serve } from '../protocol/channel.ts';
import { askBackground, servePage } from '../protocol/index.ts';
import { LiveStage } from './live.ts';

/** What the parts of this script share in a frame, out of the page's sight. See scripts/content-scripts.ts. */
declare const limpet: { modules: Record<string, unknown>; require(file: string): unknown };

Object.assign(limpet, {
  isRunning: () => Boolean(browser.runtime?.id),
  /** `needs` are all the files that must be there before `file` can run. */
  async import(file: string, needs: string[]) {
    const files = needs.filter((needed) => !limpet.modules[`./${needed}`]);
    if (files.length) await askBackground('loadParts', { files });
    return limpet.require(file);
  },
});

/** Returns the function that starts, restarts or stops watching, as the user's settings now say. */
function createWatcher(router: FrameRouter): () => Promise<void> {
  let watching: AbortController | undefined;
  return async () => {
    const { wrappers, watching: isOn } = await askBackground('wrappers', {});
    const wasOn = watching !== undefined;
    watching?.abort();
    watching = isOn ? new AbortController() : undefined;
    const signal = watching?.signal;
    if (signal) {
      const { Watch } = await import('./watch.ts');
      if (!signal.aborted) new Watch(router, wrappers, signal);
    } else if (wasOn) await askBackground('reportHealth', { reports: [] });
  };
}

function serveTab(scene: Scene): void {
  const router = new FrameRouter(scene);
  const watch = createWatcher(router);
  const controller = createController(router, () => ({
    title: document.title || location.host,
    url: location.href,
    contentType: document.contentType,
  }));
  servePage({
    ...controller,
    async refresh(request, sender) {
      await controller.refresh(request, sender);
      await watch();
    },
  });
  void watch();
}

// An update leaves the last script's layer behind.
document.querySelector('[data-limpet-layer]')?.remove();
const scene: Scene = { stage: new LiveStage(() => scene.layer) };
if (window.parent === window) serveTab(scene);
else serve('page', INSPECTOR_MESSAGES, createInspector(scene));
