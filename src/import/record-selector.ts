import { mapInSteps, type Task } from '../common/task.ts';
import { BLANK_SLOT } from '../learn/labels.ts';
import { columnNames } from '../learn/suggest/column-names.ts';
import { withColumns } from '../learn/suggest/find-lists.ts';
import { columnLocators } from '../match/locators/column.ts';
import { isElement, type Page, type Target } from '../page/page.ts';
import { rowsFrom } from '../page/rows.ts';
import type { SelectorSlot } from './adopt.ts';

/** How many of a column's cells its selector is made from. */
const EXAMPLES = 4;

/**
 * The columns that a selector's matches have, when they are records: several things that each hold several values.
 * There are none when the matches are values themselves.
 */
export function* columnsWithin(page: Page, matches: Target[]): Task<SelectorSlot[]> {
  if (matches.length < 2 || matches.some(({ node, attribute }) => attribute || !isElement(node))) return [];
  const starts = matches.map(({ node }) => node);
  const { sample, columns, header } = withColumns(page, rowsFrom(starts, false));
  // A title and the link on it are one value.
  if (columns.filter(({ cells }) => cells[0].attribute !== 'href').length < 2) return [];
  const names = columnNames(page, columns, header);
  const slots = yield* mapInSteps(columns, 1, ({ cells, many = false }, at) => {
    const name = names[at] as string;
    const slot = { ...BLANK_SLOT, many };
    const [locator] = columnLocators(page, slot, sample, cells.slice(0, EXAMPLES));
    return locator ? { name, many, selector: locator.xpath, attribute: locator.attribute } : [];
  });
  return slots.flat();
}
