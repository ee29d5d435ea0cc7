import { SURE_CAPTION } from '../page/caption-strength.ts';
import { hasColumnNamed } from '../page/headers.ts';
import { leavesOf, outermost } from '../page/leaves.ts';
import type { Page, PageNode } from '../page/page.ts';
import { ancestorsOf, contains, textLength, textOf } from '../page/page.ts';
import { cardKeyOf } from '../page/row-keys.ts';
import { isWholePage } from '../page/rows.ts';
import { isWholly, UNREAD } from '../page/shown-text.ts';
import { tagClassesOf } from '../page/tag-classes.ts';
import { Trait } from '../page/traits.ts';
import { isPositional } from '../selectors/position.ts';
import { bare, SAME_CAPTION } from '../text/caption.ts';
import { formatOf, hasFormat } from '../text/formats.ts';
import { SUGGESTIONS } from '../text/lexicon/notices.ts';
import { quote } from '../text/phrases.ts';
import { stemsOf } from '../text/words.ts';
import type { Example, Profile, Slot } from '../wrapper/index.ts';
import { FEW_WORDS } from './box.ts';
import { textKind } from './evidence/appearance.ts';
import { evidenceOf } from './evidence/column.ts';
import { hadText } from './evidence/fingerprint.ts';
import { areInCard } from './evidence/items.ts';
import { secondSourceOn } from './evidence/metadata.ts';
import { isCounterExample, placeOf } from './evidence/place.ts';
import { isFormerPrice, isPriceSlot, newTerms, termsOf } from './evidence/prices.ts';
import { hashOfText, headingLeavesOf, isPlaceholder } from './evidence/texts.ts';
import { captionPlaces, followsOneOf } from './evidence/vacancy.ts';
import type { Cell, Column, Comparison, Neighbour, Query } from './query.ts';
import { isFoundByName, isOnlyMatch } from './query.ts';
import { failedRules, lastingRules } from './rules.ts';
import { hasNeighboursCaption, likeness } from './signals/captions.ts';
import { hasKindredName, steadyKey } from './signals/names.ts';
import { isNextNumber } from './signals/paging.ts';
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
/** A hidden element with this much text is a section, such as a closed tab, and no stand-in for a value. */
const LEAST_SECTION = 60;
/** From this share on, a format is the column's. */
const USUAL = 0.7;

const had = ({ examples }: Slot, trait: number): boolean => examples.some(({ signature }) => signature.traits & trait);
const isOnPage = ({ cell }: Comparison): boolean => isWholePage(cell.row);
const isConfirmed = ({ page, slot }: CellContext, { text }: Cell): boolean => Boolean(secondSourceOn(page, slot, text));
const hasSameCaption = (it: Comparison): boolean =>
  it.was.captionStrength >= SURE_CAPTION && likeness(it) >= SAME_CAPTION;

const isUnvouched = (it: Comparison): boolean =>
  isOnPage(it) && it.cell.text !== it.example.value && !isConfirmed(it.query, it.cell) && !isNextNumber(it);

/** On an unchanged template a slot that is not in its place is gone, unless something names its new place. */
const mayBeAnother = (it: Comparison): boolean => it.sameTemplate > 0.5 && isUnvouched(it);

/** Whether a slot that stood right beside this one no longer does. */
function hasMoved({ was, now, example }: Comparison, { comparison: other, confidence }: Neighbour): boolean {
  const gap = other.was.place - was.place;
  return (
    other.example.page === example.page &&
    Math.abs(gap) === 1 &&
    confidence > 0.3 &&
    other.now.place - now.place !== gap
  );
}

/** Whether a value is hidden, and not as part of a section: a long one, or one that is folded away with its only caption. */
function isHiddenAlone({ page, slot }: CellContext, { node, row, text }: Cell): boolean {
  if (!isWholly(page, node, Trait.hidden)) return false;
  const top = ancestorsOf(node).findLast(({ traits }) => traits & Trait.hidden) ?? node;
  const isFolded = ({ value, signature: { caption } }: Example): boolean =>
    caption !== undefined &&
    value !== text &&
    textOf(page, top).includes(caption) &&
    page.text.indexOf(caption) === page.text.lastIndexOf(caption);
  const isSection = textLength(top) >= LEAST_SECTION || (!isPriceSlot(slot) && slot.examples.every(isFolded));
  return top.depth > row[0].depth && !isSection;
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

export const isNowOneOfMany = ({ was, now }: Comparison): boolean =>
  was.tagClassCount <= 2 && was.itemCount === 1 && now.tagClassCount > 2 && now.captionStrength < SURE_CAPTION;

export const VETOES = {
  hidden: {
    rulesOut: true,
    ofCell: (cell, context) =>
      !cell.attribute && !had(context.slot, Trait.hidden) && isHiddenAlone(context, cell) && NOT_SHOWN,
  },
  formerPrice: {
    rulesOut: true,
    ofCell: (cell, { page, slot }) =>
      !had(slot, Trait.struck) &&
      (isPriceSlot(slot) ? isFormerPrice(page, cell) : !cell.attribute && isWholly(page, cell.node, Trait.struck)) &&
      'is struck out, or marked as a former price',
  },
  chargedPrice: {
    rulesOut: true,
    ofCell: (cell, { page, slot }) =>
      slot.examples.every(({ signature }) => signature.traits & Trait.struck) &&
      formatOf(cell.text) === 'price' &&
      !isFormerPrice(page, cell) &&
      'is a price that is charged, and the example was a former one',
  },
  priceWithTerms: {
    rulesOut: true,
    ofCell(cell, context) {
      const isPrice = isPriceSlot(context.slot) && hasFormat(cell.text, 'price');
      const terms = isPrice ? newTerms(context.slot, termsOf(context.page, cell)) : [];
      return (
        terms.length > (terms.length && isConfirmed(context, cell) ? FEW_WORDS : 0) &&
        'is a price with terms attached, unlike the example'
      );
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
      if (attribute || /\d/.test(text) || slot.literals?.includes(text)) return false;
      // One labelled value stands for the column of a page with no list.
      const formats =
        profile?.formats ??
        (slot.examples.every(({ value }) => /\d/.test(value)) ? { [textKind(slot.examples[0]?.value ?? '')]: 1 } : {});
      const kind = ['price', 'date', 'number'].find((each) => (formats[each] ?? 0) >= USUAL);
      return kind && `is unlike the ${kind}s ${profile ? 'in the rest of its column' : 'that were labelled'}`;
    },
  },
  counterExample: {
    rulesOut: true,
    ofColumn: (it) =>
      isUnvouched(it) &&
      !hasSameCaption(it) &&
      isCounterExample(it.query.page, it.query.slot, it.cell) &&
      'stands where something else stood on the labelled page',
  },
  superseded: {
    rulesOut: true,
    // The user chose another value on a page that had both.
    ofColumn({ query: { page, slot, stored }, cell }) {
      const places =
        stored.length > 1 && isWholePage(cell.row) ? stored.map(({ cells }) => placeOf(page, cells[0])) : [];
      const own = places.length ? placeOf(page, cell) : 0;
      const chosen = slot.examples.find(
        ({ place = 0, lookAlikes = [] }) =>
          places.includes(place) &&
          (place === own ? places.some((other) => lookAlikes.includes(other)) : lookAlikes.includes(own)),
      );
      return chosen !== undefined && chosen.place !== own && 'was passed over for another value on this page';
    },
  },
  ofAnotherItem: {
    ofColumn(it) {
      const { was, now, cell, query } = it;
      if (!mayBeAnother(it)) return false;
      const { all } = leavesOf(query.page);
      const leaf = all[headingLeavesOf(query.page)[now.place - 1] ?? -1];
      const heading = leaf && ancestorsOf(leaf).findLast(({ traits }) => traits & Trait.heading);
      const isOver = heading?.parent && !(heading.traits & Trait.mainHeading) && contains(heading.parent, cell.node);
      const title = heading && isOver ? textOf(query.page, heading) : '';
      if (SUGGESTIONS.test(title) && `${was.heading}` !== `${now.heading}`) return `stands under ${quote(title)}`;
      const name = all[now.place - 1];
      const isNamed = name && name.traits & Trait.link && outermost(cell.node).parent === outermost(name).parent;
      return (
        Boolean(isNamed && isPriceSlot(query.slot) && `${was.trail}` !== `${now.trail}`) &&
        'follows the name of another item'
      );
    },
  },
  inCard: {
    ofColumn: (it) =>
      isOnPage(it) &&
      isNowOneOfMany(it) &&
      !isConfirmed(it.query, it.cell) &&
      (Boolean(it.column.stored?.ambiguity) || isPriceSlot(it.query.slot)) &&
      areInCard(it.query.page, [it.cell.node]) &&
      'belongs to one item of a list, and stood alone before',
  },
  boxChanged: {
    // Words that only their place tells from their neighbours may be a neighbour's, once those have come or gone.
    ofColumn(it) {
      const { was, now, column, cell, profile } = it;
      if (!mayBeAnother(it) || cell.attribute || isFoundByName(column) || likeness(it) || !profile.formats.words)
        return false;
      if (!was.blocks && now.blocks > 1) return 'holds several blocks of text, and the example held one';
      const isOfSeries = was.traits & Trait.link || (was.itemCount > 3 && was.itemRank === 0) || it.query.slot.many;
      const hasChanged =
        was.likeSiblings !== undefined &&
        was.likeSiblings !== now.likeSiblings &&
        (was.before !== now.before || was.after !== now.after);
      const isShifted =
        hasChanged &&
        ((now.likeSiblings ?? 0) < (was.likeSiblings ?? 0) ||
          it.neighbours.some((other) => hasMoved(it, other)) ||
          failedRules(lastingRules(it.query.slot.rules), cell).length > 0);
      return !isOfSeries && isShifted && 'is known only by its place among texts that have changed';
    },
  },
  oneOfSeveralNumbers: {
    // The hours without the minutes.
    ofColumn(it) {
      const { query, was, now, cell, column, sameTemplate } = it;
      const isLoose = isOnPage(it) && sameTemplate <= 0.5 && !isFoundByName(column) && /^\d+$/.test(cell.text);
      const line = isLoose && now.lineShare < was.lineShare - 0.1 && outermost(cell.node).parent;
      const numbers = (line && textOf(query.page, line).match(/\d+/g)?.length) || 0;
      return numbers > 1 && 'is one of several numbers in its line, and the example was not';
    },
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
        : hasColumnNamed(query.page, it.cell.node, was.caption ?? '');
      // A list's header may be reworded while its column stays.
      const isUnchanged = isOnPage(it) && (sameTemplate > 0.5 || isOnlyMatch(column) || hasNeighboursCaption(it));
      const isAnother = isStillThere || (isUnchanged && !isConfirmed(query, it.cell));
      return !isNamed && isAnother && `has another caption, “${bare(now.caption ?? '')}”`;
    },
  },
  renamedColumn: {
    // One column of numbers looks like any other, and so does one of words that has taken another's place.
    ofColumn(it) {
      const { was, now, nowProfile, profile, column, query } = it;
      const isRenamed = query.page.cues.names
        ? !column.stored
        : Boolean(was.caption && now.caption) && likeness(it) < SAME_CAPTION;
      const isAnonymous =
        (nowProfile.formats.number ?? 0) > 0.5 ||
        it.cell.text.endsWith('%') ||
        (Boolean(nowProfile.formats.words && column.stored) &&
          it.sameTemplate === 1 &&
          !likeness(it) &&
          !(was.traits & Trait.link));
      const isKnown =
        (hasKindredName(it) && !(isOnlyMatch(column) && !isFoundByName(column) && it.sameTemplate === 1)) ||
        named(it, (word) => word in now.names) ||
        sharedValues(profile, nowProfile) === Math.max(2, profile.values.length);
      return !isOnPage(it) && isRenamed && isAnonymous && !isKnown && 'is a column like it under another name';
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
      const stored = column.stored ? [column] : query.stored;
      if (!stored.some((each) => hasNeighboursValues(query, each, query.rows.length))) return false;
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
