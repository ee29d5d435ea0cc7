import type { Signal } from '../inquiry.ts';
import { bareText } from './captions.ts';

/** 0 for no excess, and 1 from about twenty times as much. */
const excess = (more: number, less: number): number => Math.min(1, Math.max(0, Math.log((more + 3) / (less + 3)) / 3));

export const extentSignals = {
  longer: {
    family: 'extent',
    against: true,
    measure: (it) => excess(bareText(it).length, it.was.length),
    reason: 'is much longer than the example',
  },
  shorter: {
    family: 'extent',
    against: true,
    measure: ({ was, now }) => excess(was.length, now.length),
    reason: 'is much shorter than the example',
  },
  fragment: {
    family: 'extent',
    against: true,
    measure: ({ was, now }) => Number(was.lineShare > 0.9 && now.lineShare < 0.9),
    reason: 'is only a piece of its line',
  },
  takesInCaption: {
    family: 'extent',
    against: true,
    prior: 2,
    measure: ({ was, now }) => Number(now.captionInside && !was.captionInside),
    reason: 'includes its caption, unlike the example',
  },
  manyBlocks: {
    family: 'extent',
    against: true,
    measure: ({ was, now }) => (was.blocks ? 0 : Math.min(1, now.blocks / 3)),
    reason: 'holds several separate things',
  },
} satisfies Record<string, Signal>;
