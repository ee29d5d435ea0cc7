import { isElement, type Page, type PageNode } from './page.ts';

/** For each node of a page, how many times the evaluation of an XPath stands on it. */
export type Visits = Float64Array;

const CHARACTERS_PER_VISIT = 30;

export const total = (visits: Visits): number => visits.reduce((sum, count) => sum + count, 0);
export const plus = (a: Visits, b: Visits): Visits => a.map((count, id) => count + (b[id] as number));

export function visitsBy({ nodes }: Page, countOf: (node: PageNode) => number): Visits {
  return new Float64Array(nodes.length).map((_, id) => countOf(nodes[id] as PageNode));
}

/** Moves visits along an XPath axis, in one pass over the page. Attributes count as their element. */
export function along(page: Page, axis: string, from: Visits): Visits {
  if (axis.endsWith('-or-self')) return plus(from, along(page, axis.replace('-or-self', ''), from));
  const to = new Float64Array(from.length);
  const own = (node?: PageNode | null): number => (node ? (from[node.id] as number) : 0);
  const carried = (node?: PageNode | null): number => (node ? own(node) + (to[node.id] as number) : 0);
  const backward = /^(?:parent|ancestor|preceding)/.test(axis);
  const behind = backward ? 1 : -1;
  for (const node of backward ? page.nodes.toReversed() : page.nodes) {
    const { id, parent, index } = node;
    if (axis === 'child') to[id] = own(parent);
    else if (axis === 'descendant') to[id] = carried(parent);
    else if (axis.endsWith('sibling')) to[id] = carried(parent?.children[index + behind]);
    else if (axis === 'following' || axis === 'preceding') to[id] = carried(page.nodes[id + behind]);
    else if (!backward) to[id] = own(node);
    else if (parent) to[parent.id] = (to[parent.id] as number) + (axis === 'parent' ? own(node) : carried(node));
  }
  return to;
}

/** Keeps the visits of the nodes that may pass a node test. */
export function tested(page: Page, test: string, visits: Visits): Visits {
  const name = test.slice(test.indexOf(':') + 1).toLowerCase();
  const passes = (node: PageNode): boolean => {
    if (name.endsWith(')')) return !name.startsWith('text') || node.tag === '#text';
    return name === '*' ? isElement(node) : node.tag.slice(node.tag.indexOf(':') + 1).toLowerCase() === name;
  };
  return visitsBy(page, (node) => (visits[node.id] && passes(node) ? (visits[node.id] as number) : 0));
}

/** The visits that it takes to read the text of the visited nodes. */
export function readingCost(page: Page, visits: Visits): number {
  const size = (node: PageNode): number => node.end - node.id + (node.rawEnd - node.rawStart) / CHARACTERS_PER_VISIT;
  return total(visitsBy(page, (node) => (visits[node.id] as number) * size(node)));
}
