import { XML_KEY } from '../page/builds.ts';
import { LIKELY_CAPTION } from '../page/caption-strength.ts';
import { captionOf } from '../page/captions.ts';
import { withinPage } from '../page/derived.ts';
import { isCell } from '../page/grid.ts';
import { outermost } from '../page/leaves.ts';
import { commonAncestor, contains, type Page, type PageNode, textLength } from '../page/page.ts';
import { holds, lineOf, type Row } from '../page/rows.ts';
import { PLAIN_NAME, type Step, type Test } from '../wrapper/index.ts';
import { stepAcross } from './across.ts';
import { COST, type Description, descriptionsOf, plainDescription } from './describe.ts';
import { matchesStep, normalizedText } from './locate.ts';
import { walkWithin } from './locate-in-record.ts';
import { type Route, stepOf } from './route.ts';

const MOST = { descriptions: 4, onTheWay: 3, atTheEnd: 8, anchors: 4 };
/** A table's cells keep their places far better than other siblings do. */
const CELL_POSITION = 0.5;
/** A bare tag at any depth soon finds something else. A `font` on the way is as unsure, since it comes and goes. */
const PLAIN_REACH = 3.5;

const isTelling = ({ tag, tests }: Description): boolean => Boolean(tests) || /^(h\d|time|img)$/.test(tag);

/** The best few descriptions that other records may share, the plain tag among them. */
export const sharedDescriptions = withinPage((page, node: PageNode): Description[] => {
  const plain = plainDescription(page, node);
  const isOwn = ({ tests }: Description): boolean =>
    Boolean(tests?.some((test) => test.kind === 'attribute' && test.name === 'id' && /\d/.test(test.value ?? '')));
  const named = descriptionsOf(page, node).filter((each) => each.tests?.length !== plain.tests?.length && !isOwn(each));
  // In XML any attribute may be what tells like elements apart.
  const keys = node.attributes
    .filter(({ name, value }) => page.kind === 'xml' && PLAIN_NAME.test(name) && XML_KEY.test(value))
    .map(
      ({ name, value }): Description => ({
        tag: plain.tag,
        tests: [...(plain.tests ?? []), { kind: 'attribute', name, value }],
        cost: COST.class + 1,
      }),
    );
  return [...[...named, ...keys].slice(0, MOST.descriptions), plain];
});

/** Descriptions by the element that a node starts with, as a bold paragraph is `p[b]`. */
export function byFirstChild(page: Page, node: PageNode): Description[] {
  const child = node.children.find(({ textStart, textEnd }) => textEnd > textStart);
  if (!child || child.tag === '#text' || child.tag === 'font') return [];
  const plain = plainDescription(page, node);
  const steps = [stepOf('child', plainDescription(page, child))];
  return [{ tag: plain.tag, tests: [...(plain.tests ?? []), { kind: 'has', steps } as never], cost: plain.cost + 1 }];
}

/** The step with no position, and with the node's place among those of its siblings that fit. */
function stepsAlong(page: Page, axis: Step['axis'], node: PageNode, among: PageNode[], named: Description): Route[] {
  const place = among.filter((other) => other.id <= node.id && matchesStep(page, other, named)).length;
  const extra = isCell(node) && !named.tests ? CELL_POSITION : place === 1 ? COST.first : COST.position;
  const cost = COST.step + named.cost + (node.tag === 'font' ? PLAIN_REACH : 0);
  const loose = { steps: [stepOf(axis, named)], cost: cost + (axis === 'following-sibling' && !named.tests ? 2 : 0) };
  const routes = [loose, { steps: [stepOf(axis, named, place)], cost: cost + extra }];
  const count = axis === 'child' ? among.filter((other) => matchesStep(page, other, named)).length : 0;
  if (count < 2 || place < count - 1 || node.tag === '#text') return routes;
  // Where an earlier sibling may be absent, the last two are known by what follows them.
  const follower: Test = {
    kind: place === count ? 'lacks' : 'has',
    steps: [stepOf('following-sibling', named) as never],
  };
  const fromEnd = stepOf(axis, { ...named, tests: [...(named.tests ?? []), follower] });
  return [...routes, { steps: [fromEnd], cost: cost + 2 * COST.position }];
}

function captionRoutes(page: Page, row: Row, node: PageNode): Route[] {
  const caption = page.kind === 'html' ? captionOf(page, outermost(node)) : undefined;
  if (!caption || caption.strength <= LIKELY_CAPTION || !holds(row, caption.node) || node !== outermost(node))
    return [];
  const shared = commonAncestor(caption.node, node);
  if (caption.node.parent !== shared || node.parent !== shared || caption.node === row[0]) return [];
  const plain = plainDescription(page, caption.node);
  const tests = [...(plain.tests ?? []), { kind: 'text' as const, value: normalizedText(page, caption.node) }];
  const across = stepAcross(page, caption.node, node);
  const member = row.find((each) => contains(each, caption.node)) as PageNode;
  const head = member === row[0] || member === caption.node ? [] : [plainDescription(page, member)];
  const axis = member === caption.node ? 'following-sibling' : 'descendant';
  const steps = [...head.map((each) => stepOf('following-sibling', each)), stepOf(axis, { ...plain, tests }), across];
  return [{ steps, cost: COST.caption + (1 - caption.strength) * COST.doubtfulCaption }];
}

/** A text node, from the element before it, wherever in the record that stands. */
function besideRoutes(page: Page, row: Row, node: PageNode): Route[] {
  const before = node.parent?.children[node.index - 1];
  if (
    node.tag !== '#text' ||
    !before ||
    !textLength(before) ||
    node.parent === row[0].parent ||
    !contains(row[0], node)
  )
    return [];
  const across = stepOf('following-sibling', { tag: '#text' }, 1);
  return sharedDescriptions(page, before).map((named) => ({
    steps: [stepOf('descendant', named, named.tests ? undefined : 1), across],
    cost: named.cost + COST.position,
  }));
}

/** The cheapest ways from a record's first node to a node in it. Unless there are `many`, each finds that node alone. */
export function routesWithin(page: Page, row: Row, target: PageNode, many: boolean): Route[] {
  const line = lineOf({ node: target, row });
  const known: Route[][] = [];
  for (const [level, node] of line.entries()) {
    const routes =
      node === row[0]
        ? [{ steps: [], cost: 0 }]
        : [...captionRoutes(page, row, node), ...besideRoutes(page, row, node)];
    const extend = (above: Route[], axis: Step['axis'], among: PageNode[], named: Description, reach = 0): void => {
      for (const { steps, cost } of stepsAlong(page, axis, node, among, named))
        for (const from of above) routes.push({ steps: [...from.steps, ...steps], cost: from.cost + cost + reach });
    };
    const siblings = (node.parent as PageNode).children;
    for (const named of node === row[0] ? [] : sharedDescriptions(page, node)) {
      if (!level) extend([{ steps: [], cost: 0 }], 'following-sibling', row.slice(1), named);
      for (const [at, above] of known.entries()) {
        if (at === level - 1) extend(above, 'child', siblings, named);
        // In other records a named node or a link may lie deeper, in a wrapper or in formatting.
        const mayLieDeeper = at < level - 1 || (node === target && (isTelling(named) || node.tag === 'a'));
        if (mayLieDeeper && (!at || at >= level - MOST.anchors))
          extend(
            above.slice(0, 1),
            'descendant',
            siblings,
            named,
            (at === level - 1 ? COST.step : 0) + (isTelling(named) ? 0 : PLAIN_REACH + (level - at) / 4),
          );
      }
    }
    if (!level && node !== row[0])
      for (const named of byFirstChild(page, node))
        extend([{ steps: [], cost: 0 }], 'following-sibling', row.slice(1), named);
    const kept: Route[] = [];
    const most = node === target || many ? MOST.atTheEnd : MOST.onTheWay;
    // Past the cheapest few, one route for each last step: a dear name may be the only one that holds in all records.
    const ends = new Set<Step | undefined>();
    for (const route of routes.sort((a, b) => a.cost - b.cost)) {
      if (kept.length >= most && node !== target) break;
      const end = route.steps.at(-1);
      if (kept.length >= most && ends.has(end)) continue;
      const found = walkWithin(page, route.steps, row);
      const fits = found.includes(node) && (many || found.length === 1);
      if (fits && kept.push(route)) ends.add(end);
    }
    known.push(kept);
  }
  return known.at(-1) ?? [];
}
