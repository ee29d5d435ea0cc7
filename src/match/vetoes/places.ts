import { SURE_CAPTION } from '../../page/caption-strength.ts';
import { leafBefore, leavesOf, outermost } from '../../page/leaves.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { ancestorsOf, contains, textOf } from '../../page/page.ts';
import { PROSE_LENGTH } from '../../page/prose.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { SAME_CAPTION } from '../../text/caption.ts';
import { SUGGESTIONS } from '../../text/lexicon/notices.ts';
import { quote } from '../../text/phrases.ts';
import { hadText } from '../evidence/fingerprint.ts';
import { areInCard } from '../evidence/items.ts';
import { secondSourceOn } from '../evidence/metadata.ts';
import { isCounterExample } from '../evidence/place.ts';
import { isPriceSlot } from '../evidence/prices.ts';
import { hashOfText, headingLeavesOf } from '../evidence/texts.ts';
import type { Comparison, Neighbour } from '../query.ts';
import { isFoundByName } from '../query.ts';
import { failedRules, lastingRules } from '../rules.ts';
import { likeness } from '../signals/captions.ts';
import { isNextNumber } from '../signals/paging.ts';
import type { Veto } from './veto.ts';
import { isConfirmed, isOnPage } from './veto.ts';

export const hasSameCaption = (it: Comparison): boolean =>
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

/** The two nearest headings before a place among a page's texts. */
function headingsAbove(page: Page, place: number): PageNode[] {
  const places = headingLeavesOf(page);
  const nearest = places[place - 1] ?? -1;
  return [nearest, places[nearest - 1] ?? -1].flatMap((at) => {
    const leaf = leavesOf(page).all[at];
    return (leaf && ancestorsOf(leaf).findLast(({ traits }) => traits & Trait.heading)) ?? [];
  });
}

/** Whether a heading starts a part of the page that is about something else: a new box, or a second one like the value's. */
function setsApart({ was, now, cell, query: { page }, example, fingerprint }: Comparison, heading: PageNode): boolean {
  const box = heading.parent as PageNode;
  const title = textOf(page, heading);
  if (!fingerprint || heading.traits & Trait.mainHeading || !contains(box, cell.node)) return false;
  if (SUGGESTIONS.test(title)) return true;
  const { tagClass, rank } = tagClassesOf(page);
  const isNewBox =
    !hadText(fingerprint, tagClass[box.id] as number) &&
    !(box.textTraits & Trait.mainHeading) &&
    `${was.trail}` !== `${now.trail}`;
  const isSecondHome = ancestorsOf(cell.node).some(
    ({ id }) => id > heading.id && rank[id] && example.homes?.includes(tagClass[id] as number),
  );
  return !hadText(fingerprint, hashOfText(title)) && (isNewBox || isSecondHome);
}

export const isNowOneOfMany = ({ was, now }: Comparison): boolean =>
  was.tagClassCount <= 2 && was.itemCount === 1 && now.tagClassCount > 2 && now.captionStrength < SURE_CAPTION;

/** What is wrong with where a page's one value stands. */
export const placeVetoes = {
  counterExample: {
    rulesOut: true,
    ofColumn: (it) =>
      isUnvouched(it) &&
      !hasSameCaption(it) &&
      isCounterExample(it.query.page, it.query.slot, it.cell) &&
      'stands where something else stood on the labelled page',
  },
  underAnotherHeading: {
    rulesOut: true,
    ofColumn(it) {
      const { was, now, query } = it;
      if (!mayBeAnother(it) || query.slot.many || `${was.heading}` === `${now.heading}`) return false;
      const heading = headingsAbove(query.page, now.place).find((each) => setsApart(it, each));
      return heading !== undefined && `stands under ${quote(textOf(query.page, heading))}, and the example did not`;
    },
  },
  ofAnotherItem: {
    ofColumn(it) {
      const { was, now, cell, query } = it;
      const name = mayBeAnother(it) && isPriceSlot(query.slot) ? leafBefore(query.page, cell.node) : undefined;
      const isNamed = name && name.traits & Trait.link && outermost(cell.node).parent === outermost(name).parent;
      return Boolean(isNamed) && `${was.trail}` !== `${now.trail}` && 'follows the name of another item';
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
          (now.hasTwin && was.after !== now.after && now.length < PROSE_LENGTH) ||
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
} satisfies Record<string, Veto>;
