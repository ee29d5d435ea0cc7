import { captionOf } from '../../page/captions.ts';
import { ancestorsOf, type Page, type PageNode, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { identifierWords } from '../../text/words.ts';
import type { Hit } from './hits.ts';

/** What is known of a column besides its values. */
export interface Hint {
  /** The words of its name and of its dead selector. */
  words: Set<string>;
  /** What that selector still finds. */
  nodes: Set<PageNode>;
}

const NAMING = /^(class|id|itemprop|name|property|data-.*)$/;
const NAMED_LEVELS = 3;

/** How far a hit's names and caption agree with the hint, from 0 to 2. */
export function hintedness(page: Page, { node }: Hit, hint: Hint): number {
  const near = [node, ...ancestorsOf(node)].slice(0, NAMED_LEVELS);
  const caption = captionOf(page, node);
  const names = near.flatMap(({ tag, attributes }) => [
    tag,
    ...attributes.filter(({ name }) => NAMING.test(name)).map(({ value }) => value),
  ]);
  const words = new Set([...names, caption ? textOf(page, caption.node) : ''].flatMap(identifierWords));
  const shared = [...hint.words].filter((word) => words.has(word)).length;
  return Number(near.some((at) => hint.nodes.has(at))) + shared / (hint.words.size || 1);
}

export const isStruckHit = ({ node, attribute }: Hit): boolean => !attribute && Boolean(node.traits & Trait.struck);

/** Among places that show the same value, the one that a person would click comes first. */
export function plainness({ node, attribute, range, type }: Hit): number {
  const aside = node.traits & (Trait.hidden | Trait.margin | Trait.head) ? 4 : 0;
  const indirect = (attribute && !/^(href|src)$/.test(attribute) ? 2 : 0) + (range ? 3 : 0) + (type ? 0.5 : 0);
  return (node.traits & Trait.heading ? 1 : 0) - aside - indirect;
}
