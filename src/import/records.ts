import { firstAfter } from '../page/lookups.ts';
import { contains, type PageNode, type Target } from '../page/page.ts';
import { isThreaded } from '../page/rows.ts';

/** For each node, its highest ancestor that holds neither neighbour. */
function boxesOf(nodes: PageNode[]): PageNode[] {
  return nodes.map((node, at) => {
    const holdsNeighbour = (box: PageNode): boolean =>
      [nodes[at - 1], nodes[at + 1]].some((other) => other && contains(box, other));
    let box = node;
    while (box.parent && !holdsNeighbour(box.parent)) box = box.parent;
    return box;
  });
}

/** The box that a node is in, else the last before it, as in a record that runs over siblings. */
const boxIndex = (boxes: PageNode[], { node }: Target): number => firstAfter(boxes, node.id) - 1;

/**
 * Sorts columns of values into records, when no selector names the record. The column that starts each record is
 * the one whose boxes most often hold another column's value, else the first in the page.
 */
export function intoRecords(columns: Target[][]): Target[][][] {
  const leads = columns.map((column) => {
    const boxes = boxesOf([...new Set(column.map(({ node }) => node))]);
    const others = columns.filter((other) => other !== column).flat();
    const shared = others.flatMap((other) => {
      const box = boxes[boxIndex(boxes, other)];
      return box && contains(box, other.node) ? [box] : [];
    });
    return { boxes, shared: new Set(shared).size, first: boxes[0]?.id ?? 0 };
  });
  const [{ boxes }] = leads.sort((a, b) => b.shared - a.shared || a.first - b.first) as [(typeof leads)[number]];
  return columns.map((column) => {
    const records: Target[][] = boxes.map(() => []);
    for (const target of column) records[boxIndex(boxes, target)]?.push(target);
    return records;
  });
}

/** Whether values of two columns alternate, as they do in a list and do not in two lists of tags. */
export function alternate(columns: Target[][]): boolean {
  const spans = columns.map((column) => [column[0]?.node.id ?? 0, column.at(-1)?.node.id ?? 0] as const);
  return spans.some(([start], at) => spans.some(([from, to], other) => other !== at && from <= start && start < to));
}

/**
 * The records that count, when a selector such as `tr` finds some within others. One that has no value of its own, or
 * holds more than there are of its kind, is only layout. Any other owns what is within it, unless that is a reply in a thread.
 */
export function withoutNesting(records: PageNode[], valuesOf: (record: PageNode) => Target[]): PageNode[] {
  const filled = records.filter((record) => valuesOf(record).length);
  const holders = filled.flatMap((record, at) => {
    const inner = filled.slice(at + 1, firstAfter(filled, record.end - 1));
    return inner[0] && !isThreaded(record, inner[0]) ? { record, inner } : [];
  });
  const dropped = new Set<PageNode>();
  for (const { record, inner } of holders) {
    const hasOwn = valuesOf(record).some(
      ({ node }) => !inner.some((each) => contains(each, node) || contains(node, each)),
    );
    for (const node of hasOwn && inner.length <= holders.length ? inner : [record]) dropped.add(node);
  }
  return records.filter((record) => !dropped.has(record));
}

/** Of matches that hold one another, as `font` in `font` does, the innermost. */
export const innermost = (targets: Target[]): Target[] =>
  targets.filter(({ node, attribute }, at) => {
    const next = targets[at + 1]?.node;
    return attribute || !next || !contains(node, next);
  });
