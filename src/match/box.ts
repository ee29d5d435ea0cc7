import { leafAfter, outermost } from '../page/leaves.ts';
import type { Page, PageNode } from '../page/page.ts';
import { contains, textLength } from '../page/page.ts';
import { holds } from '../page/rows.ts';
import { isWholly } from '../page/shown-text.ts';
import { Trait } from '../page/traits.ts';
import { SIDE_PRICE_WORDS } from '../text/lexicon/prices.ts';
import { SURE_CURRENCY } from '../text/money.ts';
import { quote } from '../text/phrases.ts';
import type { Slot } from '../wrapper/index.ts';
import { areNested, cellAt, followed } from './cells.ts';
import { secondSourceOn } from './evidence/metadata.ts';
import { isCounterExample, isRejected } from './evidence/place.ts';
import {
  amountOf,
  holdsSeveralPrices,
  isFormerPrice,
  newTerms,
  pricesInBox,
  standingOf,
  termsOf,
} from './evidence/prices.ts';
import type { Cell } from './query.ts';

/** A sum that is less than this share of a price is no rival to it. */
const LEAST_SHARE = 0.1;
/** With more words than this, a sum is explained by them, whatever they are. */
export const FEW_WORDS = 2;
/** The cents of a price, in an element after it. */
const CENTS = /^[.,]?\d\d(?!\d)/;

/** Two prices with a dash between them are one value. */
const RANGE =
  /^\D{1,4}\d[\d.,]* [-–—~〜] \D{1,4}\d[\d.,]*$|^\D{1,4}\d[\d.,]*[–—~〜]\D{1,4}\d[\d.,]*$|^\d[\d., ]*[^\d-]{1,4}(?:[–—~〜] ?| ?- )\d[\d., ]*\D{1,4}$/;
const SIGN_AFTER = new RegExp(`^ ?${SURE_CURRENCY}$`);

/** A price whose sign or cents stand outside its node, with them. */
export function wholeAmount(page: Page, slot: Slot, cell: Cell): Cell {
  const outer = outermost(cell.node);
  const next = /^\d[\d., ]*$/.test(cell.text) ? leafAfter(page, outer) : undefined;
  const sign = next && contains(outer.parent as PageNode, next) ? page.text.slice(outer.textEnd, next.textEnd) : '';
  if (SIGN_AFTER.test(sign)) return { ...cell, text: cell.text + sign };
  const isCut =
    /\d[.,]?$/.test(cell.text) &&
    !/[.,]\d\d$/.test(cell.text) &&
    CENTS.test(page.text.slice(outer.textEnd, outer.textEnd + 4));
  const parent = isCut && outer.parent && cellAt(page, slot, { ...cell, node: outer.parent });
  if (parent && parent.text.length < cell.text.length + 10) return followed(parent);
  return isCut ? { ...cell, rival: 'runs on into digits beside it' } : cell;
}

/**
 * The price that is charged, of those in a cell's box. Where the labelled page had one price and there are now more,
 * something must say which: the second source, a line through one, or what is written with them.
 */
export function chargedPrice(page: Page, slot: Slot, found: Cell): Cell {
  // In JSON another price has another key.
  if (page.cues.keys) return found;
  const cell = wholeAmount(page, slot, found);
  if (RANGE.test(cell.text)) return cell;
  const isContainer = holdsSeveralPrices(cell);
  const others = pricesInBox(page, cell).flatMap((node) => {
    const other = (isContainer || !areNested({ node }, cell)) && cellAt(page, slot, { node, row: cell.row });
    return other && !isWholly(page, node, Trait.hidden) && !isFormerPrice(page, other) && !isRejected(page, slot, other)
      ? other
      : [];
  });
  if (!others.length) return cell;
  const agreement = (each: Cell): number => secondSourceOn(page, slot, each.text) ?? 0;
  const isOut =
    isContainer || isWholly(page, cell.node, Trait.hidden) || isFormerPrice(page, cell) || isRejected(page, slot, cell);
  const own = isOut ? 0 : agreement(cell);
  const agreeing = others.find(
    (other) => agreement(other) > own && standingOf(page, slot, other).terms.length <= FEW_WORDS,
  );
  if (agreeing || own) return agreeing ? followed(agreeing) : cell;
  const amount = amountOf(cell.text);
  const rivals = others
    .filter((other) => (isOut || amountOf(other.text) !== amount) && !isCounterExample(page, slot, other))
    .map((other) => ({ other, amount: amountOf(other.text), ...standingOf(page, slot, other) }));
  const plain = rivals.filter(({ terms }) => !terms.length);
  const only = (some: typeof rivals): Cell | undefined =>
    some[0] && some.every((each) => each.amount === some[0]?.amount) ? followed(some[0].other) : undefined;
  if (isOut || newTerms(slot, termsOf(page, cell)).length) {
    const successor = only(plain.filter(({ isCharged }) => isCharged)) ?? only(plain);
    return successor ?? (isContainer && plain.length ? { ...cell, rival: 'holds several prices' } : cell);
  }
  // A price for each kilo has no rival in the price of the pack.
  if (termsOf(page, cell).includes('per')) return cell;
  const lower = rivals.filter(
    ({ terms, ...rival }) =>
      rival.amount < amount &&
      rival.amount > LEAST_SHARE * amount &&
      terms.length <= FEW_WORDS &&
      !terms.some((word) => word === 'per' || SIDE_PRICE_WORDS.test(word)),
  );
  if (!lower[0]) return cell;
  const reduced =
    standingOf(page, slot, cell).isCharged && lower.some((each) => each.terms.length)
      ? undefined
      : only(lower.filter(({ isCharged, terms }) => isCharged && !terms.length));
  return (
    reduced ?? {
      ...cell,
      rival: `stands beside a lower price, ${quote(lower[0].other.text)}, and nothing says which is charged`,
    }
  );
}

/** Where a page hides one text to show another, as "In stock" and "Sold out", the one that is shown. */
export function shownInPlaceOf(page: Page, slot: Slot, cell: Cell): Cell {
  const outer = cell.node.textTraits & Trait.hidden && !cell.attribute ? outermost(cell.node) : undefined;
  const wasHidden = slot.examples.some(({ signature }) => signature.traits & Trait.hidden);
  if (!outer?.parent || wasHidden || !holds(cell.row, outer.parent) || !isWholly(page, outer, Trait.hidden))
    return cell;
  const [node, another] = outer.parent.children.filter(
    (each) => textLength(each) && !isWholly(page, each, Trait.hidden),
  );
  const shown = node?.tag === outer.tag && !another ? cellAt(page, slot, { node, row: cell.row }) : undefined;
  return shown && !isCounterExample(page, slot, shown) ? followed(shown) : cell;
}
