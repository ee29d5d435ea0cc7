import { mapInSteps, type Task } from '../../common/task.ts';
import { chargedPrice, wholeAmount } from '../../match/box.ts';
import { agreementUnder, metadataOf } from '../../match/evidence/metadata.ts';
import { namesOf } from '../../match/evidence/names.ts';
import { amountOf, isFormerPrice, priceAround, standingOf } from '../../match/evidence/prices.ts';
import type { Cell } from '../../match/query.ts';
import { perPage } from '../../page/derived.ts';
import { innermost, nestOf, outermost } from '../../page/leaves.ts';
import { ancestorsOf, attributeOf, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { isWholly, shownText } from '../../page/shown-text.ts';
import { Trait } from '../../page/traits.ts';
import { hasFormat } from '../../text/formats.ts';
import { SIDE_PRICE_WORDS } from '../../text/lexicon/prices.ts';
import { wordsOf } from '../../text/words.ts';
import { BLANK_SLOT } from '../labels.ts';
import { distanceFromHeadline, keysLike, leavesNearHeadline } from './headline.ts';
import { PRICE } from './kinds.ts';
import { best, weighed } from './suggestion.ts';

const [LEAVES_PER_STEP, PRICES_PER_STEP] = [100, 20];
const LONGEST_NUMBER = 16;
const MOST_PRICES = 150;

/** What counts for and against a sum being the item's price, in doublings of its distance from the headline. */
const WEIGHTS = {
  declared: 3,
  contradicted: -1.5,
  named: 1.5,
  charged: 0.5,
  term: -0.7,
  side: -1,
  former: -5,
  hidden: -3,
  aside: -2,
  bare: -1.5,
};
const MOST_TERMS = 3;
/** A text with more words only mentions a price. */
const MOST_WORDS = 5;
/** From the first score on a sum is the price, and from the second it makes any page a product's. */
const [LEAST_SCORE, TELLING_SCORE] = [-4, -1.5];
/** How far above a sum a class or an `itemprop` may call it a price. */
const [NAMED_LEVELS, MARKED_LEVELS] = [2, 3];
/** In doublings. The item's own box may be built like those of related products. */
const OWN_BOX = 3;

const boxesOf = (node: PageNode, levels: number): PageNode[] => [
  ...nestOf(node),
  ...ancestorsOf(outermost(node)).slice(0, levels),
];

/** Microdata with many prices has those of related products too. */
const priceKeysOf = perPage((page) =>
  keysLike(page, PRICE.key).filter(
    (key) => key.startsWith('ld:') || (metadataOf(page).get(key) as string[]).length <= 2,
  ),
);
const isDeclared = (page: Page, text: string): boolean =>
  priceKeysOf(page).some((key) => agreementUnder(page, key, text));

const isNamedPrice = (page: Page, node: PageNode): boolean =>
  boxesOf(node, NAMED_LEVELS).some(({ id }) => namesOf(page).words[id]?.includes('price'));

/** The sum that a text is part of. Its currency may be drawn by a style, if the page says that it is a price. */
function sumAt(page: Page, leaf: PageNode): PageNode | undefined {
  const text = textOf(page, leaf);
  if (!/\d/.test(text)) return undefined;
  const isBare =
    textLength(leaf) <= LONGEST_NUMBER && /^\D{0,4}\d[\d\s.,'’]*\D{0,4}$/.test(text) && !text.includes('%');
  return (
    priceAround(page, leaf) ??
    (isBare && (isNamedPrice(page, leaf) || isDeclared(page, text)) ? outermost(leaf) : undefined)
  );
}

function scoreOf(page: Page, cell: Cell): number {
  const { node, text } = cell;
  const { isCharged, terms } = standingOf(page, BLANK_SLOT, cell);
  const distance = distanceFromHeadline(page, node);
  const isMarked = boxesOf(node, MARKED_LEVELS).some((each) => attributeOf(each, 'itemprop') === 'price');
  const declared = isDeclared(page, text) || (isMarked && distance <= 2 * OWN_BOX);
  const signs = {
    declared,
    contradicted: !declared && priceKeysOf(page).length > 0,
    named: isNamedPrice(page, node),
    charged: isCharged,
    term: Math.min(terms.length, MOST_TERMS),
    side: terms.some((term) => SIDE_PRICE_WORDS.test(term)),
    former: isFormerPrice(page, cell),
    hidden: isWholly(page, node, Trait.hidden),
    aside: Boolean(innermost(node).traits & (Trait.margin | Trait.link | Trait.control)),
    bare: !hasFormat(text, 'price'),
  };
  return weighed(WEIGHTS, signs) - distance;
}

/** The price that is charged for what the page is about. One that `isListed` is another product's. */
export function* findPrice(
  page: Page,
  isListed: (node: PageNode) => boolean,
): Task<{ node: PageNode; isTelling: boolean } | undefined> {
  const sums = yield* mapInSteps(leavesNearHeadline(page), LEAVES_PER_STEP, (leaf) => sumAt(page, leaf) ?? []);
  const cells = [...new Set(sums.flat())]
    .slice(0, MOST_PRICES)
    .filter((node) => distanceFromHeadline(page, node) <= OWN_BOX || !isListed(node))
    .map((node) => wholeAmount(page, BLANK_SLOT, { node, row: [page.root], text: shownText(page, node), whole: false }))
    .filter(({ text }) => amountOf(text) > 0 && wordsOf(text).length <= MOST_WORDS);
  const scores = yield* mapInSteps(cells, PRICES_PER_STEP, (cell) => scoreOf(page, cell));
  const cell = best(cells, (_, at) => scores[at] as number, LEAST_SCORE);
  if (!cell) return undefined;
  // The data may have settled which of the prices in its box is charged.
  const { node } = isDeclared(page, cell.text) ? cell : chargedPrice(page, BLANK_SLOT, cell);
  return { node, isTelling: Math.max(...scores) >= TELLING_SCORE && isNamedPrice(page, node) };
}
