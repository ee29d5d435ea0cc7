import { ancestorsOf, contains, isElement, type Page, type PageNode } from '../../page/page.ts';
import { COST, type Description, descriptionsOf, plainDescription } from '../../selectors/describe.ts';
import { type Route, stepOf } from '../../selectors/route.ts';
import type { Step } from '../../wrapper/index.ts';

const MOST = { descriptions: 3, anchors: 10 };

/** A node's best names, without those that quote its text. */
function namesOf(page: Page, node: PageNode): Description[] {
  const names = descriptionsOf(page, node).filter(({ tests }) => !tests?.some(({ kind }) => kind === 'starts'));
  return names.slice(0, MOST.descriptions);
}

/** The ways down to a node level by level: by tags alone, with the place of the last, and with every place that the nodes share. */
function descents(page: Page, anchor: PageNode, [node, ...others]: [PageNode, ...PageNode[]]): Route[] {
  const lineOf = (end: PageNode): PageNode[] =>
    [end, ...ancestorsOf(end)].slice(0, node.depth - anchor.depth).reverse();
  const [line, otherLines] = [lineOf(node), others.map(lineOf)];
  const placeOf = (at: PageNode, level: number): number | undefined => {
    const hasNamesake = at.parent?.children.some((other) => other !== at && other.tag === at.tag);
    return hasNamesake && otherLines.every((other) => other[level]?.position === at.position) ? at.position : undefined;
  };
  const places = line.map(placeOf);
  const lasts = places.map((place, level) => (level === line.length - 1 ? place : undefined));
  return [[], lasts, places].map((own) => ({
    steps: line.map((at, level) => stepOf('child', plainDescription(page, at), own[level])),
    cost: line.length * COST.plainTag + own.filter(Boolean).length * COST.position,
  }));
}

/**
 * Ways from `top` to nodes that are alike, the cheapest first. They go only downwards, by tags, names and places, which
 * every language can say. Which of them find just those nodes is for the caller to try.
 */
export function plainRoutes(page: Page, top: PageNode, nodes: [PageNode, ...PageNode[]]): Step[][] {
  const [node] = nodes;
  if (!contains(top, node)) return [];
  const above = ancestorsOf(node).filter((each) => isElement(each) && each.depth > top.depth);
  const ends = namesOf(page, node).map((name): Route => ({ steps: [stepOf('descendant', name)], cost: name.cost }));
  const anchored = above.slice(0, MOST.anchors).flatMap((anchor) =>
    namesOf(page, anchor).flatMap((name) =>
      [...ends, ...descents(page, anchor, nodes)].map(({ steps, cost }) => ({
        steps: [stepOf('descendant', name), ...steps],
        cost: cost + name.cost + (name.tests ? 0 : COST.plainTagReach),
      })),
    ),
  );
  return [...ends, ...anchored, ...descents(page, top, nodes)]
    .sort((a, b) => a.cost - b.cost)
    .map(({ steps }) => steps);
}
