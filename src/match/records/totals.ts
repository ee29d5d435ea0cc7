import { firstLeaves } from '../../page/builds.ts';
import { withinPage } from '../../page/derived.ts';
import { leafCount } from '../../page/leaves.ts';
import { type Page, type PageNode, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { TOTAL } from '../../text/lexicon/totals.ts';
import { amountOf } from '../evidence/prices.ts';

/** How many of a row's last texts may be a sum, and how many rows may close a table after its total. */
const LAST_TEXTS = 2;
const CLOSING_ROWS = 6;
const LONGEST_FIGURE = 20;
/** With this many digits that are not trailing zeros, a sum is not met by chance. */
const TELLING_DIGITS = 4;

/** The last few texts of a row as amounts, the very last first. */
const amountsOf = (page: Page, row: PageNode): number[] =>
  firstLeaves(page, [row])
    .slice(-LAST_TEXTS)
    .reverse()
    .map((leaf) => textOf(page, leaf))
    .map((text) =>
      text.length <= LONGEST_FIGURE && /^\D{0,4}\d[\d., ]*\D{0,4}$/.test(text) ? amountOf(text) : Number.NaN,
    );

function isCalledTotal(page: Page, row: PageNode): boolean {
  const [first] = firstLeaves(page, [row]);
  return first !== undefined && !(first.traits & Trait.link) && TOTAL.test(textOf(page, first));
}

/**
 * The children of an element that are totals: a row whose figure is the sum of those above it, and that has fewer texts
 * than they have, or two sums, or a long one; or one of the last that is called a total or an average. The short rows that close the table after it, such as a tax, go with it.
 */
export const totalsIn = withinPage((page, { children }: PageNode): Set<PageNode> => {
  const totals = new Set<PageNode>();
  let [sums, count, fewest] = [[0, 0], 0, Number.POSITIVE_INFINITY];
  let closing = 0;
  // The sum of the subtotals so far.
  let carried = 0;
  for (const [at, row] of children.entries()) {
    const [amounts, texts] = [amountsOf(page, row), leafCount(page, row)];
    const met =
      count > 1
        ? amounts.filter((amount, place) => amount > 0 && Math.abs(amount - (sums[place] as number)) < 0.011)
        : [];
    const isLong = count > 2 && met.some((amount) => `${amount}`.replace(/\.|0+$/g, '').length >= TELLING_DIGITS);
    const isGrand = totals.size > 1 && !count && Math.abs((amounts[0] ?? 0) - carried) < 0.011;
    const isCalledSo =
      children.length - at <= CLOSING_ROWS &&
      at > 1 &&
      amounts.some((amount) => amount >= 0) &&
      isCalledTotal(page, row);
    if (isGrand || isCalledSo || met.length > 1 || isLong || (met.length > 0 && texts < fewest)) {
      totals.add(row);
      carried += amounts[0] ?? 0;
      closing = texts < fewest && children.length - at <= CLOSING_ROWS ? texts : 0;
      [sums, count] = [[0, 0], 0];
    } else if (texts <= closing) totals.add(row);
    else if (amounts.some((amount) => amount >= 0)) {
      sums = sums.map((sum, place) => sum + (amounts[place] ?? Number.NaN));
      [count, fewest] = [count + 1, Math.min(fewest, texts)];
    }
  }
  return totals;
});
