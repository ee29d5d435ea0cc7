import { withinPage } from '../../../page/derived.ts';
import { digitShare } from '../../../text/digits.ts';
import { formatOf, hasFormat } from '../../../text/formats.ts';
import { gramsOf, overlap, ramp, ratio, sharedCount } from '../../../text/likeness.ts';
import { shapeOf } from '../../../text/words.ts';
import { hadText } from '../../evidence/sketch.ts';
import { hashOfText } from '../../evidence/texts.ts';
import { failedRules, lastingRules } from '../../rules.ts';
import type { Comparison, Signal } from '../inquiry.ts';
import { bareText } from './captions.ts';

/** Texts are compared by this many of their first characters. */
const COMPARED = 120;
const FORMAT_NAMES = {
  email: 'an e-mail address',
  url: 'an address',
  price: 'a price',
  date: 'a date',
  number: 'a number',
};

const profileOf = withinPage((_, whole: string) => {
  const text = whole.slice(0, COMPARED);
  const words = text.split(' ');
  return {
    hash: hashOfText(text),
    // Digits are masked: a price or a count changes while the page stays the same.
    grams: gramsOf(text.toLowerCase().replace(/\d/g, '9'), 3),
    shape: gramsOf(shapeOf(text.slice(0, 40)), 2),
    digits: digitShare(text),
    format: formatOf(whole),
    capitals: words.filter((word) => /^\p{Lu}/u.test(word)).length / words.length,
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

type Profile = ReturnType<typeof profileOf>;

const compare =
  (measure: (was: Profile, now: Profile, comparison: Comparison) => number | boolean) =>
  (it: Comparison): number =>
    Number(measure(profileOf(it.inquiry.page, it.example.value), profileOf(it.inquiry.page, bareText(it)), it));

const isSame = compare(
  (was, now, it) => it.example.value !== '' && was.hash === now.hash && ratio(it.was.length, it.now.length) > 0.7,
);

export const textSignals = {
  sameText: {
    family: 'text',
    measure: (it) => isSame(it) * it.sameContent,
    reason: 'has the same text as before',
  },
  holdsOldText: {
    family: 'text',
    measure({ example, option, sameContent, inquiry }) {
      if (!sameContent) return 0;
      const [was, now] = [tokensOf(inquiry.page, example.value), tokensOf(inquiry.page, option.text)];
      return (sameContent * sharedCount(now, was)) / Math.max(1, Math.min(was.size, 2 * now.size));
    },
    reason: 'has the words and numbers that it had before',
  },
  likeAmount: {
    family: 'text',
    measure: compare((was, now, { example, option, sameContent }) => {
      if (!sameContent || !was.format || was.format !== now.format || !/^(price|number)$/.test(was.format)) return 0;
      return ramp(ratio(amountOf(example.value), amountOf(option.text)), 0.4, 0.8);
    }),
    reason: 'is about the same amount as before',
  },
  similarText: {
    family: 'text',
    measure: compare((was, now, { example }) => (example.value ? Math.sqrt(overlap(was.grams, now.grams)) : 0)),
    reason: 'is worded like the example',
  },
  sameShape: {
    family: 'text',
    measure: compare((was, now) => overlap(was.shape, now.shape)),
    reason: 'has the same pattern of words, numbers and signs',
  },
  digitsDiffer: {
    family: 'text',
    against: true,
    measure: compare((was, now) => Math.min(1, 1.5 * Math.abs(Math.sqrt(was.digits) - Math.sqrt(now.digits)))),
    reason: ({ example, option }) =>
      `has ${digitShare(option.text) > digitShare(example.value) ? 'more' : 'fewer'} digits than the example`,
  },
  sameFormat: {
    family: 'text',
    measure: compare((was, now) => was.format !== undefined && was.format !== 'number' && was.format === now.format),
    reason: ({ option }) => `looks like ${FORMAT_NAMES[formatOf(option.text) ?? 'number']}, as before`,
  },
  lostFormat: {
    family: 'text',
    against: true,
    prior: 2,
    measure: compare(
      (was, _, { option }) =>
        was.format !== undefined && was.format !== 'number' && !hasFormat(option.text, was.format),
    ),
    reason: 'is not in the format of the example',
  },
  lostDigits: {
    family: 'text',
    against: true,
    measure: compare((was, now) => was.digits > 0.1 && now.digits === 0),
    reason: 'has no number in it, as the example had',
  },
  capitalsDiffer: {
    family: 'text',
    against: true,
    measure: compare((was, now) => Math.abs(was.capitals - now.capitals)),
    reason: 'is capitalised unlike the example',
  },
  sameEnds: {
    family: 'text',
    measure: compare((was, now) => (Number(was.start === now.start) + Number(was.end === now.end)) / 2),
    reason: 'starts and ends like the example',
  },
  boilerplate: {
    family: 'text',
    against: true,
    measure: compare(
      (was, now, { sketch }) =>
        was.hash !== now.hash && now.digits < 0.3 && sketch !== undefined && hadText(sketch, now.hash),
    ),
    reason: 'was on the labelled page too, as something else',
  },
  failsRules: {
    family: 'text',
    against: true,
    measure({ inquiry, option }) {
      const rules = lastingRules(inquiry.slot.rules);
      return failedRules(rules, option).length / (rules.length || 1);
    },
    reason: "fails the slot's text rules",
  },
} satisfies Record<string, Signal>;
