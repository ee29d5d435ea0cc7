import type { Extraction } from '../../wrapper/index.ts';
import type { Ask } from './frames/ask.ts';
import type { Preview } from './frames/messages.ts';
import { merge, unreachable } from './frames/parts.ts';
import type { FrameRouter } from './frames/router.ts';
import type { Work } from './work.ts';

export interface Previews {
  /** By frame. */
  previews: Map<string, Preview>;
  extraction?: Extraction;
}

/** Has each frame extract with its draft, and outline what it finds. */
export class Previewer {
  readonly #router: FrameRouter;
  #outlined = new Set<Ask>();

  constructor(router: FrameRouter) {
    this.#router = router;
  }

  async show({ drafts }: Work, selected?: string, child?: string): Promise<Previews> {
    const previews = new Map<string, Preview>();
    const extractions: Extraction[] = [];
    const outlined = new Set<Ask>();
    for (const [frame, draft] of drafts) {
      if (!draft.wrapper) continue;
      const ask = await this.#router.reach(frame);
      const preview = await ask?.('preview', { draft, selected, child });
      if (ask) outlined.add(ask);
      if (preview) previews.set(frame, preview);
      extractions.push(preview?.extraction ?? unreachable(draft.wrapper, frame));
    }
    await this.clear(outlined);
    return { previews, extraction: merge(extractions) };
  }

  async clear(kept = new Set<Ask>()): Promise<void> {
    const stale = [...this.#outlined].filter((ask) => !kept.has(ask));
    this.#outlined = kept;
    await Promise.allSettled(stale.map((ask) => ask('preview', {})));
  }
}
