import { remembered } from '../common/memo.ts';
import { steadyClasses } from './builds.ts';
import { nodesByTag, nodesInside } from './lookups.ts';
import type { Page, PageNode } from './page.ts';
import { ancestorsOf, commonAncestor, contains } from './page.ts';
import { byPlace, isThreaded } from './rows.ts';
import { Trait } from './traits.ts';

const FRAMELESS = /^(font|center|b|small|thead|tbody)$/;

/** The nearest element that is more than formatting or a table's section. */
function frameOf(node: PageNode | null): PageNode | null {
  return node && FRAMELESS.test(node.tag) ? frameOf(node.parent) : node;
}

/** Whether two nodes lie on one path of the canonical tree, under ancestors that are not named differently. */
function areCousins(page: Page, ours: PageNode | null, theirs: PageNode | null): boolean {
  const [a, b] = [frameOf(ours), frameOf(theirs)];
  if (a === b || !a || !b) return a === b;
  if (a.tag !== b.tag || (a.traits ^ b.traits) & Trait.margin) return false;
  const [names, others] = [steadyClasses(page, a), steadyClasses(page, b)];
  const isRenamed = names.length > 0 && others.length > 0 && !names.some((name) => others.includes(name));
  const isOtherColumn = a.tag === 'td' && a.index !== b.index && a.parent?.children.length !== 1;
  return !isRenamed && !isOtherColumn && areCousins(page, a.parent, b.parent);
}

export function sharedClasses(page: Page, nodes: PageNode[]): string[] {
  const lists = nodes.map((node) => steadyClasses(page, node));
  return (lists[0] ?? []).filter((name) => lists.every((list) => list.includes(name)));
}

function cousinsOf(page: Page, starts: PageNode[]): PageNode[] {
  const [name] = sharedClasses(page, starts);
  const parents = [...new Set(starts.map(({ parent }) => parent as PageNode))].slice(0, 4);
  const top = parents.reduce(commonAncestor);
  const isCousin = remembered((parent: PageNode | null) => parents.some((other) => areCousins(page, parent, other)));
  const isPeer = (node: PageNode): boolean =>
    isCousin(node.parent) || (contains(top, node) && steadyClasses(page, node).includes(name as string));
  const tags = [...new Set(starts.map(({ tag }) => tag))];
  return tags.flatMap((tag) => nodesByTag(page, tag).filter(isPeer)).sort(byPlace);
}

/** The records within a record of a thread. */
export function repliesIn(page: Page, start: PageNode): PageNode[] {
  return nodesInside(nodesByTag(page, start.tag), start).filter((node) => isThreaded(start, node));
}

/** The nodes that could start a record, given some that do: their cousins, nearby nodes of their class, and their thread. */
export function peersOf(page: Page, starts: PageNode[]): PageNode[] {
  const tops = starts.map((start) => ancestorsOf(start).findLast((above) => isThreaded(above, start)) ?? start);
  const cousins = cousinsOf(page, tops);
  return [...new Set([...cousins, ...cousins.flatMap((node) => repliesIn(page, node))])].sort(byPlace);
}
