import { InputError } from '../common/errors.ts';
import { keep, remembered } from '../common/memo.ts';
import type { Task } from '../common/task.ts';
import { LIMITS } from '../wrapper/index.ts';
import type { Styles } from './declared-styles.ts';
import type { Cues } from './page.ts';
import { type Attribute, attributeOf, isElementTag, type Page, type PageNode } from './page.ts';
import { INLINE_TAGS, OPAQUE_TAGS } from './tags.ts';
import { attributeTraits, classTraits, tagTraits } from './traits.ts';

/** How to read one kind of tree: a browser's DOM, or a parser's own nodes. */
export interface Tree<Source> {
  readonly cues: Cues;
  /** Absent when nothing is styled, as in XML. */
  readonly styles?: Styles<Source>;
  /** A `PageNode` tag, or undefined for a node to leave out, such as a comment. */
  tag(node: Source): string | undefined;
  isForeign(element: Source): boolean;
  attributes(element: Source): readonly Attribute[];
  children(node: Source): ArrayLike<Source>;
  data(text: Source): string;
  /** The two marks around a JSON object or array in the page's text. They tell it from the one value that it may hold. */
  brackets?(element: Source): string | undefined;
  /** The element's open shadow root or same-origin frame document. */
  inner(element: Source): Source | null | undefined;
}

export type PageIndex = Omit<Page, 'url' | 'dom'>;

interface OpenNode<Source> {
  node: PageNode;
  children: ArrayLike<Source>;
  next: number;
  /** Where its children start among those that wait. */
  first: number;
  standsApart: boolean;
  closer: string | undefined;
}

/** What is known of a tag while a tree is read. */
interface TagTally {
  /** One string for all its nodes, which is quicker to compare and to look up. */
  readonly tag: string;
  readonly standsApart: boolean;
  readonly traits: number;
  readonly nodes: PageNode[];
  /** By depth: the last parent that had such a child, and how many it has had. */
  readonly parents: PageNode[];
  readonly counts: number[];
}

const NODES_PER_STEP = 500;
const BODY_DEPTH = 2;
const NONE: never[] = [];
const BLANK = /^[ \t\r\n]*$/;
const CLASS_NAME = /[^ \t\r\n]+/g;
const UNTIDY = /[^\S ]| {2}/;

/** Reads a tree into the flat index, without recursion, so that depth meets the limit and not the stack. */
export function* indexTree<Source>(document: Source, tree: Tree<Source>, kind: Page['kind']): Task<PageIndex> {
  const html = kind === 'html';
  const nodes: PageNode[] = [];
  const byTag = new Map<string, PageNode[]>();
  const linkedData: string[] = [];
  const open: OpenNode<Source>[] = [];
  // The children of the open nodes. An array that grew by itself would keep room for sixteen more.
  const waiting: PageNode[] = [];
  let text = '';
  let raw = '';
  let spaceIsDue = false;
  // Open nodes from this depth on have no text yet, so theirs starts after any space that is due.
  let firstEmpty = 0;

  const classListOf = remembered((value) => ({ names: value.match(CLASS_NAME) ?? NONE, traits: classTraits(value) }));

  function add(
    source: Source,
    tally: TagTally,
    position: number,
    attributes: readonly Attribute[],
    classes: readonly string[],
  ): PageNode {
    if (nodes.length >= LIMITS.nodes) throw new InputError(`The document is over the limit of ${LIMITS.nodes} nodes.`);
    const { tag } = tally;
    const top = open.at(-1);
    const parent = top?.node ?? null;
    const node: PageNode = {
      id: nodes.length,
      end: nodes.length + 1,
      tag,
      foreign: isElementTag(tag) && tree.isForeign(source),
      attributes,
      classes,
      parent,
      children: NONE,
      depth: open.length,
      index: waiting.length - (top?.first ?? 0),
      position,
      textStart: text.length,
      textEnd: text.length,
      rawStart: raw.length,
      rawEnd: raw.length,
      traits: parent?.traits ?? 0,
      textTraits: 0,
      source,
      derived: undefined,
    };
    waiting.push(node);
    nodes.push(node);
    tally.nodes.push(node);
    return node;
  }

  /** Adds to the page's text, and says where. */
  function append(words: string): number {
    if (text && spaceIsDue) text += ' ';
    const start = text.length;
    for (; firstEmpty < open.length; firstEmpty++) (open[firstEmpty] as OpenNode<Source>).node.textStart = start;
    text += words;
    return start;
  }

  function addText(source: Source, position: number, tally: TagTally): void {
    const data = tree.data(source);
    if (BLANK.test(data)) {
      spaceIsDue ||= data !== '';
      raw += data;
      return;
    }
    const node = add(source, tally, position, NONE, NONE);
    raw += data;
    node.rawEnd = raw.length;
    const spaced = UNTIDY.test(data) ? data.replace(/\s+/g, ' ') : data;
    const words = spaced.trim();
    if (words) {
      spaceIsDue ||= spaced.startsWith(' ');
      node.textStart = append(words);
      node.textEnd = text.length;
      node.textTraits = node.traits;
      (node.parent as PageNode).textTraits |= node.traits;
    }
    spaceIsDue = spaced.endsWith(' ');
  }

  const codeOf = ({ source }: PageNode): string => Array.from(tree.children(source as Source), tree.data).join('');

  function childrenOf(source: Source, node: PageNode): ArrayLike<Source> {
    if (!html || !isElementTag(node.tag)) return tree.children(source);
    if (node.tag === 'script' && attributeOf(node, 'type') === 'application/ld+json') linkedData.push(codeOf(node));
    const own = OPAQUE_TAGS.has(node.tag) ? NONE : tree.children(source);
    const inner = tree.inner(source);
    return inner ? [inner, ...Array.from(own)] : own;
  }

  function enter(source: Source, position: number, tally: TagTally): void {
    const { tag, traits, standsApart } = tally;
    if (open.length > LIMITS.depth) {
      throw new InputError(`The document is nested deeper than the limit of ${LIMITS.depth} levels.`);
    }
    const attributes = isElementTag(tag) ? tree.attributes(source) : NONE;
    const classList = classListOf(attributeOf({ attributes }, 'class') ?? '');
    const node = add(source, tally, position, attributes, classList.names);
    if (tree.styles && isElementTag(tag)) {
      // Pages hide their whole body until a script has run, which says nothing of any part.
      const styled = open.length > BODY_DEPTH ? tree.styles(source, node) : 0;
      node.traits |= traits | classList.traits | attributeTraits(attributes) | styled;
    }
    spaceIsDue ||= standsApart;
    const brackets = tree.brackets?.(source);
    open.push({
      node,
      children: childrenOf(source, node),
      next: 0,
      first: waiting.length,
      standsApart,
      closer: brackets?.[1],
    });
    if (brackets?.[0]) append(brackets[0]);
  }

  function leave({ node, first, standsApart, closer }: OpenNode<Source>): void {
    if (closer) append(closer);
    open.pop();
    firstEmpty = Math.min(firstEmpty, open.length);
    if (waiting.length > first) node.children = waiting.splice(first);
    node.end = nodes.length;
    if (node.parent) node.parent.textTraits |= node.textTraits;
    node.textEnd = text.length;
    node.rawEnd = raw.length;
    spaceIsDue ||= standsApart;
  }

  const tallyOf = remembered(
    (tag): TagTally => ({
      tag,
      traits: tagTraits(tag),
      nodes: keep(byTag, tag, []),
      standsApart: !INLINE_TAGS.has(tag) && tag !== 'script' && tag !== 'style',
      parents: [],
      counts: [],
    }),
  );

  enter(document, 1, tallyOf('#document'));
  for (let steps = 1, top = open[0]; top; top = open[open.length - 1], steps++) {
    if (steps % NODES_PER_STEP === 0) yield;
    if (top.next >= top.children.length) {
      leave(top);
      continue;
    }
    const child = top.children[top.next++] as Source;
    const tag = tree.tag(child);
    if (!tag) continue;
    const tally = tallyOf(tag);
    const { depth } = top.node;
    const position = tally.parents[depth] === top.node ? (tally.counts[depth] as number) + 1 : 1;
    tally.parents[depth] = top.node;
    tally.counts[depth] = position;
    if (tally.tag === '#text') addText(child, position, tally);
    else enter(child, position, tally);
  }
  return {
    kind,
    cues: tree.cues,
    root: nodes[0] as PageNode,
    nodes,
    byTag,
    text,
    raw,
    linkedData,
    codeOf,
    derived: new Map(),
  };
}
