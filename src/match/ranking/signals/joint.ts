import { contains } from '../../../page/page.ts';
import type { Example } from '../../../wrapper/index.ts';
import type { Comparison, Neighbour, Signal } from '../inquiry.ts';
import { likeDistance } from './path.ts';

/** Slots up to about this many texts apart were close. */
const CLOSE = 20;

/** The other slots that were labelled on the same page as the example, each with its example from there. */
export function fellows({ neighbours, example }: Comparison): [Neighbour, Example][] {
  return neighbours.flatMap((neighbour): [Neighbour, Example][] => {
    const theirs = neighbour.slot.examples.find(({ page }) => page === example.page);
    return theirs ? [[neighbour, theirs]] : [];
  });
}

/** Whether two slots were labelled on one text: a link and its address, two parts of a paragraph, or nested nodes. */
const wereTogether = (ours: Example, theirs: Example): boolean =>
  ours.path.startsWith(theirs.path) || theirs.path.startsWith(ours.path);

export const jointSignals = {
  takenByAnother: {
    family: 'joint',
    against: true,
    measure({ neighbours, option, inquiry, example }) {
      const isTheirs = ({ node, text, slot }: Neighbour): boolean =>
        text === option.text &&
        (contains(node, option.node) || contains(option.node, node)) &&
        !slot.examples.some(
          (theirs) =>
            inquiry.slot.examples.some((ours) => wereTogether(ours, theirs)) || theirs.value === example.value,
        );
      return Math.max(0, ...neighbours.filter(isTheirs).map(({ confidence }) => confidence));
    },
    reason: 'fits another slot better',
  },
  nearOtherSlots: {
    family: 'joint',
    measure(it) {
      let [sum, total] = [0, 0.25];
      for (const [{ place, confidence }, theirs] of fellows(it)) {
        const before = it.was.place - theirs.signature.place;
        const weight = confidence / (1 + Math.abs(before) / CLOSE);
        sum += weight * likeDistance(before, it.now.place - place);
        total += weight;
      }
      return sum / total;
    },
    reason: 'keeps its place among the other slots',
  },
} satisfies Record<string, Signal>;
