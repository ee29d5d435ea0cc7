import { LIKELY_CAPTION } from '../page/caption-strength.ts';
import { captionOf } from '../page/captions.ts';
import { perPage, withinPage } from '../page/derived.ts';
import { nestOf } from '../page/leaves.ts';
import { firstAfter, isRoot, nodesInside } from '../page/lookups.ts';
import { commonAncestor, contains, type Page, type PageNode, type Target } from '../page/page.ts';
import { cardKeyOf } from '../page/row-keys.ts';
import { iconCaptionOf } from '../page/side-captions.ts';
import { type Locator, locatorOf, plainCaption, type Step, type Test } from '../wrapper/index.ts';
import { stepAcross } from './across.ts';
import { COST, type Description, descriptionsOf, plainDescription } from './describe.ts';
import { normalizedText, walk } from './locate.ts';
import { type Route, stepOf } from './route.ts';

const positionCost = (position: number): number => (position === 1 ? COST.first : COST.position);

function rootOf(node: PageNode): PageNode {
  let at = node;
  while (!isRoot(at)) at = at.parent as PageNode;
  return at;
}

const searches = perPage(() => new Map<string, PageNode[]>());

/** The nodes that fit a description in the node's own document or shadow root. */
function alike(page: Page, node: PageNode, description: Description): PageNode[] {
  const root = rootOf(node);
  const key = `${root.id} ${description.tag} ${JSON.stringify(description.tests)}`;
  const found = searches(page).get(key) ?? walk(page, [stepOf('descendant', description)], root);
  searches(page).set(key, found);
  return found;
}

/** The step from a node's parent, with a position only if its siblings fit too. */
function childRoute(page: Page, node: PageNode, description: Description): Route {
  const parent = node.parent as PageNode;
  const inside = nodesInside(alike(page, node, description), parent);
  const siblings = inside.filter((other) => other.parent === parent);
  const position = siblings.length > 1 ? siblings.indexOf(node) + 1 : undefined;
  const cost = description.cost + COST.step + (position ? positionCost(position) : 0);
  return { steps: [stepOf('child', description, position)], cost };
}

/** The cheapest steps from an ancestor down to a node, level by level. */
function descent(page: Page, top: PageNode, node: PageNode): Route {
  if (node === top) return { steps: [], cost: 0 };
  const above = descent(page, top, node.parent as PageNode);
  const route = childRoute(page, node, plainDescription(page, node));
  return { steps: [...above.steps, ...route.steps], cost: above.cost + route.cost - COST.plainTag };
}

function withText(page: Page, node: PageNode): Description {
  const plain = plainDescription(page, node);
  return { ...plain, tests: [...(plain.tests ?? []), { kind: 'text', value: normalizedText(page, node) }] };
}

/** From the caption beside a value: up to their shared parent's child, across, and down. */
function captionRoute(page: Page, node: PageNode): Route | undefined {
  const caption = captionOf(page, node);
  if (!caption || caption.strength <= LIKELY_CAPTION || rootOf(caption.node) !== rootOf(node)) return undefined;
  const shared = commonAncestor(caption.node, node);
  const [from, to] = [caption.node, node].map((inner) => shared.children.find((child) => contains(child, inner)));
  if (!from || !to || caption.node.depth - from.depth > 1 || node.depth - to.depth > 3) return undefined;
  if (!plainCaption(normalizedText(page, caption.node)) || (caption.node.tag === 'th' && shared.tag !== 'tr'))
    return undefined;
  const described = withText(page, caption.node);
  const across = stepAcross(page, from, to);
  const down = descent(page, to, node);
  const tail: Step[] = [
    ...(from === caption.node ? [] : [{ axis: 'parent', tag: '*' } as const]),
    across,
    ...down.steps,
  ];
  // `//div[…='Price']` also matches the divs nested in that one, which have no such sibling and do no harm.
  const twins = alike(page, caption.node, described).filter((other) => !nestOf(caption.node).includes(other));
  const start = anchored(
    page,
    caption.node,
    described,
    [...twins, caption.node].sort((a, b) => a.id - b.id),
  );
  const cost =
    COST.caption +
    (1 - caption.strength) * COST.doubtfulCaption +
    down.cost +
    ((across.position ?? 1) - 1) * COST.position;
  const route = start && { steps: [...start.steps, ...tail], cost: start.cost + cost };
  return route && walk(page, route.steps).length === 1 ? route : undefined;
}

/** From the icon that stands before a value. */
function iconRoute(page: Page, node: PageNode): Route | undefined {
  const icon = iconCaptionOf(node);
  const to = icon?.node.parent?.children[1];
  if (!icon || !to || !contains(to, node) || !icon.node.classes.includes(icon.text)) return undefined;
  const described: Description = { ...plainDescription(page, icon.node), cost: COST.class };
  described.tests = [...(described.tests ?? []), { kind: 'class', value: icon.text }];
  const start = anchored(page, icon.node, described, alike(page, icon.node, described));
  const across = stepOf('following-sibling', plainDescription(page, to), 1);
  return (
    start && { steps: [...start.steps, across, ...descent(page, to, node).steps], cost: start.cost + COST.caption }
  );
}

/** From the row or card that its key names. The first of several is left to its position, since "first" may be meant. */
function keyRoute(page: Page, node: PageNode): Route | undefined {
  const key = cardKeyOf(page, node);
  if (!key || key.all[0] === key.node || rootOf(key.node) !== rootOf(node)) return undefined;
  const named = withText(page, key.node);
  const has: Test = {
    kind: 'has',
    steps: [stepOf(key.node.parent === key.card ? 'child' : 'descendant', named)],
  } as Test;
  const plain = plainDescription(page, key.card);
  const card = { ...plain, tests: [...(plain.tests ?? []), has] };
  const fitting = alike(page, key.card, card);
  const start = fitting.includes(key.card) ? anchored(page, key.card, card, fitting) : undefined;
  const [own] = descriptionsOf(page, node) as [Description];
  const isNamed = own.tests && walk(page, [stepOf('descendant', own)], key.card).length === 1;
  const down = isNamed ? [stepOf('descendant', own)] : descent(page, key.card, node).steps;
  return start && { steps: [...start.steps, ...down], cost: start.cost + COST.key };
}

/** `//anchor//description`, from the cheapest ancestor in which nothing else fits. Costs only the anchor. */
function anchored(page: Page, node: PageNode, description: Description, fitting: PageNode[]): Route | undefined {
  const at = firstAfter(fitting, node.id);
  const [before, after] = [fitting[at - 2], fitting[at]];
  const reach = description.cost === COST.plainTag && !description.tests ? COST.plainTagReach : 0;
  const anchors: PageNode[] = [];
  for (let anchor = node.parent; anchor; anchor = isRoot(anchor) ? null : anchor.parent) {
    if ((before && before !== anchor && contains(anchor, before)) || (after && contains(anchor, after))) break;
    anchors.push(anchor);
  }
  const top = anchors.at(-1);
  let best: Route | undefined;
  for (const anchor of top && isRoot(top) && !reach ? [top] : anchors) {
    const { steps, cost } = routeTo(page, anchor);
    const total = cost + (isRoot(anchor) ? 0 : COST.step) + reach * (node.depth - anchor.depth - 1);
    const axis = anchor === node.parent && !isRoot(anchor) ? 'child' : 'descendant';
    if (!best || total < best.cost) best = { steps: [...steps, stepOf(axis, description)], cost: total };
  }
  return best;
}

/** Browsers add a `tbody` that lxml does not, so a row is reached from its table when that finds the same row. */
function fromParent(page: Page, node: PageNode, description: Description): Route {
  const parent = node.parent as PageNode;
  const route = childRoute(page, node, description);
  if (parent.tag === 'tbody' && !parent.attributes.length) {
    const table = parent.parent as PageNode;
    const skipping: Step = { ...(route.steps[0] as Step), axis: 'descendant' };
    const above = routeTo(page, table);
    if (walk(page, [skipping], table).length === 1)
      return { steps: [...above.steps, skipping], cost: above.cost + route.cost };
  }
  const above = routeTo(page, parent);
  return { steps: [...above.steps, ...route.steps], cost: above.cost + route.cost };
}

function cheapestRoute(page: Page, node: PageNode): Route {
  if (!node.parent) return { steps: [], cost: 0 };
  if (isRoot(node)) {
    const host = routeTo(page, node.parent);
    return { steps: [...host.steps, { axis: 'child', tag: node.tag }], cost: host.cost };
  }
  let best = iconRoute(page, node) ?? captionRoute(page, node);
  const consider = (route: Route | undefined, extra = 0): void => {
    if (route && (!best || route.cost + extra < best.cost)) best = { steps: route.steps, cost: route.cost + extra };
  };
  if (!best || best.cost > COST.key) consider(keyRoute(page, node));
  for (const description of descriptionsOf(page, node)) {
    if (best && description.cost >= best.cost) break;
    consider(anchored(page, node, description, alike(page, node, description)), description.cost);
    if (!best || description.cost + COST.step < best.cost) consider(fromParent(page, node, description));
  }
  const route = best as Route;
  // A bare `tbody` may not be in the served page, so nothing should be anchored on it.
  return node.tag === 'tbody' && !node.attributes.length ? { ...route, cost: route.cost + 2 * COST.position } : route;
}

const routeTo = withinPage(cheapestRoute);

/** The steps that select just this node, and that a person would be glad to maintain. */
export const stepsTo = (page: Page, node: PageNode): Step[] => routeTo(page, node).steps;

export const routeCost = (page: Page, node: PageNode): number => routeTo(page, node).cost;

export function generateLocator(page: Page, { node, attribute }: Target): Locator {
  return locatorOf(stepsTo(page, node), 'page', attribute);
}
