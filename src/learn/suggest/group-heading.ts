import { leafBefore, leafCount, outermost } from '../../page/leaves.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { endOf, type Row, rowHolding } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import { headingsLike } from '../../selectors/headings.ts';
import { headsRecords } from '../records/heading-marks.ts';

/** How many texts may stand between a heading and its first record, as a table's header does. */
const HEADING_REACH = 12;
const MOST_GAPS = 3;

/** The texts between a record and the one before it, the nearest first. */
function textsBefore(page: Page, [start]: Row, previous: Row): PageNode[] {
  const leaves: PageNode[] = [];
  for (let leaf = leafBefore(page, start); leaf && leaf.id >= endOf(previous); leaf = leafBefore(page, leaf))
    if (leaves.push(leaf) === HEADING_REACH) break;
  return leaves;
}

/** The first of the headings that divide some records into groups, if any do. */
export function groupHeading(page: Page, rows: Row[]): PageNode | undefined {
  const gaps = rows.slice(1).map((row, at) => textsBefore(page, row, rows[at] as Row));
  for (const leaves of gaps.filter(({ length }) => length).slice(0, MOST_GAPS)) {
    const leaf = leaves.find(({ traits }) => traits & Trait.heading) ?? leaves.at(-1);
    const likes = leaf && !(leaf.traits & (Trait.link | Trait.hidden)) ? headingsLike(page, leaf) : [];
    const first = likes.findLast(({ id }) => id < (rows[0] as Row)[0].id);
    const isApart = !likes.some((like) => rowHolding(rows, like));
    if (first && isApart && leafCount(page, outermost(first)) === 1 && headsRecords(page, first, rows)) return first;
  }
  return undefined;
}
