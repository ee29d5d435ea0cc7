import { mean } from '../common/collections.ts';
import { isItem, isScalar, isVoid, jsonOf, keyedOf, lineTo, reachOf } from '../page/json.ts';
import { contains, type PageNode, textLength, textOf } from '../page/page.ts';
import { isWholePage } from '../page/rows.ts';
import { overlap } from '../text/likeness.ts';
import type { Slot } from '../wrapper/index.ts';
import { textKind } from './evidence/appearance.ts';
import { blockCountOf, differenceOf, hasOtherClass, keysIn, plainKey, topFor } from './evidence/keys.ts';
import { commonShare } from './evidence/profile.ts';
import { isInInnerThing, isMarkedAsFormer, newRivalOf } from './evidence/things.ts';
import { type Comparison, isOnlyMatch } from './query.ts';
import { companyOf, hasSameKey, hasSamePicks, hasSameRank, keysCompared } from './signals/keys.ts';
import { sharedValues } from './signals/text.ts';
import type { Veto } from './vetoes/veto.ts';

/** A shorter text, such as `true` or `0`, stands under many keys. */
const TELLING_LENGTH = 6;
/** The share of its keys by which an object is the example's. */
const SAME_OBJECT = 0.5;
/** From this share of the records on, a key is one that all are expected to have. */
const USUAL = 0.9;
const LEAST_RECORDS = 3;
/** An object with this many of the example's keys is of its kind. */
const RICH = 5;

const labelledKeys = ({ examples }: Slot) => examples.flatMap(({ keys }) => keys ?? []);

/** How far each of the slot's selectors still leads in the candidate's record. */
const reachesOf = ({ query: { page, slot }, cell }: Comparison) =>
  slot.locators.map(({ xpath }) => reachOf(page, xpath, cell.row[0]));

/** A text that stands under another key, in another object, may be the labelled one by chance. */
function hasSameValues(it: Comparison): boolean {
  const { profile, nowProfile, example, cell } = it;
  if (!isWholePage(cell.row)) return sharedValues(profile, nowProfile) >= Math.max(2, 0.75 * profile.values.length);
  const isSame = example.value !== '' && cell.text.length === it.was.length && cell.text.startsWith(example.value);
  const isPlaced = hasSameKey(it) || hasSameRank(it);
  return (
    isSame &&
    (cell.text.length < TELLING_LENGTH ? isPlaced && it.sameContent > 0 : isPlaced || companyOf(it) >= SAME_OBJECT)
  );
}

/** Whether it is in an array that the example was not in. An array of one under an old key does not count. */
function hasEnteredArray(it: Comparison): boolean {
  const { page, slot } = it.query;
  const { was, now } = keysCompared(it);
  const old = was.trail.map((key) => plainKey(page, key));
  const isNew = (item: PageNode): boolean =>
    (item.parent as PageNode).children.length > 1 || !old.includes(plainKey(page, (item.parent as PageNode).tag));
  const items = lineTo(it.cell.node, topFor(it.cell.node, it.cell.row)).filter(
    (node) => isItem(node) && !jsonOf(node.parent as PageNode).isGathered,
  );
  return !slot.many && now.picks.length > was.picks.length && items.some(isNew);
}

/** A small object, such as a person or a sum of money, has its like under many keys, so it must keep its own. */
function keepsItsNames(it: Comparison): boolean {
  const { page } = it.query;
  const { was, now } = keysCompared(it);
  const lost = was.trail
    .slice(0, -1)
    .filter((key) => !now.trail.some((other) => plainKey(page, other) === plainKey(page, key)));
  const isRich = now.beside.filter((key) => was.beside.includes(key)).length >= RICH;
  const isNamedItem = was.picks.some((pick) => /\p{L}/u.test(pick));
  const isOwnKept = lost.length < 2 && !lost.includes(was.trail.at(-2) as string);
  return !hasOtherClass(page, was.trail, now.trail) && (isRich || isOwnKept || isNamedItem);
}

/** Whether it lies deeper than the example did, in another thing or beside new keys, which may say for whom a price is. */
function isAnothers(it: Comparison): boolean {
  const { page } = it.query;
  const { was, now } = keysCompared(it);
  const isUnderNewKey = !was.trail.some((key) => plainKey(page, key) === plainKey(page, now.trail.at(-2) ?? ''));
  const shared = now.beside.filter((key) => was.beside.includes(key)).length;
  const isQualified = isUnderNewKey && shared < Math.min(RICH, now.beside.length);
  return now.trail.length > was.trail.length && (isQualified || isInInnerThing(page, it.cell.node, was));
}

/**
 * Whether its object is the example's, wherever that has moved: it is like it, and lies within what is left of the old
 * path. While the old object still stands there, this one is only a part of it, as its seller or its brand is.
 */
function isAtHome(it: Comparison): boolean {
  const home = keyedOf(it.cell.node).parent as PageNode;
  const company = new Set(keysCompared(it).was.beside);
  const isOld = (node: PageNode): boolean => overlap(company, new Set(keysIn(it.query.page, node))) >= SAME_OBJECT;
  const ends = reachesOf(it).flatMap(({ nodes }) => nodes.filter((node) => contains(node, home)));
  return isOld(home) && keepsItsNames(it) && !isAnothers(it) && ends.some((node) => node === home || !isOld(node));
}

/** Whether the old key now holds an object, of which this is the only value of the example's kind: `price.amount`. */
function isUnwrapped(it: Comparison): boolean {
  const { page } = it.query;
  const holder = it.cell.node.parent as PageNode;
  const kindOf = (node: PageNode): string => textKind(textOf(page, node));
  const likes = holder.children.filter(
    (node) => !isScalar(node) || !textLength(node) || kindOf(node) === textKind(it.example.value),
  );
  return (
    reachesOf(it).some(({ nodes, left }) => !left && nodes.includes(holder)) &&
    likes.length === 1 &&
    likes[0] === it.cell.node
  );
}

/** Whether every record has lost a key and gained one in its place, with values of the same shape. */
const isRenamedColumn = (it: Comparison): boolean =>
  it.column.cells.length >= LEAST_RECORDS &&
  Math.min(it.profile.filled, it.nowProfile.filled) >= USUAL &&
  hasSameRank(it) &&
  commonShare(it.profile.formats, it.nowProfile.formats) >= SAME_OBJECT &&
  (Boolean(it.profile.formats.words) || commonShare(it.profile.shapes, it.nowProfile.shapes) >= SAME_OBJECT);

/** Whether more than its looks says that a value is the slot's. */
export function isProven(it: Comparison): boolean {
  if (!hasSamePicks(it) || hasEnteredArray(it)) return false;
  if (hasSameValues(it) || it.column.stored) return hasSameValues(it);
  const { page, slot } = it.query;
  const isNamed =
    hasSameKey(it) || plainKey(page, keysCompared(it).now.trail.at(-1) ?? '') === plainKey(page, slot.name);
  return (isNamed && isAtHome(it)) || isUnwrapped(it) || isRenamedColumn(it);
}

/** In JSON a key says what its value is, so the matter is seldom how a value looks. */
export const KEY_VETOES = {
  keyStillThere: {
    rulesOut: true,
    ofColumn({ query: { page, slot, rows, stored }, column }) {
      const isAnswered = ([start]: readonly PageNode[]): boolean =>
        slot.locators.some(({ xpath }) => {
          const { nodes, left } = reachOf(page, xpath, start as PageNode);
          return nodes.every((node) => isVoid(node) || (!left && isScalar(node) && !textLength(node)));
        });
      const isThere = stored.some(isOnlyMatch) || mean(rows, isAnswered) > 0.5;
      return !column.stored && isThere && 'is not under the saved key, which is still there';
    },
  },
  anotherKey: {
    rulesOut: true,
    ofColumn(it) {
      const { page, slot } = it.query;
      const isKnown = slot.examples.some(({ keys }) =>
        keys?.others.includes(differenceOf(page, keys.trail, keysCompared(it).now.trail)),
      );
      return !isOnlyMatch(it.column) && isKnown && 'was in the labelled data too, as something else';
    },
  },
  anotherItem: {
    rulesOut: true,
    ofColumn: (it) => !it.column.stored && !hasSamePicks(it) && 'is in another item of an array',
  },
  anotherPlace: {
    ofColumn: (it) =>
      isOnlyMatch(it.column) &&
      it.query.slot.examples.every(({ keys }) => keys && blockCountOf(keys)) &&
      !hasSamePicks(it) &&
      !hasSameValues(it) &&
      'is known only by its place among scripts or attributes that have changed',
  },
  anotherThing: {
    ofColumn(it) {
      const { page, slot } = it.query;
      const isAsked = isWholePage(it.cell.row) && !hasSameValues(it);
      const rival = isAsked && newRivalOf(page, it.cell.node, labelledKeys(slot));
      return Boolean(rival) && 'may be another thing’s, since the page now describes a second one of its kind';
    },
  },
  formerPrice: {
    ofCell: ({ node, text }, { page, slot }) =>
      /^[\d.,]+$/.test(text) &&
      isMarkedAsFormer(page, node, labelledKeys(slot)) &&
      'is marked as a former or list price',
  },
  unproven: {
    ofColumn: (it) =>
      !isOnlyMatch(it.column) && !isProven(it) && 'has neither the old key in its place nor the old value',
  },
} satisfies Record<string, Veto>;
