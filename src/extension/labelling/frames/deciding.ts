import type { Choice, Wrapper } from '../../../wrapper/index.ts';
import { join } from './join.ts';
import { frameOfSlot, split } from './parts.ts';
import type { FrameRouter } from './router.ts';

/** Has each frame accept or reject its own choices. With no choices, accepts all that is clear. */
export async function decide(
  router: FrameRouter,
  verdict: 'accept' | 'reject',
  wrapper: Wrapper,
  all?: Choice[],
): Promise<Wrapper> {
  const parts = split(wrapper);
  for (const [frame, part] of parts) {
    const choices = all?.filter(({ child, slot }) => frameOfSlot(wrapper, child ?? slot) === frame);
    const ask = choices?.length ? await router.mustReach(frame) : !choices && (await router.reach(frame));
    if (ask) parts.set(frame, await ask(verdict, { wrapper: part, choices: choices as Choice[] }));
  }
  return join(parts, wrapper) as Wrapper;
}
