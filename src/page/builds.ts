import { fragility } from '../text/fragility.ts';
import { hash } from '../text/hash.ts';
import { inlineCaption } from '../text/inline-caption.ts';
import { overlap } from '../text/likeness.ts';
import { fragilityIn } from './classes.ts';
import { withinPage } from './derived.ts';
import { leafCount, leavesOf, nestOf } from './leaves.ts';
import { isElement, type Page, type PageNode } from './page.ts';
import { endOf, holds, type Row } from './rows.ts';

/** A record is known by its first nodes, which bounds the work on a huge one. */
const MOST_NODES = 250;
const FIRST_LEAVES = 30;
/** Below the first fragility a class has meaning, and from the second on it tells a state or a style. */
const [STEADY, STATE] = [0.5, 0.8];

/** Search pages mark the query's words with these, so they say nothing of a record's build. */
export const EMPHASIS = new Set(['b', 'em', 'strong', 'mark', 'wbr', 'br', 'i']);
/** An XML attribute's value that names a kind, as `alternate` does, and is no data. */
export const XML_KEY = /^[A-Za-z][\w/+-]{0,24}$/;

const steadyAmong = withinPage((page, names: readonly string[]) =>
  names.filter((name) => fragilityIn(page, name) < STEADY),
);

/** The classes that say what an element is, and not its state or its number. */
export const steadyClasses = (page: Page, { classes }: PageNode): readonly string[] =>
  classes.length ? steadyAmong(page, classes) : classes;

export const startOf = (page: Page, { textStart, textEnd }: PageNode): string =>
  page.text.slice(textStart, Math.min(textEnd, textStart + 50));

export function nodesOf(page: Page, row: Row): PageNode[] {
  const nodes = page.nodes.slice(row[0].id, Math.min(endOf(row), row[0].id + MOST_NODES));
  return row.holes ? nodes.filter((node) => holds(row, node)) : nodes;
}

export const leavesIn = (page: Page, row: Row): number => row.reduce((sum, node) => sum + leafCount(page, node), 0);

/** The tags and classes that a record is built of. */
export function buildOf(page: Page, row: Row, withNames = true): Set<number> {
  const build = new Set<number>();
  for (const node of nodesOf(page, row)) {
    const isMember = node.parent === row[0].parent;
    if (!isElement(node) || node.tag === 'font' || (EMPHASIS.has(node.tag) && node.depth > row[0].depth + 1)) continue;
    const place = node.tag === 'td' && node.parent === row[0] ? node.position : 0;
    build.add(hash(node.tag) + (isMember || node.tag === 'a' ? 0 : 31 * hash(node.parent?.tag ?? '')) + place);
    const [name] = steadyClasses(page, node);
    if (name && withNames) build.add(hash(name));
  }
  return build;
}

/** Equal for records of one build. */
export const buildKeyOf = (page: Page, row: Row): string => `${[...buildOf(page, row)].sort()}`;

/** From 0 to 1: how like the nearest of some known builds a record is. */
export function buildLikeness(page: Page, row: Row, known: readonly ReadonlySet<number>[]): number {
  const build = buildOf(page, row);
  return Math.max(...known.map((other) => overlap(build, other)));
}

/** What tells siblings of one tag apart: a class, a caption, or the one element that wraps all the text. */
export function kindOf(page: Page, node: PageNode): string {
  const caption = inlineCaption(startOf(page, node)) ?? '';
  const [, wrapper] = nestOf(node).filter(isElement);
  return `${node.tag} ${steadyClasses(page, node)[0] ?? ''} ${caption || (wrapper?.tag ?? '')}`;
}

/** Whether siblings each have their own classes, which come again in the same order under another parent. */
export function areNamedFields(ours: PageNode[], theirs: PageNode[] = []): boolean {
  const namesOf = (nodes: PageNode[]): string[] =>
    nodes.map((node) => node.classes.filter((name) => fragility(name) < STATE).join());
  const names = namesOf(ours.slice(0, 12));
  return new Set(names).size === names.length && `${namesOf(theirs.slice(0, 2))}` === `${names.slice(0, 2)}`;
}

export function firstLeaves(page: Page, row: Row): PageNode[] {
  const { all, before } = leavesOf(page);
  const from = before[row[0].id] as number;
  return all.slice(from, Math.min(before[endOf(row)] as number, from + FIRST_LEAVES));
}
