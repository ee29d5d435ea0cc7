import { firstAfter } from '../page/lookups.ts';
import { contains, type PageNode, type Target } from '../page/page.ts';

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
