import browser from 'webextension-polyfill';
import { BENCH_MESSAGES, createBench, createController, Desk, Layer } from '../labelling/index.ts';
import { serve } from '../protocol/channel.ts';
import { servePage } from '../protocol/index.ts';
import { LiveStage } from './live.ts';
import { createWatcher } from './watch.ts';

function start(): void {
  const layer = new Layer();
  const stage = new LiveStage(layer);
  if (window.parent !== window) {
    serve('page', BENCH_MESSAGES, createBench(stage, layer));
    return;
  }

  const desk = new Desk(stage, layer);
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

// The script may be injected twice. One that an update has orphaned does not count.
const world = globalThis as { limpetIsRunning?: () => boolean };
if (!world.limpetIsRunning?.()) {
  world.limpetIsRunning = () => Boolean(browser.runtime?.id);
  start();
}
