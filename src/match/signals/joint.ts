import type { Signal } from '../score.ts';
import { likeDistance } from './path.ts';

/** Slots up to about this many texts apart were close. */
const CLOSE = 20;

export const jointSignals = {
  nearOtherSlots: {
    family: 'joint',
    prior: [0.5, 0],
    measure(it) {
      let [sum, total] = [0, 0.25];
      for (const { comparison, confidence } of it.neighbours) {
        const theirs = comparison.query.slot.examples.find(({ page }) => page === it.example.page);
        if (!theirs) continue;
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
