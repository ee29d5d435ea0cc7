import { firstLeaves } from '../../page/builds.ts';
import { withinPage } from '../../page/derived.ts';
import { leafCount } from '../../page/leaves.ts';
import { type Page, type PageNode, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { TOTAL, TOTAL_START } from '../../text/lexicon/totals.ts';
import { amountOf } from '../evidence/prices.ts';

/** How many of a row's last texts may be a sum, and how many rows may close a table. */
const LAST_TEXTS = 2;
const CLOSING_ROWS = 6;
const FIGURE = /^\D{0,4}\d[\d., ]{0,16}\D{0,4}$/;
/** With this many digits before its trailing zeros, a sum is not met by chance. */
const TELLING_DIGITS = 4;

interface Line {
  /** Its last few texts as amounts, the very last first. A text that is none is NaN. */
  readonly amounts: number[];
  readonly texts: number;
  /** Its first text, unless that is a link, which makes it a thing and no total. */
  readonly name: string | undefined;
  readonly isBold: boolean;
}

function lineOf(page: Page, row: PageNode): Line {
  const leaves = firstLeaves(page, [row]);
  const [first] = leaves;
  const last = leaves.slice(-LAST_TEXTS).map((leaf) => textOf(page, leaf));
  return {
    amounts: last.reverse().map((text) => (FIGURE.test(text) ? amountOf(text) : Number.NaN)),
    texts: leafCount(page, row),
    name: first && !(first.traits & Trait.link) ? textOf(page, first) : undefined,
    isBold: Boolean(first && first.traits & Trait.bold),
  };
}

const isSame = (amount: number, sum: number): boolean => amount > 0 && Math.abs(amount - sum) < 0.011;

/** The rows since the last total. */
class Tally {
  sums = new Array<number>(LAST_TEXTS).fill(0);
  count = 0;
  fewestTexts = Number.POSITIVE_INFINITY;
  hasBold = false;

  add({ amounts, texts, isBold }: Line): void {
    this.sums = this.sums.map((sum, place) => sum + (amounts[place] ?? Number.NaN));
    this.count++;
    this.hasBold ||= isBold;
    this.fewestTexts = Math.min(this.fewestTexts, texts);
  }

  /** A sum may be met by chance, so it takes two, a long one, or a row that lacks some of the others' texts. */
  isSummedUpBy({ amounts, texts }: Line): boolean {
    const met = this.count > 1 ? amounts.filter((amount, place) => isSame(amount, this.sums[place] as number)) : [];
    const isLong = (amount: number): boolean => `${amount}`.replace(/\.|0+$/g, '').length >= TELLING_DIGITS;
    return met.length > 1 || (met.length > 0 && texts < this.fewestTexts) || (this.count > 2 && met.some(isLong));
  }
}

/** The children of an element that sum up those above them, with the short rows that close it after one, such as a tax. */
export const totalsIn = withinPage((page, { children }: PageNode): Set<PageNode> => {
  const totals = new Set<PageNode>();
  let tally = new Tally();
  let sumOfTotals = 0;
  let closingTexts = 0;
  for (const [at, row] of children.entries()) {
    const line = lineOf(page, row);
    const { amounts, texts, name } = line;
    const [amount = 0] = amounts;
    if (amounts.every(Number.isNaN)) continue;
    const isClosing = at > 1 && children.length - at <= CLOSING_ROWS;
    const isGrand = totals.size > 1 && !tally.count && isSame(amount, sumOfTotals);
    const standsOut = line.isBold && !tally.hasBold && tally.count > 1 && texts < tally.fewestTexts;
    const isNamed = isClosing && (TOTAL.test(name ?? '') || (standsOut && TOTAL_START.test(name ?? '')));
    if (name !== undefined && (isGrand || isNamed || tally.isSummedUpBy(line))) {
      totals.add(row);
      sumOfTotals += amount;
      closingTexts = isClosing && texts < tally.fewestTexts ? texts : 0;
      tally = new Tally();
    } else if (texts <= closingTexts) totals.add(row);
    else tally.add(line);
  }
  return totals;
});
