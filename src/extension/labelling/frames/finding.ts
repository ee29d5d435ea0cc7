import { askBackground, matchesUrl } from '../../protocol/index.ts';
import { type Ask, askOver } from './ask.ts';

export interface Frame {
  url: string;
  place: string;
  ask: Ask;
  /** Whether it is the frame that a slot's pattern names. */
  fits(pattern: string): boolean;
}

/** The frames of other origins that Limpet may read. */
export async function findFrames(): Promise<Frame[]> {
  const found = await Promise.allSettled(
    (await askBackground('frames', {})).map(async ({ frameId, url }): Promise<Frame> => {
      const ask = askOver((type, request) => askBackground('relay', { frameId, type, request }));
      return { url, ask, place: await ask('place', {}), fits: (pattern) => matchesUrl([pattern], url) };
    }),
  );
  // A frame may go away while it is being asked.
  return found.flatMap((frame) => (frame.status === 'fulfilled' ? frame.value : []));
}
