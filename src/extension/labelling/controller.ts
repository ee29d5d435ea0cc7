import type { PageHandlers } from '../protocol/index.ts';
import type { Desk } from './frames/desk.ts';
import type { Described, Panels } from './panels.tsx';

/** Answers the popup and the background for a tab. */
export function createController(desk: Desk, describe: () => Described): PageHandlers & Pick<Panels, 'close'> {
  // A page that is only checked never loads the panel.
  let panels: Panels | undefined;
  async function loadPanels(): Promise<Panels> {
    const { createPanels } = await import('./picking.ts');
    panels ??= createPanels(desk, describe);
    return panels;
  }
  return {
    describe,
    check: ({ wrapper }) => desk.check(wrapper, true),
    highlight: ({ paths, frame }) => desk.highlight(paths, frame),
    accept: async ({ wrapper, choices }) =>
      (await import('./frames/deciding.ts')).decide(desk, 'accept', wrapper, choices),
    reject: async ({ wrapper, choices }) =>
      (await import('./frames/deciding.ts')).decide(desk, 'reject', wrapper, choices),
    survey: async ({ wrapper }) => (await import('./collecting.ts')).survey(desk, wrapper),
    move: async ({ wrapper, move }) => (await import('./collecting.ts')).makeMove(desk, wrapper, move),
    openPanel: async ({ saved }) => (await loadPanels()).open(saved),
    pickByHand: async ({ saved, slot }) => (await loadPanels()).pickByHand(saved, slot),
    refresh: () => panels?.refresh(),
    close: async () => panels?.close(),
  };
}
