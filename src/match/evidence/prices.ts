import { cached } from '../../common/memo.ts';
import { leafBefore, leavesOf, nestOf, outermost } from '../../page/leaves.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { commonAncestor, contains, isElement, textLength, textOf } from '../../page/page.ts';
import { holds } from '../../page/rows.ts';
import { isWholly, shownText } from '../../page/shown-text.ts';
import { Trait } from '../../page/traits.ts';
import { formatOf, hasFormat } from '../../text/formats.ts';
import { hash } from '../../text/hash.ts';
import {
  CHARGED_PRICE_WORDS,
  FORMER_PRICE_NAME,
  FORMER_PRICE_WORDS,
  PER_UNIT,
  PERIOD,
  PLAIN_PRICE_WORDS,
  SIDE_PRICE_WORDS,
} from '../../text/lexicon/prices.ts';
import { ANY_CURRENCY, SURE_CURRENCY } from '../../text/money.ts';
import { wordsOf } from '../../text/words.ts';
import type { Slot } from '../../wrapper/index.ts';
import type { Cell } from '../query.ts';
import { namesOf } from './names.ts';

const LONGEST_PRICE = 40;
/** A text with more words than this mentions a price, and is not one. */
const MOST_WORDS = 2;
/** The text of an element that holds one price and what is said of it. */
const LONGEST_PHRASE = 60;
/** How far a price's box reaches: in texts to either side, and in levels above it. */
const BOX_TEXTS = 6;
const BOX_LEVELS = 4;
const SUM = new RegExp(`${SURE_CURRENCY} ?\\d[\\d.,]*|\\d(?:[\\d.,]| (?=\\d{3}))* ?${SURE_CURRENCY}`, 'g');
const CURRENCY = new RegExp(ANY_CURRENCY, 'g');

const sumsIn = (text: string): number => text.match(SUM)?.length ?? 0;

/** Near enough to compare two prices of one page, whatever marks their thousands. */
export function amountOf(text: string): number {
  const [digits = ''] = /\d(?:[\d.,]| (?=\d{3}))*/.exec(text.match(SUM)?.[0] ?? text) ?? [];
  const [, whole = '', cents = '0'] = /^(.*?)(?:[.,](\d\d?))?[.,]?$/.exec(digits) ?? [];
  return Number(`${whole.replace(/\D/g, '')}.${cents}`);
}

/** Whether the slot was labelled on single prices that are charged. */
export const isPriceSlot = cached(
  ({ examples, many, part }: Slot): boolean =>
    !many &&
    !part &&
    examples.length > 0 &&
    examples.some(
      ({ value, attribute }) => !attribute && formatOf(value) === 'price' && wordsIn(value).length <= MOST_WORDS,
    ) &&
    examples.every(({ value, signature }) => sumsIn(value) < 2 && !(signature.traits & Trait.struck)),
);

const wordsIn = (text: string): string[] => wordsOf(text.replace(CURRENCY, ' ').replace('%', ' percent '));

/** The words that go with a price: its own, and those of the loose text around it. */
export function termsOf(page: Page, { node, text }: Pick<Cell, 'node' | 'text'>): string[] {
  const outer = outermost(node);
  const [before, after] = [-1, 1].map((side) => {
    const other = outer.parent?.children[outer.index + side];
    return other?.tag === '#text' && !sumsIn(textOf(page, other)) ? textOf(page, other) : '';
  });
  // Between two prices, a text is the caption of the second.
  const next = outer.parent?.children[outer.index + 2];
  const trailing = next && sumsIn(textOf(page, next).slice(0, LONGEST_PRICE)) ? '' : after;
  const tail = page.text.slice(node.textEnd, node.textEnd + 12);
  const isOwnTail = (outer.parent?.textEnd ?? 0) > node.textEnd;
  const unit =
    PER_UNIT.test(tail) || / ?\/ ?[\p{L}\d]/u.test(text.slice(-12))
      ? 'per'
      : ((isOwnTail ? PERIOD.exec(tail)?.[0] : undefined) ?? '');
  return wordsIn(`${before?.slice(-LONGEST_PHRASE)} ${text} ${unit} ${trailing?.slice(0, LONGEST_PHRASE)}`);
}

/** The terms that the slot's examples did not have, and that say more than that it is the price. */
export const newTerms = ({ examples }: Slot, words: string[]): string[] =>
  words.filter(
    (word) =>
      !PLAIN_PRICE_WORDS.has(word) &&
      !CHARGED_PRICE_WORDS.has(word) &&
      !examples.some(
        ({ terms, value, signature }) =>
          terms?.includes(hash(word)) ??
          (signature.lineShare < 1 || signature.caption || wordsIn(value).includes(word)),
      ),
  );

/** The nested nodes of a price, and an element around them that holds little else. */
function boxOf(page: Page, node: PageNode): PageNode[] {
  const nest = nestOf(node);
  const parent = nest[0]?.parent;
  const isOwn =
    parent &&
    textLength(parent) <= LONGEST_PHRASE &&
    !(parent.textTraits & (Trait.heading | Trait.control)) &&
    sumsIn(textOf(page, parent)) === 1;
  return isOwn ? [parent, ...nest] : nest;
}

const stemsAround = (page: Page, nodes: PageNode[]): string[] =>
  nodes.flatMap(({ id }) => namesOf(page).words[id] ?? []);

/** Whether a price is struck out, or marked by its names or its caption as one that is no longer charged. */
export function isFormerPrice(
  page: Page,
  { node, text, attribute }: Pick<Cell, 'node' | 'text' | 'attribute'>,
): boolean {
  if (attribute || isWholly(page, node, Trait.struck)) return !attribute;
  if (text.length > LONGEST_PRICE || !hasFormat(text, 'price')) return false;
  const leaf = leafBefore(page, node);
  const captions = [leaf && textLength(leaf) < LONGEST_PRICE ? textOf(page, leaf) : '', text].map((each) =>
    sumsIn(each) && each !== text ? '' : wordsIn(each).join(' '),
  );
  const inner = page.nodes
    .slice(node.id, node.end)
    .find((each) => sumsIn(textOf(page, each)) === 1 && !each.children.some((child) => sumsIn(textOf(page, child))));
  const named = [...boxOf(page, node), ...(inner && sumsIn(text) === 1 ? nestOf(inner) : [])].filter(
    (each) => textLength(each) < text.length + 15,
  );
  return (
    stemsAround(page, named).some((word) => FORMER_PRICE_NAME.test(word)) ||
    captions.some((each) => FORMER_PRICE_WORDS.test(each))
  );
}

/** The smallest value that holds a leaf and is a price. */
export function priceAround(page: Page, leaf: PageNode): PageNode | undefined {
  for (let at: PageNode | null = leaf; at && textLength(at) <= LONGEST_PHRASE; at = at.parent) {
    const sums = sumsIn(shownText(page, at));
    if (sums) return sums === 1 ? (nestOf(at).findLast(isElement) ?? at) : undefined;
  }
  return undefined;
}

/** The prices within a cell and beside it, up to the next heading, button or table cell. */
export function pricesInBox(page: Page, { node, row }: Cell): PageNode[] {
  const { all, before } = leavesOf(page);
  const [first, end] = [before[node.id] as number, before[node.end] as number];
  const outer = outermost(node);
  const isNear = (leaf: PageNode | undefined): leaf is PageNode => {
    const shared = leaf && holds(row, leaf) && commonAncestor(outer, leaf);
    const isApart = leaf && leaf.traits & ~node.traits & (Trait.heading | Trait.control | Trait.link);
    return Boolean(
      shared && !isApart && shared.depth >= outer.depth - BOX_LEVELS && !/^(tr|tbody|dl)$/.test(shared.tag),
    );
  };
  const leaves = all.slice(first, Math.min(end, first + 2 * BOX_TEXTS));
  for (let at = first - 1; at >= first - BOX_TEXTS && isNear(all[at]); at--) leaves.unshift(all[at] as PageNode);
  for (let at = end; at < end + BOX_TEXTS && isNear(all[at]); at++) leaves.push(all[at] as PageNode);
  if (leaves.length < 2) return [];
  const prices = new Set(leaves.flatMap((leaf) => (/\d/.test(textOf(page, leaf)) && priceAround(page, leaf)) || []));
  // Of "$64" and the "$64.99" around it, the larger is the price.
  return [...prices].filter((price) => ![...prices].some((other) => other !== price && contains(other, price)));
}

export const holdsSeveralPrices = ({ text }: Pick<Cell, 'text'>): boolean => sumsIn(text) > 1;

/** What is said of a price: that it is charged, nothing, or `terms` that make it another kind of sum. */
export function standingOf(page: Page, slot: Slot, cell: Cell): { isCharged: boolean; terms: string[] } {
  const box = boxOf(page, cell.node);
  const words = [...termsOf(page, cell), ...wordsIn(textOf(page, box[0] as PageNode))];
  const isNegative = /^[-−–]/.test(cell.text);
  const stems = stemsAround(page, box);
  const terms = [
    ...new Set(newTerms(slot, words)),
    ...(isNegative ? ['off'] : []),
    ...stems.filter((each) => SIDE_PRICE_WORDS.test(each) && each !== 'offer'),
  ];
  const isCharged =
    box.some(({ tag }) => tag === 'ins') || [...words, ...stems].some((word) => CHARGED_PRICE_WORDS.has(word));
  return { isCharged, terms };
}
