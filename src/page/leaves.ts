import { perPage } from './derived.ts';
import { isElement, type Page, type PageNode, textLength } from './page.ts';

export interface Leaves {
  /** The text nodes that hold a letter or a digit, in page order. */
  readonly all: readonly PageNode[];
  /** For each node id, and one past the last, how many leaves come before it. */
  readonly before: Int32Array;
}

const WORDY = /[\p{L}\p{N}]/u;

export const leavesOf = perPage((page): Leaves => {
  const all: PageNode[] = [];
  const before = new Int32Array(page.nodes.length + 1);
  for (const node of page.nodes) {
    before[node.id] = all.length;
    if (node.tag !== '#text') continue;
    if (textLength(node) > 3 || WORDY.test(page.text.slice(node.textStart, node.textEnd))) all.push(node);
  }
  before[page.nodes.length] = all.length;
  return { all, before };
});

/** The leaf that is `distance` leaves before the node. */
export function leafBefore(page: Page, node: PageNode, distance = 1): PageNode | undefined {
  const { all, before } = leavesOf(page);
  return all[(before[node.id] as number) - distance];
}

export function leafAfter(page: Page, node: PageNode, distance = 1): PageNode | undefined {
  const { all, before } = leavesOf(page);
  return all[(before[node.end] as number) + distance - 1];
}

export function leafCount(page: Page, node: PageNode): number {
  const { before } = leavesOf(page);
  return (before[node.end] as number) - (before[node.id] as number);
}

/** The highest element with the same text as the node. Such nested nodes are one value. */
export function outermost(node: PageNode): PageNode {
  let at = node;
  const length = textLength(node);
  while (length && at.parent?.parent && isElement(at.parent) && textLength(at.parent) === length) at = at.parent;
  return at;
}

/** The child that holds all of a node's text. */
function onlyText(node: PageNode): PageNode | undefined {
  const length = textLength(node);
  // The first child with any text settles it, so a long list is not read to its end.
  for (const child of node.children) if (textLength(child)) return textLength(child) === length ? child : undefined;
  return undefined;
}

/** The nested nodes with the same text as the node, from the highest down. */
export function nestOf(node: PageNode): PageNode[] {
  const nest: PageNode[] = [];
  for (let at: PageNode | undefined = outermost(node); at; at = onlyText(at)) nest.push(at);
  return nest;
}

/** The lowest node with the same text as the node. It has the traits of all the nest. */
export function innermost(node: PageNode): PageNode {
  let at = node;
  for (let inner = onlyText(at); inner; inner = onlyText(at)) at = inner;
  return at;
}
