import { spread } from '../common/collections.ts';
import { remembered } from '../common/memo.ts';
import type { Task } from '../common/task.ts';
import { filterInSteps } from '../common/task.ts';
import { nodesOf } from '../page/builds.ts';
import {
  ancestorsOf,
  attributeOf,
  commonAncestor,
  contains,
  isElement,
  type Page,
  type PageNode,
} from '../page/page.ts';
import { type Locator, locatorOf, type RecordLocator, type Step, type Test } from '../wrapper/index.ts';
import { COST, type Description, plainDescription } from './describe.ts';
import { routeCost, stepsTo } from './generate.ts';
import { byFirstChild, sharedDescriptions } from './in-record.ts';
import { matchesStep, walk } from './locate.ts';
import { type Route, stepOf } from './route.ts';

/** What a record selector should find. */
export interface Aim {
  /** It must find these. */
  readonly starts: PageNode[];
  /** From 1 for a sure record to below 0 for what is none. Any other node is none. */
  readonly worth: ReadonlyMap<PageNode, number>;
  readonly run: boolean;
  /** The slots' locators. Having one of their values may be what marks a record. */
  readonly columns: Locator[];
}

/** In the units of a selector's cost. */
const PRICE = { record: 12, filter: 2.5, laterFilter: 0.1, wholeClass: 3, unanchored: 3, unnamed: 12, level: 0.3 };
const MOST = { anchors: 8, scopes: 14, strays: 4, finalists: 3 };
/** The worth of a node that is no record, and of one that would take a labelled record's place from within. */
const [STRANGER, INNER] = [-1, -100];

const isNamed = ({ tests }: Description): boolean =>
  Boolean(tests?.some(({ kind }) => kind === 'class' || kind === 'attribute'));
/** Browsers add a `tbody` that lxml does not, so no step names one by its tag alone. */
const isImplied = (node: PageNode): boolean => node.tag === 'tbody';
/** Formatting tags are often left open, and parsers then disagree on what they hold. */
const LOOSE_TAGS = /^(font|center|b|i|p|small)$/;

/** A way to the records' parents, or to something above them. */
interface Scope extends Route {
  axis: Step['axis'];
}

function scopesOf(page: Page, starts: PageNode[], wanted: PageNode[]): Scope[] {
  const [first] = starts as [PageNode];
  const above = ancestorsOf(first).filter(isElement);
  const pathFrom = (top: PageNode): Step[] =>
    above
      .filter(({ depth }) => depth > top.depth)
      .map((node) => stepOf('child', plainDescription(page, node)))
      .reverse();
  const scopes: Scope[] = [];
  const add = (top: PageNode, { steps, cost }: Route): void => {
    const levels = first.depth - top.depth - 1;
    const path = pathFrom(top);
    if (levels) scopes.push({ steps, axis: 'descendant', cost: cost + levels * PRICE.level + 0.2 });
    if (!above.slice(0, levels + 1).some(isImplied))
      scopes.push({ steps: [...steps, ...path], axis: 'child', cost: cost + levels * COST.step * 2 });
  };
  for (const node of above.slice(0, MOST.anchors)) {
    const telling = page.kind === 'xml' || node.tag === 'main' ? [plainDescription(page, node)] : [];
    for (const named of [...sharedDescriptions(page, node).filter(isNamed).slice(0, 2), ...telling])
      add(node, { steps: [stepOf('descendant', named)], cost: named.cost });
  }
  scopes.sort((a, b) => a.cost - b.cost).splice(MOST.scopes);
  let container = [...starts, ...spread(wanted, 20)].map(({ parent }) => parent as PageNode).reduce(commonAncestor);
  if (isImplied(container)) container = container.parent as PageNode;
  const steps = stepsTo(page, container);
  // The text beside a list, such as "March 2024", changes with the list.
  const isShaky = steps.some(
    ({ tag, tests }) => LOOSE_TAGS.test(tag) || tests?.some(({ kind }) => kind === 'text' || kind === 'starts'),
  );
  add(container, { steps, cost: routeCost(page, container) + (isShaky ? PRICE.unnamed : 0) });
  const parent = above.find((node) => !isImplied(node));
  if (parent) add(parent, { steps: [stepOf('descendant', plainDescription(page, parent))], cost: PRICE.unnamed });
  return [...scopes, { steps: [], axis: 'descendant', cost: PRICE.unanchored }];
}

function descriptionsFor(page: Page, starts: PageNode[]): Description[] {
  const [first] = starts as [PageNode];
  const plain = plainDescription(page, first);
  const value = attributeOf(first, 'class');
  const isMixed = starts.some(({ tag }) => tag !== first.tag);
  const marks = first.attributes.filter(({ name }) => /^(data-[a-z-]+|colspan)$/.test(name)).slice(0, 2);
  const tested = (test: Test, cost: number): Description => ({ ...plain, tests: [...(plain.tests ?? []), test], cost });
  const all = [
    ...sharedDescriptions(page, first).map((each) => (isMixed && each.tests ? { ...each, tag: '*' } : each)),
    ...(first.tag === 'tr' ? [] : byFirstChild(page, first)),
    ...(value ? [tested({ kind: 'attribute', name: 'class', value }, COST.class + PRICE.wholeClass * 2)] : []),
    ...marks.map(({ name }) => tested({ kind: 'attribute', name }, COST.class + PRICE.wholeClass)),
  ].filter((description) => starts.every((start) => matchesStep(page, start, description)));
  return all.length ? all : [{ tag: '*', cost: PRICE.unnamed }];
}

/** Tests that may keep out what is no record: having a slot's value, or lacking what the strays have. */
function filtersFor(page: Page, { starts, columns, run }: Aim, strays: PageNode[]): Test[] {
  const isSimple = ({ tests }: Step): boolean => !tests?.some(({ kind }) => kind === 'has' || kind === 'lacks');
  const paths = columns.flatMap(({ steps = [] }) => {
    const isOwn = steps.length > 0 && !(run && steps[0]?.axis === 'following-sibling');
    // At any depth first, which outlasts a change of formatting.
    const last = steps.at(-1);
    const anywhere = last && last.tag !== '#text' && !last.position ? [[stepOf('descendant', last)]] : [];
    return isOwn && steps.every(isSimple)
      ? [...anywhere, steps.slice(0, 1), steps].filter((path) => !path.some(({ tag }) => tag === 'font'))
      : [];
  });
  const marksOf = (nodes: PageNode[]): Description[] =>
    nodes
      .flatMap((node) => nodesOf(page, [node]).slice(1, 40).filter(isElement))
      .flatMap((node) => sharedDescriptions(page, node).slice(0, 1));
  // A run's first node may have nothing of its own, and be known by how the next one starts.
  const next = run ? starts[0]?.parent?.children[starts[0].index + 1] : undefined;
  const openings = (next?.children.slice(0, 1) ?? []).flatMap((child) => sharedDescriptions(page, child));
  const tests = [
    ...(starts[0]?.tag === 'tr' ? [{ kind: 'has', steps: [stepOf('child', { tag: 'td' })] }] : []),
    ...paths.map((steps) => ({ kind: 'has', steps })),
    ...(run ? marksOf(starts.slice(0, 1)) : []).map((mark) => ({ kind: 'has', steps: [stepOf('descendant', mark)] })),
    ...(starts[0]?.tag === 'tr'
      ? [{ kind: 'lacks', steps: [stepOf('child', { tag: 'td' }, starts[0].children.length + 1)] }]
      : []),
    ...marksOf(spread(strays, MOST.strays)).map((mark) => ({ kind: 'lacks', steps: [stepOf('descendant', mark)] })),
    ...openings.map((opening) => ({
      kind: 'has',
      steps: [stepOf('following-sibling', plainDescription(page, next as PageNode), 1), stepOf('child', opening)],
    })),
  ] as Test[];
  const distinct = new Map(tests.map((test) => [JSON.stringify(test), test]));
  const passesAll = (test: Test): boolean =>
    starts.every((node) => matchesStep(page, node, { tag: '*', tests: [test] }));
  return [...distinct.values()].filter(passesAll).slice(0, 24);
}

interface Trial extends Route {
  found: PageNode[];
  score: number;
}

/** The cheapest selector for the records. Each record missed, and each stray found, counts against it. */
export function* recordLocator(page: Page, aim: Aim): Task<RecordLocator> {
  const { starts, worth, run } = aim;
  const wanted = [...worth].filter(([, value]) => value > 0).map(([node]) => node);
  const worthOf = (node: PageNode): number =>
    worth.get(node) ?? (starts.some((start) => contains(start, node)) ? INNER : STRANGER);
  const trial = (steps: Step[], cost: number, found: PageNode[]): Trial => ({
    steps,
    cost,
    found,
    score: PRICE.record * found.reduce((sum, node) => sum + worthOf(node), 0) - cost,
  });
  const perfect = trial([], 0, wanted).score;
  const descriptions = descriptionsFor(page, starts);
  const routes = scopesOf(page, starts, wanted).flatMap(({ steps, axis, cost }) => {
    const reached = remembered((tag) => walk(page, [...steps, stepOf(axis, { tag })]));
    return descriptions.map((named) => {
      const isBare = !named.tests && axis === 'descendant' && page.kind === 'html';
      const vague = isBare ? (!steps.length ? PRICE.unnamed : named.tag === 'tr' ? 0 : COST.position) : 0;
      const find = (): PageNode[] => reached(named.tag).filter((node) => matchesStep(page, node, named));
      return { steps: [...steps, stepOf(axis, named)], cost: cost + named.cost + vague, find };
    });
  });
  const trials: Trial[] = [];
  let best = Number.NEGATIVE_INFINITY;
  for (const { steps, cost, find } of routes.sort((a, b) => a.cost - b.cost)) {
    if (perfect - cost <= best) break;
    yield;
    const found = find();
    if (!starts.every((start) => found.includes(start))) continue;
    trials.push(trial(steps, cost, found));
    best = Math.max(best, (trials.at(-1) as Trial).score);
  }
  // A filter can only take nodes away, so it is tried on the selectors that would be best without their strays.
  const isWanted = (node: PageNode): boolean => worthOf(node) > 0;
  const promise = ({ steps, cost, found }: Trial): number => trial(steps, cost, found.filter(isWanted)).score;
  const finalists = trials.map((each) => ({ each, promise: promise(each) })).sort((a, b) => b.promise - a.promise);
  for (const { each } of finalists.slice(0, MOST.finalists)) {
    for (let current = each, rounds = 0; rounds < 2; rounds++) {
      const strays = current.found.filter((node) => worthOf(node) < 0);
      const { steps, cost, found } = current;
      if (perfect - cost - PRICE.filter <= best) break;
      const last = steps.at(-1) as Step;
      for (const [rank, test] of (strays.length ? filtersFor(page, aim, strays) : []).entries()) {
        yield;
        const filter = { tag: '*', tests: [test] };
        if (strays.every((node) => matchesStep(page, node, filter))) continue;
        const filtered = trial(
          steps.with(-1, { ...last, tests: [...(last.tests ?? []), test] }),
          cost + PRICE.filter + rank * PRICE.laterFilter + Number(test.kind === 'lacks'),
          yield* filterInSteps(found, (node) => matchesStep(page, node, filter)),
        );
        if (filtered.score > current.score) current = filtered;
      }
      trials.push(current);
      best = Math.max(best, current.score);
      if (current.steps === steps) break;
    }
  }
  const chosen = trials.reduce((a, b) => (b.score > a.score ? b : a), trials[0] as Trial);
  const steps = chosen?.steps ?? stepsTo(page, starts[0] as PageNode);
  return { ...locatorOf(steps), ...(run && { run }) };
}
