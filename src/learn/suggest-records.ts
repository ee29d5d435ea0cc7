import type { Task } from '../common/task.ts';
import { instanceOf } from '../match/records/labelling/instance.ts';
import { locatorForInstance } from '../match/records/labelling/layout.ts';
import { rowsAt } from '../match/records/record.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import type { Slot } from '../wrapper/index.ts';

const UNNAMED: Slot = { name: '', locators: [], rules: [], examples: [] };

/** The nodes of each record like the one that holds a first click. Empty when it is in no list. */
export function* suggestRecords(page: Page, target: Target): Task<PageNode[][]> {
  if (target.node.depth < 3) return [];
  const instance = yield* instanceOf(page, [[target.node]]);
  if (instance.rows.length < 2) return [];
  const locator = yield* locatorForInstance(page, instance, [{ slot: UNNAMED, targets: [target] }]);
  yield;
  const rows = rowsAt(page, locator);
  return rows.length > 1 ? rows : [];
}
