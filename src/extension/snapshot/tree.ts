import { indexTree, type PageIndex, type Tree } from '../../engine/page/build.ts';
import type { Task } from '../../engine/task.ts';
import type { Snapshot, SnapshotNode } from '../protocol/snapshot.ts';

export const isRoot = ({ tag }: SnapshotNode): boolean => tag === '#document' || tag === '#shadow-root';

/**
 * A node's `source` is its place in the snapshot. The page and the background each index the same snapshot, so a path
 * or an id means the same node to both.
 */
export function indexSnapshot({ kind, nodes }: Snapshot): Task<PageIndex> {
  const children: number[][] = nodes.map(() => []);
  const inner = new Map<number, number>();
  for (const [at, node] of nodes.entries()) {
    if (isRoot(node)) inner.set(node.parent, at);
    else children[node.parent]?.push(at);
  }
  const tree: Tree<number> = {
    tag: (at) => (nodes[at]?.tag === '#comment' ? undefined : nodes[at]?.tag),
    isForeign: (at) => nodes[at]?.namespace !== undefined,
    attributes: (at) => nodes[at]?.attributes ?? [],
    children: (at) => children[at] ?? [],
    data: (at) => nodes[at]?.data ?? '',
    inner: (at) => inner.get(at),
  };
  return indexTree(0, tree, kind);
}
