import { groupBy, mean, spread } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import { areNamedFields, kindOf, steadyClasses } from '../../page/builds.ts';
import { attributeOf, isElement, type Page, type PageNode, textLength } from '../../page/page.ts';
import { isThreaded, lengthOf, type Row, rowsFrom } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import type { ListSignature } from '../../wrapper/index.ts';

import { Branch } from './branch.ts';

interface RecordSet {
  rows: Row[];
  score: number;
}

const MOST_GROUPS = 6;
/** The share of some nodes that must each have a parent to itself, for the parents to stand for them. */
const APART = 0.95;
/** How many levels a reply may lie below what it replies to. */
const THREAD_REACH = 3;
const NODES_PER_STEP = 4000;
/** Elements that are often only part of a record, and so are told apart by their captions too. */
const RUN_TAGS = /^(p|dt|h\d)$/;
const NO_RECORDS = /^(html|head|body|option|script|style|td|th|font|b|em|strong|i)$/;

/** Keys that no tag can be. */
const [ANYWHERE, BY_NAME, BY_KIND] = [0, 1, 2];

/** The nodes of XMLMiner's canonical tree: siblings of one tag merged, and split again by their names. */
function* canonicalGroups(page: Page): Task<PageNode[][]> {
  const root = new Branch<PageNode>();
  const anywhere = root.to(ANYWHERE);
  const branches = new Array<Branch<PageNode> | undefined>(page.nodes.length);
  const tops = new Map<PageNode, PageNode>();
  function threadAbove(node: PageNode): PageNode | undefined {
    for (let at = node.parent, up = 0; at && up < THREAD_REACH; at = at.parent, up++)
      if (isThreaded(at, node)) return tops.get(at) ?? at;
    return undefined;
  }
  for (const node of page.nodes) {
    if (node.id % NODES_PER_STEP === 0) yield;
    if (!isElement(node) || (page.cues.layout && !textLength(node))) continue;
    const name = steadyClasses(page, node)[0] ?? attributeOf(node, 'data-testid');
    // A reply is merged with what it replies to, so that a thread is one group.
    const thread = node.tag === 'li' || name ? threadAbove(node) : undefined;
    const merged = (branches[((thread ?? node).parent as PageNode).id] ?? root).to(node.tag).add(node);
    if (thread) tops.set(node, thread);
    branches[node.id] = name ? merged.to(BY_NAME).to(name).add(node) : merged;
    if (name) anywhere.to(node.tag).to(name).add(node);
    else if (RUN_TAGS.test(node.tag)) merged.to(BY_KIND).to(kindOf(page, node)).add(node);
  }
  return root.filled;
}

/** Whether the nodes start spans: other siblings lie between them, and none of a kind as frequent comes first. */
function startSpans(page: Page, starts: PageNode[]): boolean {
  const [first, second] = starts as [PageNode, PageNode];
  const siblings = (first.parent as PageNode).children;
  const between =
    second.parent === first.parent ? siblings.slice(first.index + 1, second.index).filter(textLength) : [];
  const before = siblings.slice(Math.max(0, first.index - 3), first.index).findLast(textLength);
  const last = between.at(-1);
  if (!last || between.length > 30) return false;
  if (!before || kindOf(page, before) !== kindOf(page, last)) return true;
  // With one of that kind after the last start too, the one before the first is only a preamble.
  const end = starts.at(-1) as PageNode;
  const after = (end.parent as PageNode).children.slice(end.index + 1).filter(textLength);
  const closer = after[between.length - 1];
  return closer !== undefined && kindOf(page, closer) === kindOf(page, last);
}

/** The highest ancestors that still hold one of the nodes each. A column of some records lifts to those records. */
function lifted(nodes: PageNode[]): PageNode[] {
  const parents = [...new Set(nodes.map(({ parent }) => parent as PageNode))];
  const areApart = parents.length >= Math.max(2, APART * nodes.length);
  if (!areApart || parents.some((node, at) => node.depth < 2 || (parents[at + 1]?.id ?? node.end) < node.end))
    return nodes;
  return lifted(parents);
}

/** Whether most of a node is repeats of one element that has parts of its own. */
function isContainer(node: PageNode): boolean {
  const built = node.children.filter(({ children }) => children.filter(isElement).length > 1);
  const share = (nodes: PageNode[]): number =>
    nodes.reduce((sum, { id, end }) => sum + end - id, 0) / (node.end - node.id);
  return [...groupBy(built, ({ tag }) => tag).values()].some((nodes) => nodes.length > 1 && share(nodes) > 0.5);
}

const isHeaderRow = ({ tag, children }: PageNode): boolean =>
  tag === 'tr' && children.every((cell) => cell.tag === 'th');

/** A cheap guess at whether these are the records, which decides the few that are looked into. */
function glanceScore(page: Page, rows: Row[], known: readonly ListSignature[]): number {
  const sample = spread(rows, 8);
  const length = mean(sample, (row) => Math.log(lengthOf(row) + 1));
  const misfit = Math.min(...known.map((was) => Math.abs(was.length - length)));
  const isAside = Trait.hidden | (known.some(({ margin }) => margin) ? 0 : Trait.margin);
  const size = page.cues.names ? Math.log(mean(sample, ([node]) => node.end - node.id + node.attributes.length)) : 0;
  const aside = mean(sample, ([{ traits }]) => Boolean(traits & isAside));
  return Math.log(Math.min(rows.length, 40)) + (size ? 2 * Math.min(size, 2) : -1.5 * misfit) - 2 * aside;
}

/** Each set of nodes that could be a list's records. A lone node is one only if it has a `known` list's tag. */
export function* recordSets(page: Page, known: readonly ListSignature[] = []): Task<Row[][]> {
  const seen = new Set<string>();
  const sets: Row[][] = [];
  const offer = (starts: PageNode[], run: boolean): void => {
    const rows = rowsFrom(starts.length > 2 && isHeaderRow(starts[0] as PageNode) ? starts.slice(1) : starts, run);
    const [first, last] = [rows[0] as Row, rows.at(-1) as Row];
    // Nodes that only wrap one another are the same records.
    const key = `${rows.length} ${first[0].textStart} ${lengthOf(first)} ${last[0].textEnd} ${lengthOf(first) || first[0].id}`;
    if (!seen.has(key)) sets.push(rows);
    seen.add(key);
  };
  for (const [at, nodes] of (yield* canonicalGroups(page)).entries()) {
    if (at % 200 === 0 || nodes.length > 500) yield;
    const [first] = nodes as [PageNode];
    if (page.cues.names ? !first.children.some(isElement) && first.attributes.length < 2 : NO_RECORDS.test(first.tag))
      continue;
    if (nodes.length < 2) {
      const isKnown =
        (first.tag === 'article' || known.some(({ tag }) => tag === first.tag && tag !== 'div')) &&
        first.end - first.id > 4;
      if ((page.cues.names ? first.depth > 1 : isKnown) && !isContainer(first)) offer(nodes, false);
      continue;
    }
    const families = [...groupBy(nodes, ({ parent }) => parent).values()];
    const largest = families.reduce((a, b) => (b.length > a.length ? b : a));
    // One node under each parent is a column of the parents, unless the parents differ.
    if (largest.length === 1 && nodes.every(({ depth }) => depth === first.depth)) continue;
    const another = families.find((other) => other !== largest && other.length > 1);
    if (largest.length > 1 && families.length > 2 && areNamedFields(largest, another)) continue;
    offer(lifted(nodes), false);
    if (largest.length > 2 && families.length > 1 && families.length < 6) offer(largest, false);
    if (largest.length > 1 && page.cues.layout && startSpans(page, largest)) offer(nodes, true);
  }
  return sets;
}

/** The sets of nodes that are most likely to be the list's records. */
export function* canonicalRecords(page: Page, known: readonly ListSignature[]): Task<RecordSet[]> {
  const sets = (yield* recordSets(page, known)).map((rows) => ({ rows, score: glanceScore(page, rows, known) }));
  return sets.sort((a, b) => b.score - a.score).slice(0, MOST_GROUPS);
}
