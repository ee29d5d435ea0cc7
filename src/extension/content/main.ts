import browser from 'webextension-polyfill';
import { createController, createInspector, Desk, INSPECTOR_MESSAGES, Layer, type Scene } from '../labelling/index.ts';
import { serve } from '../protocol/channel.ts';
import { askBackground, servePage } from '../protocol/index.ts';
import { LiveStage } from './live.ts';
import { createWatcher } from './watch.ts';

/** What the parts of this script share in a frame, out of the page's sight. See scripts/content-scripts.ts. */
declare const limpet: { modules: Record<string, unknown>; require(file: string): unknown };

Object.assign(limpet, {
  isRunning: () => Boolean(browser.runtime?.id),
  async import(file: string) {
    if (!limpet.modules[file]) await askBackground('loadPart', { file: file.slice('./'.length) });
    return limpet.require(file);
  },
});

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

const layer = new Layer();
const scene: Scene = { layer, stage: new LiveStage(layer) };
if (window.parent === window) serveTab(scene);
else serve('page', INSPECTOR_MESSAGES, createInspector(scene));
