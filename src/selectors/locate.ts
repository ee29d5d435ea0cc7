import { InputError } from '../common/errors.ts';
import { cached } from '../common/memo.ts';
import { MAX_VISITS, spend } from '../page/budget.ts';
import { nodesByClass } from '../page/classes.ts';
import { firstAfter, nodesByTag, scopesOf } from '../page/lookups.ts';
import { attributeOf, isElement, type Page, type PageNode, type Target } from '../page/page.ts';
import { find } from '../page/path.ts';
import { isHop, type Locator, plainCaption, type Step, stepsOf, type Test } from '../wrapper/index.ts';

const XML_SPACE = /[ \t\r\n]+/g;

/** So few are looked through sooner than an index is asked. */
const FEW_NODES = 12;

const TOO_COSTLY = 'A selector of this wrapper visits too many nodes of this page.';

/** Counts down while a stored locator is followed, whose steps may come from anyone's file. */
let visitsLeft = Infinity;

/** What `normalize-space()` gives, reading no further than a caption could reach. */
export function normalizedText(page: Page, node: PageNode): string {
  const raw = page.raw.slice(node.rawStart, Math.min(node.rawEnd, node.rawStart + 4000));
  return raw.replace(XML_SPACE, ' ').replace(/^ | $/g, '');
}

function passes(page: Page, node: PageNode, test: Test): boolean {
  switch (test.kind) {
    case 'attribute': {
      const value = attributeOf(node, test.name);
      return value !== undefined && (test.value === undefined || value === test.value);
    }
    case 'class':
      return node.classes.includes(test.value);
    case 'name':
      return node.tag === test.value;
    case 'text':
    case 'starts': {
      // Two quick ways to tell that it cannot match, before the node's text is read.
      if (test.kind === 'text' && node.textEnd - node.textStart > 2 * test.value.length) return false;
      if (test.value[0] !== page.text[node.textStart] && /^\S/.test(test.value)) return false;
      const loose = test.value.includes('\u00a0');
      const text = loose ? plainCaption(normalizedText(page, node)) : normalizedText(page, node);
      const caption = loose ? plainCaption(test.value) : test.value;
      return test.kind === 'text' ? text === caption : text.startsWith(caption);
    }
    case 'has':
      return walk(page, test.steps, node).length > 0;
    case 'lacks':
      return walk(page, test.steps, node).length === 0;
  }
}

export function matchesStep(page: Page, node: PageNode, step: Pick<Step, 'tag' | 'tests'>): boolean {
  if (visitsLeft-- < 0) throw new InputError(TOO_COSTLY);
  if (step.tag === '*' ? !isElement(node) : node.tag !== step.tag || node.foreign) return false;
  if (step.tests) for (const test of step.tests) if (!passes(page, node, test)) return false;
  return true;
}

/** The fewest nodes that an index can give, among which are all that match a step. */
function poolFor(page: Page, { tag, tests }: Pick<Step, 'tag' | 'tests'>): readonly PageNode[] {
  const first = tests?.[0];
  if (first?.kind === 'class') return nodesByClass(page, first.value);
  if (first?.kind === 'name') return nodesByTag(page, first.value);
  return tag === '*' ? page.nodes : nodesByTag(page, tag);
}

/** The first `most` nodes within one that match a step. */
export function descendants(page: Page, from: PageNode, step: Omit<Step, 'axis'>, most = Infinity): PageNode[] {
  const scopes = scopesOf(page);
  const pool = from.end - from.id > FEW_NODES ? poolFor(page, step) : page.nodes;
  const found: PageNode[] = [];
  for (
    let at = pool === page.nodes ? from.id + 1 : firstAfter(pool, from.id);
    at < pool.length && found.length < most;
    at++
  ) {
    const node = pool[at] as PageNode;
    if (node.id >= from.end) break;
    if (scopes?.[node.id] === scopes?.[from.id] && matchesStep(page, node, step)) found.push(node);
  }
  if (!step.position) return found;
  const seen = new Map<PageNode | null, number>();
  return found.filter(({ parent }) => seen.set(parent, (seen.get(parent) ?? 0) + 1).get(parent) === step.position);
}

function along(page: Page, from: PageNode, step: Step): PageNode[] {
  if (isHop(step)) return from.children[0]?.tag === step.tag ? [from.children[0]] : [];
  if (step.axis === 'descendant') return descendants(page, from, step);
  const row = step.axis === 'parent' ? [from.parent] : step.axis === 'child' ? from.children : from.parent?.children;
  const direction = step.axis === 'preceding-sibling' ? -1 : 1;
  const found: PageNode[] = [];
  let at = step.axis.endsWith('sibling') ? from.index + direction : 0;
  for (let node = row?.[at], count = 0; node; at += direction, node = row?.[at]) {
    if (!matchesStep(page, node, step)) continue;
    if (!step.position) found.push(node);
    else if (++count === step.position) return [node];
  }
  return found;
}

/** Evaluates Limpet's own steps on the index, with XPath's meaning. The nodes are in document order. */
export function walk(page: Page, steps: readonly Step[], from: PageNode = page.root): PageNode[] {
  let nodes = [from];
  for (const step of steps) {
    if (nodes.length < 2 && step.axis !== 'preceding-sibling') {
      nodes = nodes[0] ? along(page, nodes[0], step) : nodes;
      continue;
    }
    const found: PageNode[] = [];
    let isInOrder = true;
    for (const node of nodes) {
      for (const next of along(page, node, step)) {
        isInOrder &&= !found.length || (found[found.length - 1] as PageNode).id < next.id;
        found.push(next);
      }
    }
    nodes = isInOrder ? found : [...new Set(found)].sort((a, b) => a.id - b.id);
  }
  return nodes;
}

/** The records of a list share the budget, though each may look through itself and its siblings. */
export function walkBounded(page: Page, steps: readonly Step[], from: PageNode): PageNode[] {
  const siblings = from.parent?.children.length ?? 1;
  visitsLeft = MAX_VISITS / siblings + 4 * (siblings + from.end - from.id);
  try {
    const nodes = walk(page, steps, from);
    if (!spend(page, MAX_VISITS / siblings - visitsLeft)) throw new InputError(TOO_COSTLY);
    return nodes;
  } finally {
    visitsLeft = Infinity;
  }
}

/** `stepsOf` prints the steps to check them, which is too slow to repeat for each record. */
export const checkedSteps = cached(stepsOf);

/** What a locator finds. A node that lacks the locator's attribute is no match. */
export function locate(page: Page, locator: Locator, from: PageNode = page.root): Target[] {
  const steps = checkedSteps(locator);
  const targets: Target[] = steps
    ? walkBounded(page, steps, from).map((node) => ({ node }))
    : find(page, locator.xpath, from);
  const { attribute } = locator;
  if (!attribute) return targets;
  return targets
    .filter(({ node }) => attributeOf(node, attribute) !== undefined)
    .map(({ node }) => ({ node, attribute }));
}
