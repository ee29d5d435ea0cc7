import { digitShare, formatOf, inlineCaption } from '../../model/index.ts';
import { captionOf, SURE_CAPTION } from '../evidence/captions.ts';
import { withinPage } from '../memo.ts';
import { leafCount, nestOf, outermost } from '../page/leaves.ts';
import { attributeOf, isElement, type Page, type PageNode, readTarget } from '../page/page.ts';
import { Trait } from '../page/traits.ts';
import { fragility, fragilityIn } from '../selectors/grade.ts';
import { classesOf, splitClasses } from '../selectors/locate.ts';
import { hash } from '../text/hash.ts';
import { overlap, ratio } from '../text/similarity.ts';
import { columnOf } from './grid.ts';
import { type Cell, endOf, holds, type Row } from './record.ts';

/** A record is known by its first nodes, which bounds the work on a huge one. */
const MOST_NODES = 250;
/** Below the first fragility a class has meaning, and from the second on it tells a state or a style. */
const [STEADY, STATE] = [0.5, 0.8];

/** Search pages mark the query's words with these, so they say nothing of a record's build. */
const EMPHASIS = new Set(['b', 'em', 'strong', 'mark', 'wbr', 'br', 'i']);
/** An XML attribute's value that names a kind, as `alternate` does, and is no data. */
export const XML_KEY = /^[A-Za-z][\w/+-]{0,24}$/;
const NONE: readonly string[] = [];

const steadyAmong = withinPage((page, names: string) =>
  splitClasses(names).filter((name) => fragilityIn(page, name) < STEADY),
);

/** The classes that say what an element is, and not its state or its number. */
export function steadyClasses(page: Page, node: PageNode): readonly string[] {
  const value = attributeOf(node, 'class');
  return value ? steadyAmong(page, value) : NONE;
}

export const startOf = (page: Page, { textStart, textEnd }: PageNode): string =>
  page.text.slice(textStart, Math.min(textEnd, textStart + 50));

export const nodesOf = (page: Page, row: Row): PageNode[] =>
  page.nodes.slice(row[0].id, Math.min(endOf(row), row[0].id + MOST_NODES));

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
    nodes.map((node) =>
      classesOf(node)
        .filter((name) => fragility(name) < STATE)
        .join(),
    );
  const names = namesOf(ours.slice(0, 12));
  return new Set(names).size === names.length && `${namesOf(theirs.slice(0, 2))}` === `${names.slice(0, 2)}`;
}

/** A text's format, or else whether it is a code or words. */
export const textKind = (text: string): string => formatOf(text) ?? (digitShare(text) > 0.3 ? 'code' : 'words');

/** The caption that names a value within its own record. */
export function captionIn(page: Page, { node, attribute, row }: Cell): string | undefined {
  if (attribute || page.kind === 'xml') return undefined;
  const caption = captionOf(page, outermost(node));
  if (caption && caption.strength >= SURE_CAPTION && holds(row, caption.node)) return caption.text;
  return inlineCaption(startOf(page, node));
}

/** The nodes from the record's top level down to the cell's own. */
export function lineOf({ node, row }: Cell): PageNode[] {
  const line: PageNode[] = [];
  for (let at: PageNode | null = node; at && at !== row[0].parent; at = at.parent) line.push(at);
  return line.reverse();
}

/** What is compared of two values in records of one page. */
export interface Look {
  text: string;
  kind: string;
  caption: string | undefined;
  own: readonly string[];
  line: Set<string>;
  /** Its table cell's place in the row. */
  column: number | undefined;
  traits: number;
}

/** A `text` is what the slot reads, which may be only a part. Then the node's own caption is not the value's. */
export function lookOf(page: Page, cell: Cell & { text?: string }): Look {
  const whole = readTarget(page, cell);
  const { text = whole } = cell;
  const nest = cell.attribute ? [cell.node] : nestOf(cell.node).filter((node) => holds(cell.row, node));
  const inner = nest.at(-1) as PageNode;
  const line = lineOf({ row: cell.row, node: inner }).filter(isElement);
  const names = (node: PageNode): readonly string[] => steadyClasses(page, node).slice(0, 1);
  const marks = new Set<string>();
  for (const node of line) marks.add(node.tag).add(steadyClasses(page, node)[0] ?? node.tag);
  const tableCell = line.find(({ tag, parent }) => tag === 'td' && parent === line[0]);
  return {
    text,
    kind: textKind(text),
    caption: text === whole ? captionIn(page, cell) : undefined,
    own: nest.filter((node) => node !== cell.row[0]).flatMap(names),
    line: marks,
    column: tableCell && columnOf(tableCell),
    traits: inner.traits & (Trait.heading | Trait.link | Trait.struck | Trait.hidden),
  };
}

/** About 1 for another value of the example's column, and below 0 for what is more likely a neighbour. */
export function lookLikeness(look: Look, example: Look, isCaptioned: boolean): number {
  const isRenamed = example.own.length > 0 && !look.own.some((name) => example.own.includes(name));
  const against =
    (isRenamed ? (look.own.length ? 1.1 : 0.5) : 0) +
    (look.kind === example.kind ? 0 : example.kind === 'date' || example.kind === 'price' ? 0.9 : 0.6) +
    (look.traits === example.traits ? 0 : 0.4) +
    (look.column === example.column ? 0 : 0.6) +
    (look.caption === example.caption ? 0 : isCaptioned ? 1.5 : 0.15) +
    (ratio(look.text.length, example.text.length) < 0.15 ? 0.4 : 0) +
    (look.line.size + example.line.size ? 0.8 * (1 - overlap(look.line, example.line)) : 0);
  return 1 - against;
}
