import type { Page } from '../../../page/page.ts';
import type { Scene } from '../scene.ts';
import { Highlights } from '../screen/highlights.ts';
import { layerOf } from '../screen/layer.ts';
import { isElement, parentOf } from '../screen/tree.ts';
import { afterChanges } from '../stage.ts';
import { nodeAt, seenAt } from './paths.ts';

/** The popup closes without a word, so its highlight goes by itself. */
const HIGHLIGHT_LASTS = 20_000;

/** Outlines the nodes at some paths and scrolls to the first. With no page, it clears the outlines. */
export type Propose = (page: Page | undefined, paths: string[]) => Promise<void>;

export function createProposer(scene: Scene): Propose {
  const { stage } = scene;
  const proposed = new Highlights(layerOf(scene));
  let showing: AbortController | undefined;

  function outline(page: Page, paths: string[]): Node[] {
    const nodes = paths.flatMap((path) => nodeAt(page, path) ?? []);
    const shapes = nodes.flatMap((node) => stage.shownAs(page, { node }) ?? []);
    proposed.show(shapes.map((shape) => ({ kind: 'candidate', shapes: [shape] })));
    return shapes;
  }

  return async (page, paths) => {
    showing?.abort();
    if (!page) return proposed.show([]);
    showing = new AbortController();
    const signal = AbortSignal.any([showing.signal, AbortSignal.timeout(HIGHLIGHT_LASTS)]);
    signal.addEventListener('abort', () => proposed.show([]));

    let shapes = outline(page, paths);
    // A page that renders again replaces the nodes, and the outlines move to their doubles.
    async function follow(): Promise<void> {
      if (shapes.every(({ isConnected }) => isConnected)) return proposed.redraw();
      const now = await stage.read();
      const alike = paths.filter((path) => seenAt(now, path) === seenAt(page as Page, path));
      if (!signal.aborted) shapes = outline(now, alike);
    }
    afterChanges(stage, 50, follow, signal);
    await follow();
    const [first] = shapes;
    const element = first && (isElement(first) ? first : parentOf(first));
    element?.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  };
}
