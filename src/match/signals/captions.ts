import { cached, remembered } from '../../common/memo.ts';
import { LIKELY_CAPTION, SURE_CAPTION } from '../../page/caption-strength.ts';
import { withinPage } from '../../page/derived.ts';
import { PROSE_LENGTH } from '../../page/prose.ts';
import { bare, captionLikeness, SAME_CAPTION } from '../../text/caption.ts';
import { overlap } from '../../text/likeness.ts';
import type { Example } from '../../wrapper/index.ts';
import { hadText } from '../evidence/fingerprint.ts';
import { hashedStems, hashOfText } from '../evidence/texts.ts';
import { captionPlaces, followsOneOf } from '../evidence/vacancy.ts';
import type { Comparison } from '../query.ts';
import { isFoundByName } from '../query.ts';
import type { Signal } from '../score.ts';

/** Whether the candidate's caption stood on the labelled page too, and so names something else. */
export function hasNeighboursCaption({ was, now, fingerprint }: Comparison): boolean {
  const isAnother =
    now.captionStrength >= LIKELY_CAPTION && now.before !== was.before && was.captionStrength >= LIKELY_CAPTION;
  return isAnother && fingerprint !== undefined && hadText(fingerprint, now.before);
}

const likenesses = withinPage((_, was: string) => remembered((now) => captionLikeness(was, now)));

export function likeness(comparison: Comparison): number {
  const { was, now, query } = comparison;
  if (!was.caption || !now.caption) return 0;
  if (was.caption === now.caption || was.before === now.before) return 1;
  return hasNeighboursCaption(comparison) ? 0 : likenesses(query.page, was.caption)(now.caption);
}

/** The candidate's text without the example's caption, when a redesign has joined the two. */
export function bareText(it: Comparison): string {
  const isJoined = it.now.captionInside && !it.was.captionInside && likeness(it) >= SAME_CAPTION;
  return isJoined ? it.cell.text.slice(it.now.caption?.length).trim() : it.cell.text;
}

/** The share of the example's nearby words that are near the cell too. Nearer words count more. */
function sharedWords(was: number[], now: number[]): number {
  return was.reduce(
    (sum, word, at) => (now.includes(word) ? sum + 0.3 * 0.7 ** at * 0.9 ** now.indexOf(word) : sum),
    0,
  );
}

const firstWords = (text: string): number[] => hashedStems(text.slice(0, 40));
const exampleWords = cached(({ value }: Example) => firstWords(value));

const captionReason = ({ was, now }: Comparison): string =>
  was.before === now.before
    ? `follows the caption “${bare(now.caption ?? '')}”, as before`
    : `follows “${bare(now.caption ?? '')}”, which is like the old caption “${bare(was.caption ?? '')}”`;

export const captionSignals = {
  sameCaption: {
    family: 'captions',
    prior: [0.5, 4],
    measure: (it) => likeness(it) * Math.sqrt(it.was.captionStrength),
    reason: captionReason,
  },
  sureCaption: {
    family: 'captions',
    prior: [3, 0],
    measure: (it) =>
      Number(
        it.was.captionStrength >= SURE_CAPTION &&
          it.now.captionStrength >= SURE_CAPTION &&
          likeness(it) >= SAME_CAPTION,
      ),
    reason: captionReason,
  },
  lostCaption: {
    family: 'captions',
    prior: [-0.5, 0],
    measure: (it) => (it.was.captionStrength >= SURE_CAPTION ? 1 - likeness(it) : 0),
    reason: ({ was }) => `does not follow the caption “${bare(was.caption ?? '')}”`,
  },
  otherCaption: {
    family: 'captions',
    prior: [-2, -4],
    measure: (it) =>
      Number(
        hasNeighboursCaption(it) ||
          (it.was.captionStrength >= SURE_CAPTION && it.now.captionStrength >= SURE_CAPTION && !likeness(it)),
      ),
    reason: ({ now }) => `has another caption, “${bare(now.caption ?? '')}”`,
  },
  oldNeighbour: {
    family: 'captions',
    prior: [-0.5, 0],
    measure({ was, cell, example }) {
      const [own, old] = [firstWords(cell.text), exampleWords(example)];
      const moved = own.filter((word) => !old.includes(word) && was.wordsAfter.slice(0, own.length + 1).includes(word));
      return hashOfText(cell.text) === was.after ? 1 : moved.length / (own.length || 1);
    },
    reason: 'reads like what used to come after the value',
  },
  sameTextBefore: {
    family: 'captions',
    prior: [0.5, 0],
    measure: (it) => (it.was.before === it.now.before ? 1 : likeness(it)),
    reason: ({ was, now }) =>
      `follows ${was.before === now.before ? 'the same text as' : 'a text like the one'} before`,
  },
  wordsBefore: {
    family: 'captions',
    prior: [0.5, 0],
    measure: (it) => Math.max(sharedWords(it.was.wordsBefore, it.now.wordsBefore), 0.3 * likeness(it)),
    reason: 'comes after the same words as before',
  },
  wordsAfter: {
    family: 'captions',
    prior: [0.5, 0],
    measure: ({ was, now }) => sharedWords(was.wordsAfter, now.wordsAfter),
    reason: 'has the same words after it as before',
  },
  isCaption: {
    family: 'captions',
    prior: [-0.5, 0],
    measure: ({ was, cell, example }) =>
      Number(
        (/[:：]$/.test(cell.text) && !/[:：]$/.test(example.value)) ||
          (was.caption !== undefined && hashOfText(cell.text) === was.before),
      ),
    reason: 'is a caption, and not a value',
  },
  captionElsewhere: {
    family: 'captions',
    prior: [-1, 0],
    measure: ({ query, now, column }) =>
      !isFoundByName(column) &&
      now.length < PROSE_LENGTH &&
      now.itemCount < 4 &&
      query.examples[0].sameTemplate < 1 &&
      captionPlaces(query).length > 0 &&
      !followsOneOf(captionPlaces(query), now.place),
    reason: 'stands apart from a caption that names the slot',
  },
  sameHeading: {
    family: 'captions',
    prior: [1, 0],
    measure: ({ was, now }) =>
      was.fromHeading < 6 && was.fromTitle > 5
        ? overlap(new Set(was.heading), new Set(now.heading)) / (1 + now.fromHeading / 10)
        : 0,
    reason: 'is under the same heading as before',
  },
} satisfies Record<string, Signal>;
