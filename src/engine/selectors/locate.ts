import { InputError, isHop, type Locator, plainCaption, type Step, stepsOf, type Test } from '../../model/index.ts';
import { MAX_VISITS } from '../page/cost.ts';
import { attributeOf, cached, isElement, type Page, type PageNode, type Target } from '../page/page.ts';
import { find } from '../page/path.ts';

const XML_SPACE = /[ \t\r\n]+/g;

/** Counts down while a stored locator is followed, whose steps may come from anyone's file. */
let visitsLeft = Infinity;

export function classesOf(node: PageNode): string[] {
  return attributeOf(node, 'class')?.split(XML_SPACE).filter(Boolean) ?? [];
}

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
      return Boolean(attributeOf(node, 'class')?.includes(test.value)) && classesOf(node).includes(test.value);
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
  if (visitsLeft-- < 0) throw new InputError('A selector of this wrapper visits too many nodes of this page.');
  if (step.tag === '*' ? !isElement(node) : node.tag !== step.tag || node.foreign) return false;
  return !step.tests || step.tests.every((test) => passes(page, node, test));
}

/** A document or a shadow root, which no XPath step crosses. */
export const isRoot = (node: PageNode): boolean => node.tag !== '#text' && !isElement(node);

/** Nodes by tag, and for each node the id of the document or shadow root that it is in. */
const lookups = cached((page: Page) => {
  const byTag = new Map<string, PageNode[]>();
  const scopes = new Int32Array(page.nodes.length);
  for (const node of page.nodes) {
    scopes[node.id] = isRoot(node) || !node.parent ? node.id : (scopes[node.parent.id] as number);
    const same = byTag.get(node.tag);
    if (same) same.push(node);
    else byTag.set(node.tag, [node]);
  }
  return { byTag, scopes };
});

export const nodesByTag = (page: Page, tag: string): readonly PageNode[] => lookups(page).byTag.get(tag) ?? [];

/** The place of the first node after `id` in a list that is in document order. */
export function firstAfter(nodes: readonly PageNode[], id: number): number {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((nodes[middle] as PageNode).id > id) high = middle;
    else low = middle + 1;
  }
  return low;
}

function descendants(page: Page, from: PageNode, step: Step): PageNode[] {
  const { scopes } = lookups(page);
  const [first] = step.tests ?? [];
  const tag = first?.kind === 'name' ? first.value : step.tag;
  const pool = tag === '*' ? page.nodes : nodesByTag(page, tag);
  const found: PageNode[] = [];
  const seen = new Map<PageNode | null, number>();
  for (let at = firstAfter(pool, from.id), node = pool[at]; node && node.id < from.end; node = pool[++at]) {
    if (scopes[node.id] !== scopes[from.id] || !matchesStep(page, node, step)) continue;
    if (step.position) seen.set(node.parent, (seen.get(node.parent) ?? 0) + 1);
    if (!step.position || seen.get(node.parent) === step.position) found.push(node);
  }
  return found;
}

function along(page: Page, from: PageNode, step: Step): PageNode[] {
  if (isHop(step)) return from.children[0]?.tag === step.tag ? [from.children[0]] : [];
  if (step.axis === 'descendant') return descendants(page, from, step);
  const row = step.axis === 'parent' ? [from.parent] : step.axis === 'child' ? from.children : from.parent?.children;
  const direction = step.axis === 'preceding-sibling' ? -1 : 1;
  const found: PageNode[] = [];
  let at = step.axis.endsWith('sibling') ? from.index + direction : 0;
  for (let node = row?.[at]; node; at += direction, node = row?.[at]) {
    if (matchesStep(page, node, step) && found.push(node) === step.position) return [node];
  }
  return step.position ? [] : found;
}

/** Evaluates Limpet's own steps on the index, with XPath's meaning. The nodes are in document order. */
export function walk(page: Page, steps: readonly Step[], from: PageNode = page.root): PageNode[] {
  let nodes = [from];
  for (const step of steps) {
    if (nodes.length < 2 && step.axis !== 'preceding-sibling') {
      nodes = nodes[0] ? along(page, nodes[0], step) : nodes;
      continue;
    }
    const found = new Set<PageNode>();
    for (const node of nodes) for (const next of along(page, node, step)) found.add(next);
    nodes = [...found].sort((a, b) => a.id - b.id);
  }
  return nodes;
}

/** The records of a list share the allowance, though each may look through itself and its siblings. */
export function walkBounded(page: Page, steps: readonly Step[], from: PageNode): PageNode[] {
  const siblings = from.parent?.children.length ?? 1;
  visitsLeft = MAX_VISITS / siblings + 4 * (siblings + from.end - from.id);
  try {
    return walk(page, steps, from);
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
