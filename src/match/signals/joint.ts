import type { Example } from '../../wrapper/index.ts';
import type { Comparison, Neighbour } from '../query.ts';
import type { Signal } from '../score.ts';
import { likeDistance } from './path.ts';

/** Slots up to about this many texts apart were close. */
const CLOSE = 20;

/** The other slots that were labelled on the same page as the example, each with its example from there. */
function fellows({ neighbours, example }: Comparison): [Neighbour, Example][] {
  return neighbours.flatMap((neighbour): [Neighbour, Example][] => {
    const theirs = neighbour.comparison.query.slot.examples.find(({ page }) => page === example.page);
    return theirs ? [[neighbour, theirs]] : [];
  });
}

export const jointSignals = {
  nearOtherSlots: {
    family: 'joint',
    prior: [0.5, 0],
    measure(it) {
      let [sum, total] = [0, 0.25];
      for (const [{ comparison, confidence }, theirs] of fellows(it)) {
        const before = it.was.place - theirs.signature.place;
        const weight = confidence / (1 + Math.abs(before) / CLOSE);
        sum += weight * likeDistance(before, it.now.place - comparison.now.place);
        total += weight;
      }
      return sum / total;
    },
    reason: 'keeps its place among the other slots',
  },
} satisfies Record<string, Signal>;
