import { DOMImplementation } from '@xmldom/xmldom';
import { evaluatorFor } from '../../documents/evaluate.ts';
import type { Page } from '../../engine/index.ts';
import { pageDom } from '../../engine/page/dom.ts';
import type { Snapshot, SnapshotNode } from '../protocol/snapshot.ts';
import { inSlices } from '../snapshot/slices.ts';
import { indexSnapshot, isRoot } from '../snapshot/tree.ts';

const createDocument = (): Document => new DOMImplementation().createDocument(null, '') as unknown as Document;

function createNode(document: Document, { tag, attributes = [], namespace, data = '' }: SnapshotNode): Node {
  if (tag === '#document') return createDocument();
  if (tag === '#shadow-root') return document.createDocumentFragment();
  if (tag === '#text') return document.createTextNode(data);
  if (tag === '#comment') return document.createComment(data);
  // Unlike createElementNS, this takes every name that HTML allows, such as `fb:like`.
  const element = document.createElement(tag);
  if (namespace) Object.assign(element, { namespaceURI: namespace, localName: tag.replace(/^.*:/, '') });
  for (const { name, value } of attributes) element.setAttribute(name, value);
  return element;
}

/** The snapshot as xmldom nodes, each at its own place. */
function mirrorOf({ nodes }: Snapshot): Node[] {
  const document = createDocument();
  const mirror = nodes.map((node) => createNode(document, node));
  for (const [at, node] of nodes.entries()) if (!isRoot(node)) mirror[node.parent]?.appendChild(mirror[at] as Node);
  return mirror;
}

/** A snapshot as the engine reads it. Only a user's own XPath needs a DOM, so that is built when it is asked for. */
export async function readSnapshot(snapshot: Snapshot): Promise<Page> {
  const index = await inSlices(indexSnapshot(snapshot));
  let mirror: Node[] | undefined;
  const dom = pageDom(index, (source) => {
    mirror ??= mirrorOf(snapshot);
    return mirror[source as number] as Node;
  });
  return { ...index, url: snapshot.url, dom: { ...dom, evaluate: evaluatorFor(index) } };
}
