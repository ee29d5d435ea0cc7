import { mean } from '../common/collections.ts';
import { steadyClasses } from '../page/builds.ts';
import { outermost } from '../page/leaves.ts';
import type { Page } from '../page/page.ts';
import type { RowTarget } from '../page/rows.ts';
import { holds, isWholePage, lineOf } from '../page/rows.ts';
import { generateLocator } from '../selectors/generate.ts';
import { hash } from '../text/hash.ts';
import type { Slot } from '../wrapper/index.ts';
import type { Column } from './query.ts';

/** Stands for a value's place in its record, on any page of this layout. */
export function placeOfCell(page: Page, { node, attribute, row }: RowTarget): number {
  if (isWholePage(row)) return hash(`${generateLocator(page, { node: outermost(node) }).xpath} ${attribute}`);
  const outer = attribute || !holds(row, outermost(node)) ? node : outermost(node);
  const steps = lineOf({ node: outer, row }).map((each) =>
    each === row[0] ? '' : `${each.tag}.${steadyClasses(page, each)[0] ?? each.position}`,
  );
  return hash(`${steps.join('/')} ${attribute}`);
}

export function isRejected(page: Page, { rejected }: Slot, { cells }: Column): boolean {
  if (!rejected?.length) return false;
  return mean(cells, (cell) => rejected.some(({ selector }) => selector === placeOfCell(page, cell))) > 0.5;
}
