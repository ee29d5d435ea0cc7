import { hasHeader, SURE_CAPTION } from '../page/captions.ts';
import type { Page, PageNode } from '../page/page.ts';
import { ancestorsOf, textLength, textOf } from '../page/page.ts';
import { cardKeyOf } from '../page/row-keys.ts';
import { isWholePage } from '../page/rows.ts';
import { isWholly, UNREAD } from '../page/shown-text.ts';
import { tagClassesOf } from '../page/tag-classes.ts';
import { Trait } from '../page/traits.ts';
import { isPositional } from '../selectors/position.ts';
import { bare, SAME_CAPTION } from '../text/caption.ts';
import { hasFormat } from '../text/formats.ts';
import { stemsOf } from '../text/words.ts';
import type { Profile, Slot } from '../wrapper/index.ts';
import { evidenceOf } from './evidence/column.ts';
import { hadText } from './evidence/fingerprint.ts';
import { secondSourceOn } from './evidence/metadata.ts';
import { isCounterExample } from './evidence/place.ts';
import { isFormerPrice, isPriceSlot, newTerms, termsOf } from './evidence/prices.ts';
import { hashOfText, isPlaceholder } from './evidence/texts.ts';
import { captionPlaces, followsOneOf } from './evidence/vacancy.ts';
import type { Cell, Column, Comparison, Query } from './query.ts';
import { isFoundByName, isOnlyMatch } from './query.ts';
import { hasNeighboursCaption, likeness } from './signals/captions.ts';
import { hasKindredName, steadyKey } from './signals/names.ts';
import { named } from './signals/slot-name.ts';
import { sharedValues } from './signals/text.ts';

/** One slot on one page. A list's `profile` is that of its column there. */
export interface CellContext {
  readonly page: Page;
  readonly slot: Slot;
  readonly profile?: Profile;
}

/**
 * A reason not to give a value, however well it scores, for what is too rare in any corpus to be left to weights. It is
 * asked of each cell that is read, or once of a column.
 */
export interface Veto {
  /** The candidate is not the value, so another may be. Any other veto leaves it to the user. */
  readonly rulesOut?: true;
  ofCell?(cell: Cell, context: CellContext): string | false | undefined;
  ofColumn?(comparison: Comparison): string | false;
}

export const NOT_SHOWN = 'is not shown on the page';
/** A hidden element with more text than this around a value is a section, such as a closed tab. */
const LEAST_SECTION = 80;
/** From this share on, a format is the column's. */
const USUAL = 0.7;

const had = ({ examples }: Slot, trait: number): boolean => examples.some(({ signature }) => signature.traits & trait);
const isOnPage = ({ cell }: Comparison): boolean => isWholePage(cell.row);
const isConfirmed = ({ page, slot }: CellContext, { text }: Cell): boolean => Boolean(secondSourceOn(page, slot, text));
const hasSameCaption = (it: Comparison): boolean =>
  it.was.captionStrength >= SURE_CAPTION && likeness(it) >= SAME_CAPTION;

/** On an unchanged template a slot that is not in its place is gone, unless something names its new place. */
const mayBeAnother = (it: Comparison): boolean =>
  isOnPage(it) && it.sameTemplate > 0.5 && it.cell.text !== it.example.value && !isConfirmed(it.query, it.cell);

function isHiddenAlone(page: Page, { node, row }: Cell): boolean {
  if (!isWholly(page, node, Trait.hidden)) return false;
  const top = ancestorsOf(node).findLast(({ traits }) => traits & Trait.hidden) ?? node;
  return top.depth > row[0].depth && textLength(top) < textLength(node) + LEAST_SECTION;
}

/** Whether a column that only its place vouches for has the words that another slot had, and none of its own. */
function hasNeighboursValues({ page, slot, slots }: Query, { cells, stored }: Column, rows: number): boolean {
  if (cells.length < 2 || cells[0].attribute || !stored?.locators.every(isPositional)) return false;
  const { profile, signature } = evidenceOf(page, slot, cells, rows);
  const shared = (was: Profile): number => sharedValues(was, profile);
  const isTheirs = (other: Slot): boolean =>
    Boolean(other.profiles?.some((was) => shared(was) >= Math.max(2, profile.values.length / 3)));
  return (
    (profile.formats.words ?? 0) >= 0.5 && !signature.caption && slots.some(isTheirs) && !slot.profiles?.some(shared)
  );
}

export const VETOES = {
  hidden: {
    rulesOut: true,
    ofCell: (cell, { page, slot }) =>
      !cell.attribute && !had(slot, Trait.hidden) && isHiddenAlone(page, cell) && NOT_SHOWN,
  },
  formerPrice: {
    rulesOut: true,
    ofCell: (cell, { page, slot }) =>
      !had(slot, Trait.struck) &&
      (isPriceSlot(slot) ? isFormerPrice(page, cell) : !cell.attribute && isWholly(page, cell.node, Trait.struck)) &&
      'is struck out, or marked as a former price',
  },
  priceWithTerms: {
    rulesOut: true,
    ofCell(cell, context) {
      const isPrice = isPriceSlot(context.slot) && hasFormat(cell.text, 'price');
      const terms = isPrice ? newTerms(context.slot, termsOf(context.page, cell)) : [];
      return terms.length > 0 && !isConfirmed(context, cell) && 'is a price with terms attached, unlike the example';
    },
  },
  rivalInBox: { ofCell: ({ rival }) => rival },
  placeholder: {
    ofCell: ({ text }, { slot }) =>
      isPlaceholder(text) &&
      !slot.examples.some(({ value }) => isPlaceholder(value)) &&
      'is a placeholder that the page has not filled in',
  },
  unstyled: {
    ofCell({ node }, { page, slot }) {
      const unread = page.cues.computedStyles ? [] : slot.examples.flatMap((example) => example.unread ?? []);
      const { tagClass } = tagClassesOf(page);
      const isBack = (part: PageNode): boolean => textLength(part) > 0 && unread.includes(tagClass[part.id] as number);
      const isUnstyled =
        unread.length > 0 &&
        !(node.textTraits & ~node.traits & UNREAD) &&
        page.nodes.slice(node.id + 1, node.end).some(isBack);
      return isUnstyled && 'holds text that a style sheet hid when it was labelled, so it takes a browser to read';
    },
  },
  otherFormat: {
    ofCell({ text, attribute }, { slot, profile }) {
      if (attribute || /\d/.test(text) || slot.examples.some(({ value }) => !/\d/.test(value))) return false;
      const kind = ['price', 'date', 'number'].find((each) => (profile?.formats[each] ?? 0) >= USUAL);
      return kind && `is unlike the ${kind}s in the rest of its column`;
    },
  },
  counterExample: {
    rulesOut: true,
    ofColumn: (it) =>
      mayBeAnother(it) &&
      !hasSameCaption(it) &&
      isCounterExample(it.query.page, it.query.slot, it.cell) &&
      'stands where something else stood on the labelled page',
  },
  leftHome: {
    rulesOut: true,
    ofColumn(it) {
      const { tagClass, counts } = tagClassesOf(it.query.page);
      const around = [it.cell.node, ...ancestorsOf(it.cell.node)].map(({ id }) => tagClass[id]);
      const isAway = Boolean(it.example.homes?.some((home) => counts.get(home) === 1 && !around.includes(home)));
      const isNamed = hasSameCaption(it) && it.now.captionStrength === 1;
      return isAway && !isNamed && mayBeAnother(it) && 'is outside the part of the page that held the value';
    },
  },
  contradicted: {
    ofColumn: (it) =>
      isOnPage(it) &&
      isPriceSlot(it.query.slot) &&
      secondSourceOn(it.query.page, it.query.slot, it.cell.text) === 0 &&
      'differs from the data that the page gives to search engines',
  },
  anotherCaption: {
    rulesOut: true,
    ofColumn(it) {
      const { was, now, column, sameTemplate, query } = it;
      if (was.captionStrength < SURE_CAPTION || likeness(it) >= SAME_CAPTION) return false;
      if (now.captionStrength < SURE_CAPTION && !(sameTemplate === 1 && hasNeighboursCaption(it))) return false;
      // `class="price"` vouches for a price whose caption has become "Now".
      const isNamed = isFoundByName(column) && stemsOf(was.caption ?? '').some((word) => now.ownNames.includes(word));
      const places = isOnPage(it) ? captionPlaces(query) : [];
      const isStillThere = isOnPage(it)
        ? places.length > 0 && !followsOneOf(places, now.place)
        : hasHeader(query.page, it.cell.node, was.caption ?? '');
      // A list's header may be reworded while its column stays.
      const isUnchanged = isOnPage(it) && (sameTemplate > 0.5 || isOnlyMatch(column) || hasNeighboursCaption(it));
      const isAnother = isStillThere || (isUnchanged && !isConfirmed(query, it.cell));
      return !isNamed && isAnother && `has another caption, “${bare(now.caption ?? '')}”`;
    },
  },
  unnamedNumber: {
    // One column of numbers looks like any other.
    ofColumn(it) {
      const { was, now, nowProfile, profile, column, query } = it;
      const isRenamed = query.page.cues.names
        ? !column.stored
        : Boolean(was.caption && now.caption) && likeness(it) < SAME_CAPTION;
      const isKnown =
        hasKindredName(it) ||
        named(it, (word) => word in now.names) ||
        sharedValues(profile, nowProfile) === Math.max(2, profile.values.length);
      return (
        !isOnPage(it) &&
        isRenamed &&
        (nowProfile.formats.number ?? 0) > 0.5 &&
        !isKnown &&
        'is a column of numbers under another name'
      );
    },
  },
  widerRow: {
    ofColumn: (it) =>
      isOnPage(it) &&
      it.was.rowCells === 2 &&
      (it.now.rowCells ?? 0) > 2 &&
      hasSameCaption(it) &&
      !isConfirmed(it.query, it.cell) &&
      (it.cell.node.parent?.children.filter(textLength).length ?? 0) > 2 &&
      'is one of several values in a row that had one',
  },
  inAnotherRow: {
    // A label in the first row may mean that row or whichever is first, so it is asked about.
    ofColumn(it) {
      const { was, now, fingerprint, cell } = it;
      const { page } = it.query;
      const key = steadyKey(it) && now.key ? cardKeyOf(page, cell.node) : undefined;
      if (!key) return false;
      if (now.key === was.key) return was.keyRank === 0 && now.keyRank > 0 && 'is no longer in the first row';
      const isStillThere = key.all.some((node) => hashOfText(textOf(page, node)) === was.key);
      const wasThere = was.keyRank > 0 && fingerprint !== undefined && hadText(fingerprint, now.key);
      return (isStillThere || wasThere) && `belongs to “${textOf(page, key.node)}”, and the example did not`;
    },
  },
  swapped: {
    // Columns with each other's values have been swapped if the records are the same. If not, they may be home and away.
    ofColumn({ query, column, neighbours }) {
      if (!query.stored.some((each) => hasNeighboursValues(query, each, query.rows.length))) return false;
      const areSameRecords = neighbours.some(
        ({ comparison: it }) =>
          it.column.stored &&
          it.nowProfile.formats.words &&
          it.nowProfile.distinct > 0.8 &&
          sharedValues(it.profile, it.nowProfile) >= Math.max(2, it.profile.values.length / 4),
      );
      return (
        (Boolean(column.stored) || !areSameRecords) &&
        'has changed places with another slot’s values, or the records have'
      );
    },
  },
} satisfies Record<string, Veto>;
