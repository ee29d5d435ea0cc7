import { commonest, mean } from '../common/collections.ts';
import { withinPage } from './derived.ts';
import { innermost } from './leaves.ts';
import { nodesByTag, nodesInside } from './lookups.ts';
import type { PageNode } from './page.ts';
import { ancestorsOf, contains, textLength } from './page.ts';
import { INLINE_TAGS } from './tags.ts';
import { Trait } from './traits.ts';

/** In characters: values that are this long on average are paragraphs, and not tags or names. */
export const PROSE_LENGTH = 70;
/** How many levels above a paragraph the rest of its article may lie. */
const REACH = 4;
const ASIDE = Trait.hidden | Trait.margin | Trait.link | Trait.control | Trait.heading | Trait.offscreen;
const SET_APART = /^(figure|figcaption|form|table|header)$/;

/** The paragraph that a node is all or part of the text of. */
export function blockOf(node: PageNode): PageNode {
  let at = innermost(node);
  while (at.parent && (at.tag === '#text' || INLINE_TAGS.has(at.tag))) at = at.parent;
  return at;
}

const nameOf = (node: PageNode): string => `${node.tag}.${node.classes[0] ?? ''}`;

/** An element with no class is known by the one around it too. */
const holderOf = ({ parent }: PageNode): string =>
  parent ? nameOf(parent) + (parent.classes.length || !parent.parent ? '' : nameOf(parent.parent)) : '';

/**
 * The paragraphs of the text that a block is one of, across the containers that adverts and pictures split it into.
 * Captions and teasers are left out, since they stand in containers of other names.
 */
export const paragraphsAround = withinPage((page, block: PageNode): PageNode[] => {
  const above = ancestorsOf(block).slice(0, REACH);
  const top =
    above.find(({ tag, textTraits }) => /^(article|main|body)$/.test(tag) || textTraits & Trait.mainHeading) ??
    above.at(-1) ??
    block;
  const isApart = (node: PageNode): boolean =>
    Boolean(node.traits & ~block.traits & ASIDE) ||
    ancestorsOf(node).some((each) => each.depth > top.depth && SET_APART.test(each.tag) && !contains(each, block));
  const blocks = nodesInside(nodesByTag(page, block.tag), top).filter(
    (node) => textLength(node) && blockOf(node) === node && !isApart(node),
  );
  const own = blocks.filter((node) => holderOf(node) === holderOf(block));
  // The first paragraph often has a class of its own, so the usual one is the commonest.
  const [usual = block] = commonest(own, nameOf);
  const isBare = !usual.classes.length;
  const parents = new Set(own.map(({ parent }) => parent));
  const isInside = ({ parent }: PageNode): boolean =>
    parents.has(parent?.parent ?? null) &&
    parent?.children.length ===
      parent?.children.filter((child) => child.tag === block.tag || !textLength(child)).length &&
    (parent?.children.filter(textLength).length ?? 0) > 1;
  const found = blocks.filter((node) =>
    nameOf(node) === nameOf(usual)
      ? !isBare || own.includes(node) || isInside(node)
      : own.includes(node) && textLength(node) >= PROSE_LENGTH && (isBare || node === block),
  );
  return found.includes(block) ? found : [block];
});

/** Whether some values are paragraphs. */
export const areProse = (nodes: readonly PageNode[]): boolean =>
  mean(nodes, textLength) >= PROSE_LENGTH &&
  nodes.every((node) => blockOf(node).tag !== 'li' && textLength(blockOf(node)) === textLength(node));
