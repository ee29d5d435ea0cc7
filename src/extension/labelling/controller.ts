import type { PageHandlers } from '../protocol/index.ts';
import { makeMove, survey } from './collecting.ts';
import { decide } from './frames/deciding.ts';
import type { FrameRouter } from './frames/router.ts';
import type { Described, Panels } from './panels.tsx';

/** Answers the popup and the background for a tab. */
export function createController(router: FrameRouter, describe: () => Described): PageHandlers & Pick<Panels, 'close'> {
  // A page that is only checked never loads the panel.
  let panels: Panels | undefined;
  async function loadPanels(): Promise<Panels> {
    const { createPanels } = await router.scene.labelling();
    panels ??= createPanels(router, describe);
    return panels;
  }
  return {
    describe,
    check: ({ wrapper }) => router.check(wrapper, true),
    highlight: ({ paths, frame }) => router.highlight(paths, frame),
    accept: ({ wrapper, choices }) => decide(router, 'accept', wrapper, choices),
    reject: ({ wrapper, choices }) => decide(router, 'reject', wrapper, choices),
    survey: ({ wrapper }) => survey(router, wrapper),
    move: ({ wrapper, move }) => makeMove(router, wrapper, move),
    openPanel: async ({ saved }) => (await loadPanels()).open(saved),
    pickByHand: async ({ saved, ...subject }) => (await loadPanels()).pickByHand(saved, subject),
    refresh: () => panels?.refresh(),
    close: async () => panels?.close(),
  };
}
