import type { PageHandlers } from '../protocol/index.ts';
import type { FrameRouter } from './frames/router.ts';
import type { Described, Panels } from './panels.tsx';

/** Answers the popup and the background for a tab. */
export function createController(router: FrameRouter, describe: () => Described): PageHandlers & Pick<Panels, 'close'> {
  // A page that is only checked never loads the panel.
  let panels: Panels | undefined;
  async function loadPanels(): Promise<Panels> {
    const { createPanels } = await import('./picking.ts');
    panels ??= createPanels(router, describe);
    return panels;
  }
  return {
    describe,
    check: ({ wrapper }) => router.check(wrapper, true),
    highlight: ({ paths, frame }) => router.highlight(paths, frame),
    accept: async ({ wrapper, choices }) =>
      (await import('./frames/deciding.ts')).decide(router, 'accept', wrapper, choices),
    reject: async ({ wrapper, choices }) =>
      (await import('./frames/deciding.ts')).decide(router, 'reject', wrapper, choices),
    survey: async ({ wrapper }) => (await import('./collecting.ts')).survey(router, wrapper),
    move: async ({ wrapper, move }) => (await import('./collecting.ts')).makeMove(router, wrapper, move),
    openPanel: async ({ saved }) => (await loadPanels()).open(saved),
    pickByHand: async ({ saved, slot }) => (await loadPanels()).pickByHand(saved, slot),
    refresh: () => panels?.refresh(),
    close: async () => panels?.close(),
  };
}
