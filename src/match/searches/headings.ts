import { leavesOf, nestOf } from '../../page/leaves.ts';
import type { PageNode } from '../../page/page.ts';
import { ancestorsOf, isElement } from '../../page/page.ts';
import type { Row } from '../../page/rows.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { cellAt } from '../cells.ts';
import type { Cell, Search } from '../query.ts';

/** A group's heading is one of the last few texts before its first record. */
const MOST_TEXTS = 3;
const FARTHEST = 2000;

/** For a slot that heads groups of records: the texts that stand before each record's group, outside any record. */
export const headingSearch: Search = ({ page, slot, rows }) => {
  if (slot.scope !== 'heading') return [];
  const { tagClass } = tagClassesOf(page);
  const { all, before } = leavesOf(page);
  const textsBefore = ([start]: Row): PageNode[] => {
    const isRecord = (node: PageNode): boolean => tagClass[node.id] === tagClass[start.id] && node.children.length > 1;
    const place = before[start.id] as number;
    const found: PageNode[] = [];
    for (let at = place - 1; at >= Math.max(0, place - FARTHEST) && found.length < MOST_TEXTS; at--) {
      const leaf = all[at] as PageNode;
      if (!ancestorsOf(leaf).some(isRecord)) found.push(nestOf(leaf).findLast(isElement) ?? leaf);
      else if (found.length) break;
    }
    return found;
  };
  const texts = rows.map(textsBefore);
  return Array.from({ length: MOST_TEXTS }, (_, rank) =>
    rows.flatMap((row, at) => {
      const node = texts[at]?.[rank];
      return (node && !(node.traits & Trait.mainHeading) && cellAt(page, slot, { node, row })) || [];
    }),
  ).flatMap((cells) => (cells.length ? { cells: cells as [Cell], nearness: 1 } : []));
};
