import browser from 'webextension-polyfill';
import * as engine from '../../engine/index.ts';
import { createController, createInspector, Desk, INSPECTOR_MESSAGES, Layer, type Scene } from '../labelling/index.ts';
import { serve } from '../protocol/channel.ts';
import { askBackground, servePage } from '../protocol/index.ts';
import { LiveStage } from './live.ts';
import { createWatcher } from './watch.ts';

/** What Limpet's scripts in one frame share. The page's own scripts cannot see it. */
interface Shared {
  engine: typeof engine;
  isRunning(): boolean;
  [extra: string]: unknown;
}

function serveTab(scene: Scene): void {
  const desk = new Desk(scene);
  const watch = createWatcher(desk);
  const controller = createController(desk, () => ({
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

function start(shared: Shared): void {
  const layer = new Layer();
  const scene: Scene = {
    layer,
    stage: new LiveStage(layer),
    async load(name) {
      if (!shared[name]) await askBackground('loadExtra', { name });
      return shared[name] as never;
    },
  };
  if (window.parent === window) serveTab(scene);
  else serve('page', INSPECTOR_MESSAGES, createInspector(scene));
}

// The script may be injected twice. One that an update has orphaned does not count.
const world = globalThis as { limpet?: Shared };
if (!world.limpet?.isRunning()) {
  world.limpet = { engine, isRunning: () => Boolean(browser.runtime?.id) };
  start(world.limpet);
}
