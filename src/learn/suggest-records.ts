import type { Task } from '../common/task.ts';
import { locatorForInstance } from '../match/locators/list.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import { rowsAt } from '../selectors/locate-in-record.ts';
import type { Slot } from '../wrapper/index.ts';
import { instanceOf } from './records/instance.ts';
import { itemsOf } from './records/items.ts';

const UNNAMED: Slot = { name: '', locators: [], rules: [], examples: [] };

/** The nodes of each record like the one that holds a first click. Empty when it is in no list. */
export function* suggestRecords(page: Page, target: Target): Task<PageNode[][]> {
  if (page.cues.keys) {
    const rows = itemsOf(page, [{ ...target, slot: '' }])?.rows ?? [];
    return rows.length > 1 ? rows : [];
  }
  if (target.node.depth < 3) return [];
  const instance = yield* instanceOf(page, [[target.node]]);
  if (instance.rows.length < 2) return [];
  const locator = yield* locatorForInstance(page, instance, [{ slot: UNNAMED, targets: [target] }]);
  yield;
  const rows = rowsAt(page, locator);
  return rows.length > 1 ? rows : [];
}
