import browser from 'webextension-polyfill';
import { createController, createInspector, FrameRouter, INSPECTOR_MESSAGES, type Scene } from '../labelling/index.ts';
import type { Labelling } from '../labelling/scene.ts';
import { serve } from '../protocol/channel.ts';
import { askBackground, servePage } from '../protocol/index.ts';
import { LiveStage } from './live.ts';
import { shared } from './shared.ts';
import { Watch } from './watch.ts';

async function loadLabelling(): Promise<Labelling> {
  if (!shared.limpet?.labelling) await askBackground('injectLabelling', {});
  return shared.limpet?.labelling as Labelling;
}

/** Returns the function that starts, restarts or stops watching, as the user's settings now say. */
function createWatcher(router: FrameRouter): () => Promise<void> {
  let watching: AbortController | undefined;
  return async () => {
    const { wrappers, watching: isOn } = await askBackground('wrappers', {});
    const wasOn = watching !== undefined;
    watching?.abort();
    watching = isOn ? new AbortController() : undefined;
    if (watching) new Watch(router, wrappers, watching.signal);
    else if (wasOn) await askBackground('reportHealth', { reports: [] });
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

// The script may be injected twice. One that an update has orphaned does not count, and has left its layer behind.
if (!shared.limpet?.isRunning()) {
  shared.limpet = { isRunning: () => Boolean(browser.runtime?.id) };
  document.querySelector('[data-limpet-layer]')?.remove();
  const scene: Scene = { stage: new LiveStage(() => scene.layer), labelling: loadLabelling };
  if (window.parent === window) serveTab(scene);
  else serve('page', INSPECTOR_MESSAGES, createInspector(scene));
}
