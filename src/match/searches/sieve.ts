import { perPage } from '../../page/derived.ts';
import { leavesOf } from '../../page/leaves.ts';
import { isElement, type Page, type PageNode, type Target, textLength } from '../../page/page.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { digitShare } from '../../text/digits.ts';
import { ratio } from '../../text/likeness.ts';
import type { Example, Signature, Slot } from '../../wrapper/index.ts';
import { namesOf, slotStems } from '../evidence/names.ts';
import { blocksIn } from '../evidence/signature.ts';
import { hashedStems, mainHeadingOf, shortLeavesByWord } from '../evidence/texts.ts';
import type { Query } from '../query.ts';
import { spreadOf } from '../signals/path.ts';

/** The weights of a first, rough score, which only has to keep the right node and its rivals in the shortlist. */
const SIEVE = {
  names: 5.3,
  caption: 3.4,
  length: 3.6,
  digits: 1.8,
  start: 3.1,
  end: 1.2,
  tagClass: 1.3,
  tagClassRank: 1.9,
  item: 1.8,
  fromTitle: 3.1,
  heading: 0.8,
  mainHeading: 2.2,
  otherTraits: -1.6,
  otherLink: -1.4,
  blocks: -2,
  colon: -2.1,
  lostDigits: -2,
};
const TELLING_TRAITS = Trait.mainHeading | Trait.heading | Trait.margin | Trait.hidden | Trait.head | Trait.control;
const LEAST_GAIN = 0.05;
const CAPTION_REACH = 8;
/** In characters: the longest caption, and the start by which texts are compared. */
export const SHORT = 40;

/** For each node, how well its own names and its near ancestors' meet the example's and the slot's. */
function nameScores(page: Page, slot: Slot, was: Signature): Float32Array {
  const { holders, rarity } = namesOf(page);
  const scores = new Float32Array(page.nodes.length);
  const wanted = { ...was.names, ...Object.fromEntries(slotStems(slot).map((word) => [word, 1.5])) };
  for (const [word, weight] of Object.entries(wanted)) {
    const gain = weight * rarity(word);
    if (gain < LEAST_GAIN) continue;
    for (const nodes of holders.get(word) ?? []) for (const { id } of nodes) scores[id] = (scores[id] as number) + gain;
  }
  for (const { id, parent } of page.nodes)
    if (parent) scores[id] = (scores[id] as number) + 0.7 * (scores[parent.id] as number);
  return scores;
}

/** For each place among leaves, how closely it follows the words of the caption, the heading or the slot's name. */
function captionScores(page: Page, slot: Slot, was: Signature): Float32Array {
  const scores = new Float32Array(leavesOf(page).all.length + CAPTION_REACH + 1);
  const words = [
    ...was.wordsBefore.slice(0, 2),
    ...was.heading.slice(0, 2),
    ...hashedStems(`${was.caption ?? ''} ${slotStems(slot).join(' ')}`),
  ];
  for (const word of new Set(words)) {
    const places = shortLeavesByWord(page).get(word) ?? [];
    const gain = 1 / Math.sqrt(1 + places.length / 4);
    for (const place of places) {
      for (let step = 0; step <= CAPTION_REACH; step++)
        scores[place + step] = Math.max(scores[place + step] as number, gain * 0.85 ** Math.abs(step - 1));
    }
  }
  return scores;
}

/** A value of the page, with what is quick to tell of it. */
export interface Entry extends Target {
  /** The deepest element with the same text. */
  inner: PageNode;
  /** Among the page's leaves. */
  place: number;
  length: number;
  digits: number;
  start: string;
  /** Its last character. */
  end: string;
  blocks: number;
}

export function entryOf(page: Page, { node, attribute }: Target, text: string): Entry {
  let inner = node;
  let next: PageNode | undefined = inner;
  while (next && isElement(next) && text) {
    inner = next;
    next = next.children.find((child) => textLength(child) === text.length);
  }
  const start = text.slice(0, SHORT);
  return {
    node,
    attribute,
    inner,
    place: leavesOf(page).before[node.id] as number,
    length: text.length,
    digits: digitShare(start),
    start,
    end: text.slice(-1),
    blocks: attribute ? 0 : blocksIn(inner),
  };
}

const isStop = (end: string): boolean => end === '.' || end === '!' || end === '?';

/** For each place among leaves, its distance from the main heading. */
const spreadsOf = perPage((page): Float32Array => {
  const { all, before } = leavesOf(page);
  const titlePlace = before[mainHeadingOf(page)?.id ?? 0] as number;
  return new Float32Array(all.length + 1).map((_, place) => spreadOf(place - titlePlace));
});

/** Returns the function that scores an entry roughly, by a few of the signals in a form that is quick to measure. */
export function sieveFor({ page, slot }: Query, { signature: was, value }: Example): (entry: Entry) => number {
  const [names, captions, spreads] = [nameScores(page, slot, was), captionScores(page, slot, was), spreadsOf(page)];
  const { tagClass, rank } = tagClassesOf(page);
  const [start, end] = [value.slice(0, SHORT), value.slice(-1)];
  const digits = digitShare(start);
  const fromTitle = spreadOf(was.fromTitle);
  return (entry) => {
    const { node, inner, place } = entry;
    const named = names[inner.id] as number;
    const differing = inner.traits ^ was.traits;
    const headings = was.traits & Trait.heading ? inner.traits : 0;
    return (
      (SIEVE.names * named) / (named + 0.5) +
      SIEVE.caption * (captions[place] as number) +
      SIEVE.length * Math.sqrt(ratio(entry.length, was.length)) +
      SIEVE.digits * ratio(20 * entry.digits, 20 * digits) +
      (start && entry.start === start ? SIEVE.start : 0) +
      (isStop(entry.end) === isStop(end) ? SIEVE.end : 0) +
      (tagClass[inner.id] === was.tagClass || tagClass[node.id] === was.tagClass ? SIEVE.tagClass : 0) +
      SIEVE.tagClassRank * ratio(was.tagClassRank, rank[(isElement(inner) ? inner : inner.parent)?.id ?? 0] as number) +
      (was.itemCount > 1 && node.position === was.itemRank + 1 && node.traits & Trait.listItem ? SIEVE.item : 0) +
      SIEVE.fromTitle / (1 + Math.abs(fromTitle - (spreads[place] as number))) +
      (headings & Trait.heading ? SIEVE.heading : 0) +
      (headings & Trait.mainHeading ? SIEVE.mainHeading : 0) +
      (differing & TELLING_TRAITS ? SIEVE.otherTraits : 0) +
      (differing & (Trait.link | Trait.control) ? SIEVE.otherLink : 0) +
      (was.blocks ? 0 : SIEVE.blocks * Math.min(1, entry.blocks / 3)) +
      (entry.end === ':' && end !== ':' ? SIEVE.colon : 0) +
      (digits > 0.1 && !entry.digits ? SIEVE.lostDigits : 0)
    );
  };
}
