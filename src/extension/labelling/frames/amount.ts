import { BLANK_SLOT } from '../../../learn/labels.ts';
import { wholeAmount } from '../../../match/box.ts';
import { priceAround } from '../../../match/evidence/prices.ts';
import { type Page, type PageNode, textLength } from '../../../page/page.ts';
import { shownText } from '../../../page/shown-text.ts';
import { ANY_CURRENCY } from '../../../text/money.ts';

const SIGN = new RegExp(`^${ANY_CURRENCY}$`);
const LONGEST_SIGN = 5;

/** The price that a node is only the currency sign of, with any cents that stand apart. */
export function amountAround(page: Page, node: PageNode): PageNode | undefined {
  const isSign = page.cues.layout && textLength(node) <= LONGEST_SIGN && SIGN.test(shownText(page, node));
  const price = isSign && priceAround(page, node);
  if (!price || /\p{L}{4}/u.test(shownText(page, price))) return undefined;
  return wholeAmount(page, BLANK_SLOT, { node: price, row: [page.root], text: shownText(page, price), whole: false })
    .node;
}
