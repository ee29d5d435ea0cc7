import { innermost, outermost } from '../../page/leaves.ts';
import { textLength, textOf } from '../../page/page.ts';
import { ramp } from '../../text/likeness.ts';
import type { Signal } from '../score.ts';
import { bareText } from './captions.ts';

/** From the logarithms of two lengths: 0 for no excess, and 1 from about twenty times as much. */
const excess = (more: number, less: number): number =>
  ramp(Math.log((Math.exp(more) + 2) / (Math.exp(less) + 2)), 0, 3);

const numbersIn = (text: string): number => text.match(/\d[\d.,:]*/g)?.length ?? 0;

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
  moreNumbers: {
    family: 'extent',
    prior: [-1, 0],
    // A second date beside the first, or the hours without the minutes.
    measure({ query: { page }, example, was, now, cell }) {
      const around = now.lineShare < was.lineShare - 0.1 ? outermost(cell.node).parent : undefined;
      const [before, own] = [
        numbersIn(example.value),
        numbersIn(around ? textOf(page, around).slice(0, 80) : cell.text),
      ];
      return was.length < 30 && before > 0 && own >= 2 * before;
    },
    reason: 'has more numbers with it than the example had',
  },
} satisfies Record<string, Signal>;
