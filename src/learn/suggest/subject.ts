import type { Page, PageNode } from '../../page/page.ts';
import { contains, textOf } from '../../page/page.ts';
import { holds, type Row, rowHolding } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import { formatOf } from '../../text/formats.ts';
import { SIDE_LIST_NAME } from '../../text/lexicon/class-names.ts';
import { lengthOfText } from './body.ts';
import type { Fact } from './facts.ts';
import { type FoundList, listsProducts } from './find-lists.ts';
import { headlineOf } from './headline.ts';
import type { FoundItem } from './item.ts';
import { isNamedAround } from './list-score.ts';
import { isMost, weighed } from './suggestion.ts';

/** What speaks for an item, in the units of a list's score: each character of its text, each fact, and its price. */
const WEIGHTS = { declaredText: 3, text: 0.5, fact: 100, price: 600 };
const MOST_FACTS = 8;
/** What is left of the score of an item's comments, reviews or related things. */
const SIDE_SHARE = 0.2;

/** Whether some facts are only a list's prices, as a menu's dishes look like their captions. */
export const arePricesOf = (page: Page, facts: Fact[], { rows }: FoundList): boolean =>
  isMost(facts, ({ node }) => rowHolding(rows, node) !== undefined && formatOf(textOf(page, node)) === 'price');

/** Whether a page is about its item, and its best list only stands beside that. */
export function isAboutItem(page: Page, item: FoundItem, facts: Fact[], list: FoundList): boolean {
  const { kind, isDeclared, price, code, paragraphs } = item;
  const [first] = list.rows[0] as Row;
  const isApart = (node: PageNode | undefined): boolean =>
    node !== undefined && !rowHolding(list.rows, node) && !contains(node, first);
  if (kind === 'recipe' || kind === 'job') return true;
  // A shop may declare a whole category as one product.
  const isOwn = isDeclared && (isApart(price) || code || !listsProducts(page, list));
  if (kind === 'product' && (isOwn || (price && isApart(code)))) return true;
  const leading = facts.filter(({ node }) => !(node.traits & Trait.hidden) && (node.id < first.id || !isApart(node)));
  const score = weighed(WEIGHTS, {
    declaredText: isDeclared && lengthOfText(paragraphs),
    text: !isDeclared && lengthOfText(paragraphs.filter(isApart)),
    fact: Math.min(MOST_FACTS, leading.length),
    price: isApart(price),
  });
  return score > list.score * (isNamedAround(page, first, SIDE_LIST_NAME) ? SIDE_SHARE : 1);
}

/** Whether a node is in one of several records side by side. The item's own box may be built like them, elsewhere. */
export function isInTeaser(page: Page, rows: Row[], node: PageNode): boolean {
  const row = rowHolding(rows, node);
  if (!row || holds(row, headlineOf(page) ?? page.root)) return false;
  return rows.some((other) => other !== row && other[0].parent === row[0].parent);
}
