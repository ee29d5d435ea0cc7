import { innermost } from '../../page/leaves.ts';
import { textLength } from '../../page/page.ts';
import { ramp } from '../../text/likeness.ts';
import type { Signal } from '../score.ts';
import { bareText } from './captions.ts';

/** From the logarithms of two lengths: 0 for no excess, and 1 from about twenty times as much. */
const excess = (more: number, less: number): number =>
  ramp(Math.log((Math.exp(more) + 2) / (Math.exp(less) + 2)), 0, 3);

export const extentSignals = {
  longer: {
    family: 'extent',
    prior: [-0.5, -4],
    measure: (it) =>
      excess(it.nowProfile.length - Math.log((it.cell.text.length + 1) / (bareText(it).length + 1)), it.profile.length),
    reason: 'is much longer than the example',
  },
  shorter: {
    family: 'extent',
    prior: [-0.5, -4],
    measure: ({ profile, nowProfile }) => excess(profile.length, nowProfile.length),
    reason: 'is much shorter than the example',
  },
  fragment: {
    family: 'extent',
    prior: [-0.5, -2],
    measure: ({ was, now, cell }) => !cell.attribute && was.lineShare > 0.9 && now.lineShare < 0.9,
    reason: 'is only a piece of its line',
  },
  takesInCaption: {
    family: 'extent',
    prior: [-2, 0],
    measure: ({ was, now }) => Number(now.captionInside && !was.captionInside),
    reason: 'includes its caption, unlike the example',
  },
  manyBlocks: {
    family: 'extent',
    prior: [-0.5, -3],
    measure: ({ was, now, cell }) => (was.blocks || cell.attribute ? 0 : Math.min(1, now.blocks / 3)),
    reason: 'holds several separate things',
  },
  wholeRecord: {
    family: 'extent',
    prior: [0, -8],
    measure: ({ was, now, cell }) =>
      was.depth > 0 && !now.depth && !cell.attribute && innermost(cell.node).children.filter(textLength).length > 1,
    reason: 'is the whole record',
  },
  sparse: {
    family: 'extent',
    prior: [0, -4],
    measure: ({ profile, nowProfile }) => ramp(profile.filled - nowProfile.filled, 0, 1),
    reason: 'is absent from many records',
  },
} satisfies Record<string, Signal>;
