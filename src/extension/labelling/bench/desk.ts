import { type Choice, type Extraction, InputError, type Wrapper } from '../../../model/index.ts';
import type { ReplyOf, RequestOf } from '../../protocol/channel.ts';
import { askBackground, matchesUrl } from '../../protocol/index.ts';
import type { Scene } from '../scene.ts';
import { createInspector, INSPECTOR_MESSAGES } from './inspector.ts';
import type { WORKBENCH_MESSAGES } from './messages.ts';
import { frameOfSlot, join, merge, split, TOP, unreachable } from './parts.ts';

type Messages = typeof INSPECTOR_MESSAGES & typeof WORKBENCH_MESSAGES;

/** One document's inspector and workbench, whether it is this one or in another frame. */
export type Bench = <Type extends keyof Messages>(
  type: Type,
  request: RequestOf<Messages[Type]>,
) => Promise<ReplyOf<Messages[Type]>>;

function benchOver(send: (type: string, request: unknown) => unknown): Bench {
  return (async (type, request) =>
    type in INSPECTOR_MESSAGES ? send(type, request) : send('label', { type, request })) as Bench;
}

export interface Frame {
  url: string;
  place: string;
  bench: Bench;
}

async function findFrames(): Promise<Frame[]> {
  const found = await Promise.allSettled(
    (await askBackground('frames', {})).map(async ({ frameId, url }): Promise<Frame> => {
      const bench = benchOver((type, request) => askBackground('relay', { frameId, type, request }));
      return { url, bench, place: await bench('place', {}) };
    }),
  );
  // A frame may go away while it is being asked.
  return found.flatMap((frame) => (frame.status === 'fulfilled' ? frame.value : []));
}

/** A whole tab: the top document's bench, and one in each frame of another origin. */
export class Desk {
  readonly scene: Scene;
  readonly top: Bench;
  #frames?: Promise<Frame[]>;
  #highlighted?: Bench;

  constructor(scene: Scene) {
    const inspector = createInspector(scene);
    this.scene = scene;
    this.top = benchOver((type, request) => inspector[type as keyof typeof inspector](request as never, {}));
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
