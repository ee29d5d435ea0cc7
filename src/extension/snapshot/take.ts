import { domTree } from '../../engine/page/dom.ts';
import type { Task } from '../../engine/task.ts';
import type { Snapshot, SnapshotNode } from '../protocol/snapshot.ts';

const NODES_PER_STEP = 250;

/** Copies a live document, with its open shadow roots and same-origin frames. Also gives the node behind each copy. */
export function* takeSnapshot(document: Document, ignore?: Node): Task<{ snapshot: Snapshot; originals: Node[] }> {
  const isHtml = document.contentType === 'text/html';
  const tree = domTree(isHtml, ignore);
  const nodes: SnapshotNode[] = [];
  const originals: Node[] = [];
  const due: [node: Node, parent: number][] = [[document, -1]];

  function copyOf(node: Node, parent: number): SnapshotNode | undefined {
    const tag = node.nodeType === Node.COMMENT_NODE ? '#comment' : tree.tag(node);
    if (!tag) return undefined;
    if (node.nodeType !== Node.ELEMENT_NODE) return { parent, tag, data: tree.data(node) };
    const namespace = tree.isForeign(node) ? ((node as Element).namespaceURI ?? '') : undefined;
    return { parent, tag, attributes: [...tree.attributes(node)], namespace };
  }

  for (let next = due.pop(); next; next = due.pop()) {
    const [node, parent] = next;
    const copy = copyOf(node, parent);
    if (!copy) continue;
    const at = nodes.push(copy) - 1;
    originals.push(node);
    for (let child = node.lastChild; child; child = child.previousSibling) due.push([child, at]);
    const inner = tree.inner(node);
    if (inner) due.push([inner, at]);
    if (at % NODES_PER_STEP === 0) yield;
  }
  return { snapshot: { kind: isHtml ? 'html' : 'xml', url: document.URL, nodes }, originals };
}
