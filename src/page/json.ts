import { InputError } from '../common/errors.ts';
import { parseJsonPath, printSegment, type Segment } from '../wrapper/index.ts';
import { spend } from './budget.ts';
import { withinPage } from './derived.ts';
import type { Page, PageNode } from './page.ts';

/** A JSON value as it was parsed: the `source` of each element of a JSON page. */
export interface JsonValue {
  readonly type: 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';
  /** As a member of an object. */
  key?: string;
  /** A string, or a number's own digits. */
  readonly text?: string;
  readonly children?: JsonValue[];
  /** An array of a page's scripts or attributes, whose order means nothing. */
  readonly isGathered?: true;
  /** The element of an HTML page that it was found in. */
  host?: PageNode;
}

/** The tag of an array's item, and of a member whose key is an id. Any other member's is its key after a dot. */
export const ITEM = '[]';

/** A scalar's text node stands for the scalar. */
export const elementOf = (node: PageNode): PageNode => (node.tag === '#text' ? (node.parent as PageNode) : node);
export const jsonOf = (node: PageNode): JsonValue => elementOf(node).source as JsonValue;
export const isScalar = (node: PageNode): boolean => !jsonOf(node).children;
export const isItem = ({ tag }: PageNode): boolean => tag === ITEM;
export const topOf = (page: Page): PageNode => page.root.children[0] as PageNode;

/** The values from just within `top` down to a node. A page's root stands for its top value. */
export function lineTo(node: PageNode, top?: PageNode): PageNode[] {
  const line: PageNode[] = [];
  for (let at = elementOf(node); at !== top && at.depth > 1; at = at.parent as PageNode) line.push(at);
  return line.reverse();
}

/** The value that has the key, which for an item is its array. */
export function keyedOf(node: PageNode): PageNode {
  let at = elementOf(node);
  while (isItem(at)) at = at.parent as PageNode;
  return at;
}

/** The nearest key at or above a value. */
export const keyNear = (node: PageNode): string | undefined => jsonOf(keyedOf(node)).key;

/** The element of the HTML page whose script or attribute holds a value. */
export const hostOf = (node: PageNode): PageNode | undefined =>
  lineTo(node)
    .map((each) => jsonOf(each).host)
    .find(Boolean);

export function segmentTo(node: PageNode): Segment {
  const { key } = jsonOf(node);
  return key === undefined ? { kind: 'index', index: node.index } : { kind: 'key', key };
}

/** A value's full path, such as `$.items[0].name`. */
export const jsonPathOf: (page: Page, node: PageNode) => string = withinPage((page, node: PageNode): string => {
  const own = elementOf(node);
  return own.depth > 1 ? jsonPathOf(page, own.parent as PageNode) + printSegment(segmentTo(own)) : '$';
});

/** An object with more members than this is looked into through an index. */
const FEW_MEMBERS = 40;
const membersByKey = withinPage((_, node: PageNode) => new Map(node.children.map((each) => [jsonOf(each).key, each])));

export function memberOf(page: Page, node: PageNode, key: string): PageNode | undefined {
  if (jsonOf(node).type !== 'object') return undefined;
  return node.children.length > FEW_MEMBERS
    ? membersByKey(page, node).get(key)
    : node.children.find((each) => jsonOf(each).key === key);
}

const listOf = (node: PageNode | undefined): PageNode[] => (node ? [node] : []);

function along(page: Page, node: PageNode, segment: Segment): PageNode[] {
  const { type, children } = jsonOf(node);
  if (!children) return [];
  switch (segment.kind) {
    case 'key':
      return listOf(memberOf(page, node, segment.key));
    case 'index':
      return type === 'array' ? listOf(node.children.at(segment.index)) : [];
    case 'descendant':
      if (!spend(page, node.end - node.id)) throw new InputError('A JSONPath of this wrapper visits too many values.');
      return page.nodes.slice(node.id + 1, node.end).filter((each) => (each.source as JsonValue).key === segment.key);
    case 'items':
    case 'members':
      return (type === 'array') === (segment.kind === 'items') ? [...node.children] : [];
    case 'filter':
      return node.children.filter((each) => {
        const member = memberOf(page, each, segment.key);
        const { type, text } = member ? jsonOf(member) : {};
        const { value } = segment;
        return type === typeof value && (type === 'number' ? Number(text) === value : text === String(value));
      });
  }
}

/** The values that some segments lead to, in document order. */
export function follow(page: Page, segments: readonly Segment[], from: PageNode): PageNode[] {
  let nodes = [from.parent ? from : topOf(page)];
  let mayNest = false;
  for (const segment of segments) {
    nodes =
      nodes.length === 1
        ? along(page, nodes[0] as PageNode, segment)
        : nodes.flatMap((node) => along(page, node, segment));
    if (mayNest) nodes = [...new Set(nodes)].sort((a, b) => a.id - b.id);
    mayNest ||= segment.kind === 'descendant';
  }
  return nodes;
}

export const segmentsIn = withinPage((_, path: string) => parseJsonPath(path));

/** What a JSONPath selects. One that starts with `@` starts at `context`. */
export const findJson = (page: Page, path: string, context: PageNode): PageNode[] =>
  follow(page, segmentsIn(page, path), path.startsWith('@') ? context : page.root);

/** How far a JSONPath leads: the last values that it reaches, and how many of its steps are left. */
export function reachOf(page: Page, path: string, context: PageNode): { nodes: PageNode[]; left: number } {
  const segments = segmentsIn(page, path);
  for (let length = segments.length; ; length--) {
    const nodes = follow(page, segments.slice(0, length), path.startsWith('@') ? context : page.root);
    if (nodes.length) return { nodes, left: segments.length - length };
  }
}

/** Whether it says outright that there is nothing: null, or an array with no items. */
export const isVoid = (node: PageNode): boolean =>
  jsonOf(node).type === 'null' || (jsonOf(node).type === 'array' && !node.children.length);
