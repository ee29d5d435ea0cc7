import { perPage } from '../../page/derived.ts';
import { leavesOf } from '../../page/leaves.ts';
import { isElement, type Page, type PageNode, type Target, textLength, textOf } from '../../page/page.ts';
import { readTarget, shownText } from '../../page/shown-text.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { digitShare } from '../../text/digits.ts';
import { formatOf } from '../../text/formats.ts';
import { ratio } from '../../text/likeness.ts';
import type { Signature, Slot } from '../../wrapper/index.ts';
import { loneColumns } from '../cells.ts';
import { metadataOf, secondSourceOn, tiedKeys } from '../evidence/metadata.ts';
import { namesOf, slotStems } from '../evidence/names.ts';
import { hashedStems, mainHeadingOf, shortLeavesByWord, unitsOf } from '../evidence/texts.ts';
import type { MatchedExample, Query, Search } from '../query.ts';

/** How many candidates get the full comparison. */
const SHORTLIST = 40;
/** A first, rough score, which only has to keep the right node in the shortlist. */
const SIEVE = { names: 2, caption: 2, length: 2.5, digits: 1.5, text: 4, traits: 1, tagClass: 1, first: 0.7, title: 1 };
const TELLING_TRAITS = Trait.mainHeading | Trait.heading | Trait.margin | Trait.hidden | Trait.head | Trait.control;
const LEAST_GAIN = 0.05;
const CAPTION_REACH = 8;
/** In characters: the longest caption, and the start by which texts are compared. */
const SHORT = 40;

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

interface Entry extends Target {
  /** The deepest element with the same text. */
  inner: PageNode;
  length: number;
  digits: number;
  start: string;
}

function entryOf(target: Target, text: string): Entry {
  let inner = target.node;
  let next: PageNode | undefined = inner;
  while (next && isElement(next) && text) {
    inner = next;
    next = next.children.find((child) => textLength(child) === text.length);
  }
  const start = text.slice(0, SHORT);
  return {
    node: target.node,
    attribute: target.attribute,
    inner,
    length: text.length,
    digits: digitShare(start),
    start,
  };
}

const textEntries = perPage((page): Entry[] => unitsOf(page).map((node) => entryOf({ node }, textOf(page, node))));

const ADDRESSES = /^(href|src|data-src)$/;

/** Text for a text slot, that attribute for an attribute slot, and in XML both, since schemas differ on it. */
function entriesFor({ page, slot }: Query, { example }: MatchedExample): Entry[] {
  const { attribute, signature, value } = example;
  const entry = (target: Target): Entry => entryOf(target, readTarget(page, target));
  if (!attribute && !signature.length)
    return page.nodes.filter((node) => isElement(node) && textLength(node) <= SHORT).map((node) => entry({ node }));
  const fits = (name: string): boolean =>
    page.cues.attributes
      ? !name.startsWith('xmlns')
      : name === attribute || (formatOf(value) === 'url' && ADDRESSES.test(name));
  const inAttributes =
    attribute || page.cues.attributes
      ? page.nodes.flatMap((node) =>
          node.attributes.filter(({ name }) => fits(name)).map(({ name }) => entry({ node, attribute: name })),
        )
      : [];
  if (attribute && !page.cues.attributes) return inAttributes;
  const lead = slot.part?.after;
  const parts = lead
    ? textEntries(page).filter(({ node, length }) => length < 5000 && textOf(page, node).includes(lead))
    : [];
  // A node that holds the part's mark is as good as one that holds the example's text.
  const marked = parts.map((found) => ({ ...found, length: signature.length, start: value.slice(0, SHORT) }));
  return inAttributes.length || marked.length ? [...marked, ...inAttributes, ...textEntries(page)] : textEntries(page);
}

/** The texts that say what the slot's second source does. */
export const secondSourceSearch: Search = (query) => {
  const { page, slot } = query;
  const values = tiedKeys(page, slot).flatMap((key) => metadataOf(page).get(key) ?? []);
  const hasDigits = values.some((value) => /\d/.test(value));
  const starts = values.map((value) => value.slice(0, SHORT / 4));
  // Comparing by meaning is dear, so it is kept for short texts with a digit, and for those that hold a value's start.
  const mayAgree = ({ node, length, digits }: Entry): boolean =>
    (hasDigits && digits > 0 && length <= 2 * SHORT) ||
    (length < 1000 && starts.some((start) => textOf(page, node).includes(start)));
  const agreeing = values.length
    ? textEntries(page).filter((entry) => mayAgree(entry) && secondSourceOn(page, slot, shownText(page, entry.node)))
    : [];
  return loneColumns(query, agreeing.slice(0, SHORTLIST / 4));
};

/** Sifts every value in the page, for when the old neighbourhood is gone. */
export const wholePageSearch: Search = (query, matched) => {
  const { page, slot } = query;
  const { signature: was, value } = matched.example;
  const [names, captions] = [nameScores(page, slot, was), captionScores(page, slot, was)];
  const { before } = leavesOf(page);
  const { tagClass } = tagClassesOf(page);
  const title = mainHeadingOf(page);
  const titlePlace = title ? (before[title.id] as number) : 0;
  const start = value.slice(0, SHORT);
  const digits = digitShare(start);
  const nearTitle = Math.abs(was.fromTitle) < 30 ? SIEVE.title : 0;
  const best: { entry: Entry; score: number }[] = [];
  for (const entry of entriesFor(query, matched)) {
    const { node, inner } = entry;
    const place = before[node.id] as number;
    const named = names[inner.id] as number;
    const differing = (inner.traits ^ was.traits) & TELLING_TRAITS;
    const score =
      (SIEVE.names * named) / (named + 0.5) +
      SIEVE.caption * (captions[place] as number) +
      SIEVE.length * Math.sqrt(ratio(entry.length, was.length)) +
      SIEVE.digits * ratio(20 * entry.digits, 20 * digits) +
      (entry.start === start && start ? SIEVE.text : 0) +
      (differing ? -SIEVE.traits : was.traits & Trait.heading ? 2 * SIEVE.traits : 0) +
      (tagClass[inner.id] === was.tagClass || tagClass[node.id] === was.tagClass ? SIEVE.tagClass : 0) +
      (was.itemCount > 1 && node.position === was.itemRank + 1 && node.traits & Trait.listItem ? SIEVE.first : 0) +
      nearTitle / (1 + Math.abs(place - titlePlace) / 20);
    if (best.length === SHORTLIST && score <= (best.at(-1)?.score ?? 0)) continue;
    best.splice(best.findLastIndex((kept) => kept.score >= score) + 1, 0, { entry, score });
    best.length = Math.min(best.length, SHORTLIST);
  }
  return loneColumns(
    query,
    best.map(({ entry }) => entry),
  );
};

wholePageSearch.indexes = [namesOf, shortLeavesByWord, unitsOf, textEntries];
