import { groupBy, spread } from '../../common/collections.ts';
import type { Instance } from '../../match/locators/list.ts';
import { buildOf, kindOf } from '../../page/builds.ts';
import { cellsFromAbove } from '../../page/grid.ts';
import { isElement, type Page, type PageNode, textLength } from '../../page/page.ts';
import { rowsFrom } from '../../page/rows.ts';
import { overlap, sharedCount } from '../../text/likeness.ts';

/** The share of the records that must have a follower for it to be theirs. */
const REGULAR = 0.8;
const SAME_BUILD = 0.85;
const MOST = { companions: 12, sampleRows: 40 };

const widthOf = (row: PageNode): number => row.children.length + cellsFromAbove(row);

/** Where two builds of sibling take turns, as a record's two rows do, only those of the labelled build. */
export function withoutAlternates(page: Page, nodes: PageNode[], start: PageNode): PageNode[] {
  if (nodes.length < 4) return nodes;
  const own = buildOf(page, [start], false);
  const isOther = (node: PageNode): boolean => {
    // Rows that share a tall cell, and have the same columns beside it, are each a record.
    const isBeside = [node, start].some(cellsFromAbove) && [node, start].every(({ children }) => children.length > 1);
    if (isBeside && widthOf(node) === widthOf(start)) return false;
    const build = buildOf(page, [node], false);
    // A record that only lacks a part, or has one more, is still a record.
    const isVariant = sharedCount(build, own) === Math.min(build.size, own.size);
    return start.tag === 'tr' && node.children.length !== start.children.length
      ? true
      : !isVariant && overlap(build, own) < SAME_BUILD;
  };
  const others = nodes.slice(0, MOST.sampleRows).map(isOther);
  const takeTurns = others.every((other, at) => other || (others[at + 1] ?? true));
  const isEven =
    2 * others.filter(Boolean).length >= others.length && 4 * others.filter((other) => !other).length >= others.length;
  return takeTurns && isEven ? nodes.filter((node) => !isOther(node)) : nodes;
}

/** Siblings that follow nearly every record, as a `dd` does its `dt`, belong to it. So do ones that lead every one. */
export function withSiblingSpans(page: Page, instance: Instance): Instance {
  const firsts = instance.rows.map(([first]) => first);
  const shareParents = groupBy(firsts, ({ parent }) => parent).size < firsts.length;
  if (!shareParents || !page.cues.layout) return instance;
  const own = new Set(firsts);
  /** The siblings with text between a record and its neighbour, the nearest first. */
  const beside = (node: PageNode, direction: number): PageNode[] => {
    const siblings = (node.parent as PageNode).children;
    const found: PageNode[] = [];
    let other = siblings[node.index + direction];
    for (; other && !own.has(other) && found.length < MOST.companions; other = siblings[other.index + direction])
      if (textLength(other)) found.push(other);
    return found;
  };
  const sampleRows = spread(firsts, MOST.sampleRows);
  const kindsBeside = (node: PageNode, direction: number): string[] =>
    beside(node, direction).map((other) => kindOf(page, other));
  const before = sampleRows.map((node) => kindsBeside(node, -1));
  // A kind that follows the last record too is each record's follower, and only the first one's preamble.
  const closers = kindsBeside(firsts.at(-1) as PageNode, 1);
  const leads = (kind: string): boolean =>
    !kind.startsWith('#') && !closers.includes(kind) && before.every((kinds) => kinds.includes(kind));
  const kind = before.at(-1)?.findLast(leads);
  const leaderOf = (node: PageNode): PageNode | undefined =>
    beside(node, -1).find((other) => isElement(other) && kindOf(page, other) === kind);
  const leaders = kind ? firsts.flatMap((node) => leaderOf(node) ?? []) : [];
  if (leaders.length === firsts.length) {
    // Those that lead a record with no such value start one too.
    const parents = [...new Set(leaders.map(({ parent }) => parent as PageNode))];
    const all = parents.flatMap(({ children }) =>
      children.filter((node) => node.tag === leaders[0]?.tag && kindOf(page, node) === kind),
    );
    const isTelling = /^(dt|h\d)$/.test(leaders[0]?.tag ?? '');
    const starts = instance.starts.map((start) => leaderOf(start) as PageNode);
    return { starts, rows: rowsFrom(isTelling ? all : leaders, true), run: true };
  }
  const followed = sampleRows.filter((node) => beside(node, 1).length).length;
  return followed >= Math.max(2, REGULAR * sampleRows.length)
    ? { ...instance, rows: rowsFrom(firsts, true), run: true }
    : instance;
}
