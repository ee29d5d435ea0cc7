import type { Target } from '../../page/page.ts';
import { type PageNode, textLength } from '../../page/page.ts';
import { followPath, segmentsOf } from '../../page/path.ts';
import { loneColumns } from '../cells.ts';
import type { Search } from '../query.ts';
import { SHORT } from './sieve.ts';

/**
 * FleXipy's template search: breadth first from the full path, or from as much of it as is left. A text
 * that is more than `timesAsLong` as the example's is passed over.
 */
export function templateSearch(reach: number, most: number, timesAsLong = Number.POSITIVE_INFINITY): Search {
  return (query, { example }) => {
    const segments = segmentsOf(example.path) ?? [];
    const start = followPath(query.page, segments);
    const lost = segments.length - start.depth;
    const distances = new Map<PageNode, number>([[start, 0]]);
    for (const [node, distance] of distances) {
      if (distance === reach) break;
      for (const next of [node.parent, ...node.children.slice(0, most)]) {
        if (next && !distances.has(next) && distances.size < most) distances.set(next, distance + 1);
      }
    }
    const found: (Target & { nearness: number })[] = [];
    for (const [node, distance] of distances) {
      // Going down from where the path broke off makes up for its lost steps.
      const remaining = distance + lost - 2 * Math.min(lost, Math.max(0, node.depth - start.depth));
      const holdsValue = example.attribute || !example.value || textLength(node);
      const isVast = !example.attribute && textLength(node) > timesAsLong * Math.max(SHORT, example.signature.length);
      if (node.depth > 1 && holdsValue && !isVast)
        found.push({ node, attribute: example.attribute, nearness: 1 - remaining / (reach + lost) });
    }
    return loneColumns(query, found);
  };
}
