import { groupBy } from '../../common/collections.ts';
import { amountOf, isFormerPrice, priceAround, termsOf } from '../../match/evidence/prices.ts';
import { nodesOf } from '../../page/builds.ts';
import { innermost } from '../../page/leaves.ts';
import { contains, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { holds, lengthOf, type Row, type RowTarget } from '../../page/rows.ts';
import { isWholly, shownText } from '../../page/shown-text.ts';
import { Trait } from '../../page/traits.ts';
import { CHARGED_PRICE_WORDS, PLAIN_PRICE_WORDS } from '../../text/lexicon/prices.ts';
import { nameFrom } from '../suggest-name.ts';
import { agreedName } from './column-names.ts';
import { PRICE } from './kinds.ts';
import { best, LEAST_FILLED, type SuggestedColumn, UNSEEN } from './suggestion.ts';
import { isOneText, kindOf } from './text-columns.ts';

interface Price extends RowTarget {
  /** What is said of it, such as "per kg" or `FORMER`. Of the price that is charged, mostly nothing is. */
  terms: string;
}

const FORMER = 'old';
/** A sum with more words than this is only mentioned. */
const MOST_TERMS = 4;
const LONGEST_TERMS = 20;
/** In characters: a longer record is a section of the page. */
const LONGEST_RECORD = 2000;

const isTelling = (word: string): boolean => !PLAIN_PRICE_WORDS.has(word) && !CHARGED_PRICE_WORDS.has(word);

/** The sums of money that a record shows, each with any copy of it that is meant for screen readers. */
function sumsOf(page: Page, row: Row): PageNode[] {
  const leaves = nodesOf(page, row).filter((node) => node.tag === '#text' && /\d/.test(textOf(page, node)));
  const sums = leaves.flatMap((leaf) => {
    let node = priceAround(page, leaf);
    if (!node || !holds(row, node) || !isOneText(page, node)) return [];
    const text = shownText(page, node);
    const struck = node.textTraits & Trait.struck;
    const isSame = (box: PageNode): boolean =>
      holds(row, box) && (box.textTraits & Trait.struck) === struck && shownText(page, box) === text;
    while (node.parent && isSame(node.parent)) node = node.parent;
    // What fills its whole row is a notice among the records, such as "Free delivery over £50".
    return textLength(node) < lengthOf(row) && !isWholly(page, node, UNSEEN & ~row[0].traits) ? node : [];
  });
  return [...new Set(sums)].filter((sum) => !sums.some((other) => other !== sum && contains(other, sum)));
}

/** Chinese and Japanese come as one word a character, and are joined again. */
function termsIn(page: Page, cell: { node: PageNode; text: string }): string[] {
  const terms = [...new Set(termsOf(page, cell).filter(isTelling))].join(' ');
  return terms.replace(/ (?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/gu, '').match(/\S+/g) ?? [];
}

function pricesOf(page: Page, row: Row): Price[] {
  const prices = sumsOf(page, row).flatMap((node) => {
    const cell = { node, text: shownText(page, node) };
    const words = isFormerPrice(page, cell) ? [FORMER] : termsIn(page, cell);
    return words.length > MOST_TERMS ? [] : { node, row, terms: words.join(' '), amount: amountOf(cell.text) };
  });
  return [...groupBy(prices, ({ terms, amount }) => `${terms} ${amount}`).values()].map(([first]) => first as Price);
}

/** The loose words that say what kind of price this is, as "was" and "/ kg" do. */
const wordsBeside = ({ node, row, terms }: Price): RowTarget[] =>
  [-1, 1].flatMap((side) => {
    const text = terms && node.parent?.children[node.index + side];
    return text && text.tag === '#text' && textLength(text) <= LONGEST_TERMS ? { node: text, row } : [];
  });

/** The prices that are the only one of these in their record. */
const alone = (prices: Price[]): Price[] =>
  [...groupBy(prices, ({ row }) => row).values()].flatMap((own) => (own.length === 1 ? own : []));

/**
 * The columns of prices in some records. Sales move a price about in its card, so these go by what is said of each
 * price, and not by its place. `claimed` are the prices that no other column may hold.
 */
export function priceColumns(page: Page, rows: Row[]): { columns: SuggestedColumn[]; claimed: RowTarget[] } {
  const all = rows.flatMap((row) => (lengthOf(row) > LONGEST_RECORD ? [] : pricesOf(page, row)));
  const groups = [...groupBy(all, ({ terms }) => terms)]
    .map(([terms, prices]) => ({ terms, prices, cells: alone(prices) as [Price] }))
    .filter(({ cells }) => cells.length >= Math.max(2, LEAST_FILLED * rows.length));
  const main = best(
    groups.filter(({ terms }) => terms !== FORMER),
    ({ terms, cells }) => (terms ? cells.length : Infinity),
  );
  // Where most records have several prices that nothing tells apart, their places must.
  if (!main || all.filter(({ terms }) => !terms).length > rows.length + main.cells.length)
    return { columns: [], claimed: [] };

  const countIn = (row: Row): number => all.filter((price) => price.row === row).length;
  const fewest = Math.min(...main.cells.map(({ row }) => countIn(row)));
  const plain = main.cells.filter(({ row }) => countIn(row) === fewest);
  const stated = agreedName(page, { cells: plain as [Price] });
  const name = stated?.split('_').some(isTelling) ? stated : PRICE.name;
  const others = groups.filter((group) => group !== main);
  const columns = others.map(({ terms, cells }) => ({
    cells,
    odd: cells.find(({ row }) => main.prices.every((price) => price.row !== row))?.row,
    name: nameFrom(terms.startsWith('per') ? `price ${terms}` : `${terms} price`),
  }));

  // Of two prices in a record, one that is built unlike the plain ones may be a column of its own.
  const kinds = new Set(plain.map(({ node }) => kindOf(page, innermost(node))));
  const isLike = ({ node }: Price): boolean => kinds.has(kindOf(page, innermost(node)));
  const isExtra = (price: Price): boolean =>
    !isLike(price) && main.prices.some((other) => other.row === price.row && isLike(other));
  return {
    columns: [{ cells: main.cells, name, examples: plain.map(({ row }) => row) }, ...columns],
    claimed: [
      ...main.prices.filter((price) => !isExtra(price)),
      ...all.filter(({ terms }) => terms === FORMER || others.some((group) => group.terms === terms)),
      ...all.flatMap(wordsBeside),
    ],
  };
}
