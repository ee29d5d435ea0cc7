import { withinPage } from '../../page/derived.ts';
import { Trait } from '../../page/traits.ts';
import { digitShare } from '../../text/digits.ts';
import { formatOf, hasFormat } from '../../text/formats.ts';
import { gramsOf, overlap, ramp, ratio, sharedCount } from '../../text/likeness.ts';
import { shapeOf } from '../../text/words.ts';
import type { Profile } from '../../wrapper/index.ts';
import { FORMAT_WORDS } from '../../wrapper/index.ts';
import { hadText } from '../evidence/fingerprint.ts';
import { commonShare, typedShare } from '../evidence/profile.ts';
import { hashOfText } from '../evidence/texts.ts';
import type { Comparison } from '../query.ts';
import { gained } from '../query.ts';
import { failedShare, lastingRules } from '../rules.ts';
import type { Signal } from '../score.ts';
import { bareText } from './captions.ts';

/** Texts are compared by this many of their first characters. */
const COMPARED = 120;
const traitsOf = withinPage((_, whole: string) => {
  const text = whole.slice(0, COMPARED);
  return {
    hash: hashOfText(text),
    // Digits are masked: a price or a count changes while the page stays the same.
    grams: gramsOf(text.toLowerCase().replace(/\d/g, '9'), 3),
    shape: gramsOf(shapeOf(text.slice(0, 40)), 2),
    digits: digitShare(text),
    format: formatOf(whole),
    start: shapeOf(text.slice(0, 1)),
    end: /[.!?。]$/.test(whole) ? '.' : shapeOf(whole.slice(-1)),
  };
});

/** Numbers, and words cut to three letters, so that "Dec. 22" meets "December 22". */
const tokensOf = withinPage(
  (_, text: string): Set<string> =>
    new Set(
      text
        .slice(0, COMPARED)
        .toLowerCase()
        .match(/(?<!\p{L})\p{L}{1,3}|\p{N}+/gu),
    ),
);
/** Without its cents, and whatever marks its thousands. */
const amountOf = (text: string): number => Number(/\d[\d.,]*/.exec(text)?.[0].replace(/[.,]\d\d?$|[.,]/g, ''));

type TextTraits = ReturnType<typeof traitsOf>;

const compare =
  (measure: (was: TextTraits, now: TextTraits, comparison: Comparison) => number | boolean) =>
  (it: Comparison): number =>
    Number(measure(traitsOf(it.query.page, it.example.value), traitsOf(it.query.page, bareText(it)), it));

const isSame = compare(
  (was, now, it) => it.example.value !== '' && was.hash === now.hash && ratio(it.was.length, it.now.length) > 0.7,
);

/** A date may be written in many ways, so its characters say little against it. */
const unlessDates = ({ profile, nowProfile }: Comparison): number =>
  1 - Math.min(profile.formats.date ?? 0, nowProfile.formats.date ?? 0);

/** How many of a column's values are ones that were labelled. */
export const sharedValues = (was: Profile, now: Profile): number => sharedCount(now.values, new Set(was.values));

export const textSignals = {
  sameText: {
    family: 'text',
    prior: [0.5, 6],
    measure: (it) =>
      // A short text, such as "2", turns up on any page.
      it.sameContent *
      ramp(it.was.length, -1, 4) *
      (it.profile.distinct < 0
        ? isSame(it)
        : ramp(sharedValues(it.profile, it.nowProfile), 0, Math.max(2, it.profile.values.length / 4))),
    reason: 'has the same text as before',
  },
  holdsOldText: {
    family: 'text',
    prior: [0.5, 0],
    measure({ example, cell, sameContent, query }) {
      if (!sameContent) return 0;
      const [was, now] = [tokensOf(query.page, example.value), tokensOf(query.page, cell.text)];
      return (sameContent * sharedCount(now, was)) / Math.max(1, Math.min(was.size, 2 * now.size));
    },
    reason: 'has the words and numbers that it had before',
  },
  likeAmount: {
    family: 'text',
    prior: [0.5, 0],
    measure: compare((was, now, { example, cell, sameContent }) => {
      if (!sameContent || !was.format || was.format !== now.format || !/^(price|number)$/.test(was.format)) return 0;
      return ramp(ratio(amountOf(example.value), amountOf(cell.text)), 0.4, 0.8);
    }),
    reason: 'is about the same amount as before',
  },
  similarText: {
    family: 'text',
    prior: [0.5, 2],
    measure: compare((was, now, { example }) => (example.value ? Math.sqrt(overlap(was.grams, now.grams)) : 0)),
    reason: 'is worded like the example',
  },
  sameShape: {
    family: 'text',
    prior: [0.5, 2],
    measure: compare((was, now) => overlap(was.shape, now.shape)),
    reason: 'has the same pattern of words, numbers and signs',
  },
  digitsDiffer: {
    family: 'text',
    prior: [-0.5, -3],
    measure: (it) =>
      Math.min(1, 1.5 * Math.abs(Math.sqrt(it.profile.digits) - Math.sqrt(it.nowProfile.digits))) * unlessDates(it),
    reason: ({ example, cell }) =>
      `has ${digitShare(cell.text) > digitShare(example.value) ? 'more' : 'fewer'} digits than the example`,
  },
  sameFormat: {
    family: 'text',
    prior: [0.5, 3],
    measure: ({ profile, nowProfile }) => typedShare(profile, nowProfile),
    reason: ({ cell }) => `looks like ${FORMAT_WORDS[formatOf(cell.text) ?? 'number']}, as before`,
  },
  lostFormat: {
    family: 'text',
    prior: [-2, 0],
    measure: compare(
      (was, _, { cell }) => was.format !== undefined && was.format !== 'number' && !hasFormat(cell.text, was.format),
    ),
    reason: 'is not in the format of the example',
  },
  lostDigits: {
    family: 'text',
    prior: [-0.5, 0],
    measure: compare((was, now) => was.digits > 0.1 && now.digits === 0),
    reason: 'has no number in it, as the example had',
  },
  capitalsDiffer: {
    family: 'text',
    prior: [-0.5, -1],
    measure: (it) =>
      Math.min(it.profile.capitals, it.nowProfile.capitals) < 0
        ? 0
        : Math.abs(it.profile.capitals - it.nowProfile.capitals) * unlessDates(it),
    reason: 'is capitalised unlike the example',
  },
  sameEnds: {
    family: 'text',
    prior: [0.5, 0.5],
    measure: compare((was, now) => (Number(was.start === now.start) + Number(was.end === now.end)) / 2),
    reason: 'starts and ends like the example',
  },
  boilerplate: {
    family: 'text',
    prior: [-0.5, 0],
    measure: compare(
      (was, now, { fingerprint }) =>
        was.hash !== now.hash && now.digits < 0.3 && fingerprint !== undefined && hadText(fingerprint, now.hash),
    ),
    reason: 'was on the labelled page too, as something else',
  },
  failsRules: {
    family: 'text',
    prior: [-0.5, -1],
    measure: ({ query, column }) => failedShare(lastingRules(query.slot.rules), column.cells),
    reason: "fails the slot's text rules",
  },
  otherFormat: {
    family: 'text',
    prior: [-0.5, -5],
    measure: ({ profile, nowProfile }) => Math.max(0, 1 - commonShare(profile.formats, nowProfile.formats)),
    reason: 'is of another format',
  },
  lostShape: {
    family: 'text',
    prior: [0, -2],
    measure: ({ profile: { formats, shapes }, nowProfile }) =>
      formats.date || formats.words
        ? 0
        : ramp(Math.max(...Object.values(shapes)) - commonShare(shapes, nowProfile.shapes), 0, 1),
    reason: 'has values of another shape',
  },
  signsDiffer: {
    family: 'text',
    prior: [-0.5, -1],
    measure: (it) => ramp(Math.abs(it.profile.signs - it.nowProfile.signs), 0, 0.2) * unlessDates(it),
    reason: 'is punctuated differently',
  },
  repetitive: {
    family: 'text',
    prior: [0, -4],
    measure: ({ profile: { distinct }, nowProfile, query }) =>
      nowProfile.distinct < 0 || query.slot.scope
        ? 0
        : ramp((distinct < 0 ? 0.7 : distinct) - nowProfile.distinct, 0, 1),
    reason: 'says the same in most records',
  },
  otherLinkText: {
    family: 'text',
    prior: [0, -2],
    measure: ({ example, cell, profile, nowProfile }) =>
      example.attribute && cell.attribute ? ramp(Math.abs(profile.textLength - nowProfile.textLength), 0, 2.5) : 0,
    reason: 'is on a link with other text',
  },
  pointsInside: {
    family: 'text',
    prior: [0, -3],
    measure: ({ profile, nowProfile }) => ramp(nowProfile.fragments - profile.fragments, 0, 1),
    reason: 'links to a part of a page',
  },
  struckOut: {
    family: 'text',
    prior: [-10, -10],
    measure: (it) => gained(it, Trait.struck),
    reason: 'is struck out, or marked as a former price',
  },
} satisfies Record<string, Signal>;
