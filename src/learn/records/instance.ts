import { groupBy, spread } from '../../common/collections.ts';
import { InputError } from '../../common/errors.ts';
import type { Task } from '../../common/task.ts';
import { filterInSteps } from '../../common/task.ts';
import { captionIn } from '../../match/evidence/appearance.ts';
import type { Instance } from '../../match/locators/list.ts';
import { areNamedFields, buildLikeness, buildOf, kindOf, leavesIn, startOf, steadyClasses } from '../../page/builds.ts';
import { outermost } from '../../page/leaves.ts';
import { commonAncestor, contains, isElement, type Page, type PageNode, textLength } from '../../page/page.ts';
import { peersOf, repliesIn, sharedClasses } from '../../page/peers.ts';
import { byPlace, holds, isThreaded, type Row, rowHolding, rowsFrom } from '../../page/rows.ts';
import { inlineCaption } from '../../text/inline-caption.ts';
import { requireItems } from './items.ts';
import { withoutAlternates, withSiblingSpans } from './sibling-spans.ts';

/** The least likeness of build, for a record with the labelled ones' class and for any other. */
const ALIKE = { named: 0.3, other: 0.55 };
/** Smaller records must hold this share of a larger one's texts to be its items, and not a detail of it. */
const COVERAGE = 0.55;
/** The texts of a record that is more than one value, the nodes of one that is not, and a list that is no detail. */
const [RICH, SMALL, LONG_LIST] = [3, 15, 10];

const MOST_GROUPS = 40;

const childHolding = (parent: PageNode, node: PageNode): PageNode =>
  node.parent === parent ? node : childHolding(parent, node.parent as PageNode);

function* alikeNodes(page: Page, starts: PageNode[]): Task<PageNode[]> {
  const builds = starts.slice(0, 4).map((start) => buildOf(page, [start]));
  const [name] = sharedClasses(page, starts);
  const labelled = new Set(starts);
  const alike = yield* filterInSteps(peersOf(page, starts), (node) => {
    if (labelled.has(node)) return true;
    if (starts.some((start) => (contains(start, node) || contains(node, start)) && isThreaded(start, node)))
      return true;
    if (starts.some((start) => contains(start, node)) || (!textLength(node) && starts.every(textLength))) return false;
    const least = name && steadyClasses(page, node).includes(name) ? ALIKE.named : ALIKE.other;
    return buildLikeness(page, [node], builds) >= least;
  });
  const turns = withoutAlternates(page, alike, starts[0] as PageNode);
  return turns === alike || starts.some((start) => !turns.includes(start)) ? alike : turns;
}

/** The one-node records that are built like these. */
function* instanceLike(page: Page, starts: PageNode[]): Task<Instance> {
  return { starts, rows: rowsFrom(yield* alikeNodes(page, starts), false), run: false };
}

/** Records of several siblings. Of the nodes like the labelled starts, those of their kind start one. */
function* runLevel(page: Page, spans: PageNode[][]): Task<Instance> {
  const starts = spans.map(([first]) => first as PageNode);
  const later = spans.flatMap((span) => {
    const [first, last] = [span[0], span.at(-1)] as [PageNode, PageNode];
    return (first.parent as PageNode).children.slice(first.index + 1, last.index + 1);
  });
  const rivals = later.filter(({ tag }) => tag === starts[0]?.tag);
  // A plain paragraph among others is known by the rule above it.
  const rules = starts
    .flatMap(({ parent, index }) => parent?.children[index - 1] ?? [])
    .filter(({ tag }) => tag === 'hr');
  const isPlain = starts.every((first) => kindOf(page, first).trim() === first.tag);
  if (rivals.length && isPlain && rules.length === starts.length)
    return { starts: rules, rows: rowsFrom(peersOf(page, rules), true), run: true };
  let alike = yield* alikeNodes(page, starts);
  if (rivals.length) {
    const [ours, theirs] = [starts, rivals].map((nodes) => nodes.slice(0, 8).map((node) => buildOf(page, [node])));
    const kinds = new Set(starts.map((start) => kindOf(page, start)));
    const rivalKinds = new Set(rivals.map((rival) => kindOf(page, rival)));
    const isTelling = [...kinds].every((kind) => !rivalKinds.has(kind));
    const isNearer = (node: PageNode): boolean =>
      buildLikeness(page, [node], ours ?? []) > buildLikeness(page, [node], theirs ?? []);
    const isStart = (node: PageNode): boolean => (isTelling && kinds.has(kindOf(page, node))) || isNearer(node);
    alike = yield* filterInSteps(alike, (node) => starts.includes(node) || (!later.includes(node) && isStart(node)));
  }
  return { starts, rows: rowsFrom(alike, true), run: true };
}

/** Whether like siblings are the fields of one thing: a row's cells, or values that each have their own caption. */
function areFields(page: Page, rows: Row[], labelled: PageNode): boolean {
  const [first] = rows[0] as Row;
  if (first.tag === 'td' || first.tag === 'th') return rows.some((row) => leavesIn(page, row) < RICH);
  const row = rowHolding(rows, labelled);
  if (!row || leavesIn(page, row) > RICH || row.length > 1) return false;
  const hasCaption = captionIn(page, { node: labelled, row }) !== undefined;
  return hasCaption && new Set(spread(rows, 8).map(([node]) => inlineCaption(startOf(page, node)) ?? node)).size > 1;
}

/** Whether the smaller records are the items of the list, and the larger ones only its rows or sections. */
function isFiner(page: Page, fine: Instance, coarse: Instance, labelled: PageNode): boolean {
  if (fine.rows.length <= coarse.rows.length) return false;
  const nested = groupBy(fine.rows, ([first]) => rowHolding(coarse.rows, first));
  nested.delete(undefined);
  const crowded = [...nested].filter(([, rows]) => rows.length > 1) as [Row, Row[]][];
  const [, sample] = crowded.find(([row]) => holds(row, labelled)) ?? crowded[0] ?? [];
  // What holds a thread's replies holds none of its first comments.
  if (!sample && fine.rows.some(({ outer }) => outer)) return true;
  if (!sample) return coarse.rows.length === 1 && fine.rows.length > 2 && coarse.starts[0]?.tag !== 'body';
  if (areFields(page, sample, labelled)) return coarse.rows.length === 1 && sample[0]?.[0].tag !== 'td';
  // A pair of spans in each of many records is that record's two halves.
  const isMany = coarse.rows.length > (fine.starts[0]?.tag === 'div' ? 1 : 4);
  if (fine.run && isMany && fine.rows.length <= 2 * coarse.rows.length) return false;
  if (coarse.rows.length === 1 || (coarse.rows.length < 4 && sample.length >= LONG_LIST)) return true;
  const [ours = [], theirs] = [sample, crowded.find(([, rows]) => rows !== sample)?.[1]].map((rows) =>
    rows?.map(([node]) => node),
  );
  if (areNamedFields(ours, theirs) && ours.every(({ id, end }) => end - id < SMALL)) return false;
  const leaves = (rows: Row[]): number => rows.reduce((sum, row) => sum + leavesIn(page, row), 0);
  const inner = crowded.flatMap(([, rows]) => rows);
  const isRich = leaves(inner) >= RICH * inner.length;
  const isItem = leaves(inner) >= 2 * inner.length || fine.starts[0]?.tag === 'li' || inner.length > 5 * crowded.length;
  const coverage = leaves(inner) / leaves(crowded.map(([row]) => row));
  return (
    (isItem && coverage >= COVERAGE) ||
    (isRich && inner.length >= 3 * crowded.length && fine.rows.length >= 2 * coarse.rows.length)
  );
}

/** With one record on the page, nothing repeats. It is a run if it lies among other paragraphs, and else an element. */
function loneInstance(page: Page, levels: Instance[]): Instance {
  const [lowest, next] = levels as [Instance, Instance?];
  const item = levels
    .slice(0, 4)
    .find(({ starts: [start], run }) => !run && /^(li|tr|article)$/.test(start?.tag ?? ''));
  if (!lowest.run || !next) return item ?? lowest;
  const parent = next.starts[0] as PageNode;
  const isProse = /^(p|h\d|dt)$/.test(lowest.starts[0]?.tag ?? '') && !steadyClasses(page, parent).length;
  return parent.tag === 'body' || parent.tag === 'dl' || (isProse && item !== next) ? lowest : (item ?? next);
}

/** Each way to draw records around the labelled nodes, from the tightest to the widest. */
function* levelsAround(page: Page, groups: PageNode[][]): Task<Instance[]> {
  // In a thread, a record may hold another's labels in a reply, and never its own.
  const isAlone = (node: PageNode, own: PageNode[]): boolean => {
    const replies = repliesIn(page, node);
    const isInReply = (other: PageNode): boolean => replies.some((reply) => contains(reply, other));
    return (
      !own.some(isInReply) &&
      groups.every((group) => group === own || !group.some((other) => contains(node, other) && !isInReply(other)))
    );
  };
  const tops = groups.map((group) => group.reduce(commonAncestor));
  const levels: Instance[] = [];
  const isSpread = (group: PageNode[], at: number): boolean => !group.includes(tops[at] as PageNode);
  const shared = tops.find((top, at) => !isAlone(top, groups[at] as PageNode[]));
  if (shared || (groups.length === 1 && isSpread(groups[0] as PageNode[], 0))) {
    const depth = (shared ?? (tops[0] as PageNode)).depth;
    const spans = groups.map((group, at) => {
      let parent = tops[at] as PageNode;
      while (parent.depth > depth) parent = parent.parent as PageNode;
      if (group.includes(parent)) throw new InputError('A label of one record holds the labels of another.');
      return group.map((node) => childHolding(parent, node)).sort(byPlace);
    });
    levels.push(yield* runLevel(page, spans));
    if (shared) return levels;
  }
  // A record with few labels starts as high as the others do.
  let starts = tops.map((top) => (isElement(top) ? top : (top.parent as PageNode)));
  const fullest = groups.reduce((a, b) => (new Set(b).size > new Set(a).size ? b : a));
  const widest = starts[groups.indexOf(fullest)] as PageNode;
  const lift = (node: PageNode, at: number, like: PageNode): PageNode | undefined => {
    for (let up: PageNode | null = node; up && isAlone(up, groups[at] as PageNode[]); up = up.parent) {
      const isNamedAlike = steadyClasses(page, up)[0] === steadyClasses(page, like)[0];
      if (
        up.tag === like.tag &&
        (up.depth === like.depth ||
          (isNamedAlike && steadyClasses(page, up).length > 0) ||
          !isAlone(up.parent as PageNode, groups[at] as PageNode[]))
      )
        return up;
    }
    return undefined;
  };
  const own = tops.findIndex((top) => contains(widest, top));
  for (let like: PageNode | null = widest; like?.parent && isElement(like); like = like.parent) {
    if (!isAlone(like, groups[own] as PageNode[]) || like.tag === 'html') break;
    const lifted = starts.map((start, at) => lift(start, at, like as PageNode));
    if (lifted.includes(undefined)) continue;
    starts = lifted as PageNode[];
    levels.push(yield* instanceLike(page, starts));
  }
  if (levels.length) return levels;
  const top = tops.reduce(commonAncestor);
  if (tops.includes(top)) throw new InputError('The labels do not lie in records that can be told apart.');
  starts = tops.map((node) => childHolding(top, node));
  return [yield* instanceLike(page, starts)];
}

/** Derives the records from labelled nodes, given as one group for each labelled record, within any `parents`. */
export function* instanceOf(page: Page, groups: PageNode[][], parents?: readonly Row[]): Task<Instance> {
  if (page.cues.keys)
    return requireItems(
      page,
      groups.flatMap((nodes, record) => nodes.map((node, at) => ({ node, record, slot: `${at}` }))),
      parents,
    );
  const all = yield* levelsAround(page, spread(groups, MOST_GROUPS));
  const isWithin = ({ starts }: Instance): boolean =>
    starts.every((start) => rowHolding(parents ?? [], start)?.every((node) => node !== start));
  const levels = parents ? all.filter(isWithin) : all;
  if (!levels.length) throw new InputError('The labels of a child list must lie within one of its parent’s records.');
  if (levels.every(({ rows }) => rows.length < 2)) return loneInstance(page, levels);
  const labelled = outermost(groups[0]?.[0] as PageNode);
  let chosen = levels.at(-1) as Instance;
  for (const fine of levels.slice(0, -1).reverse()) {
    if (isFiner(page, fine, chosen, labelled)) chosen = fine;
    yield;
  }
  return chosen.rows.length < 2 ? loneInstance(page, levels) : withSiblingSpans(page, chosen);
}
