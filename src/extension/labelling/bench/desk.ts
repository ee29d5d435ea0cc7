import { type Choice, type Extraction, InputError, type Wrapper } from '../../../model/index.ts';
import { askBackground, matchesUrl } from '../../protocol/index.ts';
import type { Layer } from '../screen/layer.ts';
import type { Stage } from '../stage.ts';
import { createBench } from './bench.ts';
import type { Bench } from './messages.ts';
import { frameOfSlot, join, merge, split, TOP, unreachable } from './parts.ts';

export interface Frame {
  url: string;
  place: string;
  bench: Bench;
}

async function findFrames(): Promise<Frame[]> {
  const found = await Promise.allSettled(
    (await askBackground('frames', {})).map(async ({ frameId, url }): Promise<Frame> => {
      const bench = ((type, request) => askBackground('relay', { frameId, type, request })) as Bench;
      return { url, bench, place: await bench('place', {}) };
    }),
  );
  // A frame may go away while it is being asked.
  return found.flatMap((frame) => (frame.status === 'fulfilled' ? frame.value : []));
}

/** A whole tab: the top document's bench, and one in each frame of another origin. */
export class Desk {
  readonly stage: Stage;
  readonly layer: Layer;
  readonly top: Bench;
  #frames?: Promise<Frame[]>;
  #highlighted?: Bench;

  constructor(stage: Stage, layer: Layer) {
    this.stage = stage;
    this.layer = layer;
    const handlers = createBench(stage, layer);
    this.top = (async (type, request) => handlers[type](request as never)) as Bench;
  }

  frames(): Promise<Frame[]> {
    this.#frames ??= findFrames().catch(() => []);
    return this.#frames;
  }

  /** Frames come and go, and the user may have allowed another site. */
  forgetFrames(): void {
    this.#frames = undefined;
  }

  async benchFor(frame: string): Promise<Bench | undefined> {
    return frame === TOP ? this.top : (await this.frames()).find(({ url }) => matchesUrl([frame], url))?.bench;
  }

  async needBench(frame: string): Promise<Bench> {
    const bench = await this.benchFor(frame);
    if (!bench) throw new InputError(`This page has no frame at ${frame} that Limpet may read.`);
    return bench;
  }

  async check(wrapper: Wrapper, hold: boolean): Promise<Extraction> {
    this.forgetFrames();
    const extractions: Extraction[] = [];
    for (const [frame, part] of split(wrapper)) {
      const bench = await this.benchFor(frame);
      extractions.push(bench ? await bench('check', { wrapper: part, hold }) : unreachable(part, frame));
    }
    return merge(extractions) as Extraction;
  }

  async highlight(paths: string[], frame = TOP): Promise<void> {
    const bench = await this.benchFor(frame);
    if (bench !== this.#highlighted) await this.#highlighted?.('highlight', { paths: [] }).catch(() => {});
    this.#highlighted = bench;
    await bench?.('highlight', { paths });
  }

  /** With no choices, accepts all that is clear. */
  async decide(verdict: 'accept' | 'reject', wrapper: Wrapper, all?: Choice[]): Promise<Wrapper> {
    const parts = split(wrapper);
    for (const [frame, part] of parts) {
      const choices = all?.filter(({ slot }) => frameOfSlot(wrapper, slot) === frame);
      const bench = choices?.length ? await this.needBench(frame) : !choices && (await this.benchFor(frame));
      if (bench) parts.set(frame, await bench(verdict, { wrapper: part, choices: choices as Choice[] }));
    }
    return join(parts, wrapper) as Wrapper;
  }
}
