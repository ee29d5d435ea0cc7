import type { Task } from '../common/task.ts';
import { holdsSeveralPrices, isFormerPrice } from '../match/evidence/prices.ts';
import { locatorForInstance } from '../match/locators/list.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { rowText } from '../page/rows.ts';
import { rowsAt } from '../selectors/locate-in-record.ts';
import { formatOf } from '../text/formats.ts';
import { BLANK_SLOT } from './labels.ts';
import { instanceOf } from './records/instance.ts';
import { itemsOf } from './records/items.ts';

const MOST_PRICES = 3;

/** Whether like siblings are only one thing's former price and the price that took its place. */
function isPriceBox(page: Page, rows: Row[]): boolean {
  const cells = rows.slice(0, MOST_PRICES + 1).map((row) => ({ node: row[0], text: rowText(page, row) }));
  return (
    cells.length <= MOST_PRICES &&
    cells.every((cell) => formatOf(cell.text) === 'price' && !holdsSeveralPrices(cell)) &&
    cells.some((cell) => isFormerPrice(page, cell))
  );
}

/** The nodes of each record like the one that holds a first click. Empty when it is in no list. */
export function* suggestRecords(page: Page, target: Target): Task<PageNode[][]> {
  if (page.cues.keys) {
    const rows = itemsOf(page, [{ ...target, slot: '' }])?.rows ?? [];
    return rows.length > 1 ? rows : [];
  }
  if (target.node.depth < 3) return [];
  const instance = yield* instanceOf(page, [[target.node]]);
  if (instance.rows.length < 2 || isPriceBox(page, instance.rows)) return [];
  const locator = yield* locatorForInstance(page, instance, [{ slot: BLANK_SLOT, targets: [target] }]);
  yield;
  const rows = rowsAt(page, locator);
  return rows.length > 1 ? rows : [];
}
