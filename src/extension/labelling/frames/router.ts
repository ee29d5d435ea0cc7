import { InputError } from '../../../common/errors.ts';
import type { Extraction, Wrapper } from '../../../wrapper/index.ts';
import type { Scene } from '../scene.ts';
import { type Ask, askOver } from './ask.ts';
import { type Frame, findFrames } from './finding.ts';
import { createInspector } from './inspector.ts';
import { merge, split, TOP, unreachable } from './parts.ts';

/** Passes each request to the document that it is for: the top one, or a frame of another origin. */
export class FrameRouter {
  readonly scene: Scene;
  readonly top: Ask;
  #frames?: Promise<Frame[]>;
  #highlighted?: Ask;

  constructor(scene: Scene) {
    const inspector = createInspector(scene);
    this.scene = scene;
    this.top = askOver((type, request) => inspector[type as keyof typeof inspector](request as never, {}));
  }

  frames(): Promise<Frame[]> {
    this.#frames ??= findFrames().catch(() => []);
    return this.#frames;
  }

  /** Frames come and go, and the user may have allowed another site. */
  forgetFrames(): void {
    this.#frames = undefined;
  }

  async reach(frame: string): Promise<Ask | undefined> {
    return frame === TOP ? this.top : (await this.frames()).find(({ fits }) => fits(frame))?.ask;
  }

  async mustReach(frame: string): Promise<Ask> {
    const ask = await this.reach(frame);
    if (!ask) throw new InputError(`This page has no frame at ${frame} that Limpet may read.`);
    return ask;
  }

  async check(wrapper: Wrapper, hold: boolean): Promise<Extraction> {
    this.forgetFrames();
    const extractions: Extraction[] = [];
    for (const [frame, part] of split(wrapper)) {
      const ask = await this.reach(frame);
      extractions.push(ask ? await ask('check', { wrapper: part, hold }) : unreachable(part, frame));
    }
    return merge(extractions) as Extraction;
  }

  async highlight(paths: string[], frame = TOP): Promise<void> {
    const ask = await this.reach(frame);
    if (ask !== this.#highlighted) await this.#highlighted?.('highlight', { paths: [] }).catch(() => {});
    this.#highlighted = ask;
    await ask?.('highlight', { paths });
  }
}
