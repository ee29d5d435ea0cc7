import { agreementUnder, metadataOf } from '../../match/evidence/metadata.ts';
import { mainHeadingOf, titleOf } from '../../match/evidence/texts.ts';
import { perPage } from '../../page/derived.ts';
import { innermost, leafCount, leavesOf, outermost } from '../../page/leaves.ts';
import { nodesByTag } from '../../page/lookups.ts';
import { commonAncestor, isElement, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { fold } from '../../text/words.ts';
import { TITLE } from './kinds.ts';

/** In texts: how far before and after its headline an item's values are looked for. */
const [REACH_BEFORE, REACH_AFTER] = [150, 1500];
/** In texts: what is as good as beside the headline. Values stand before it less often than after it. */
const [NEAR, BEFORE_FACTOR] = [4, 3];
/** In doublings: how large the part that holds the headline and the very next text counts as, at most. */
const FLAT = 3;
const [SHORTEST_TITLE, LONGEST_TITLE] = [6, 250];

/** The heading of what the page is about: its `h1`, unless only another text is what the page calls itself. */
export const headlineOf = perPage((page): PageNode | undefined => {
  const heading = mainHeadingOf(page);
  const keys = keysLike(page, TITLE.key);
  const title = fold(titleOf(page));
  const isName = (node: PageNode): boolean => {
    const text = textLength(node) >= SHORTEST_TITLE && textLength(node) <= LONGEST_TITLE ? textOf(page, node) : '';
    const letters = fold(text);
    const isInTitle =
      letters && title.includes(letters) && (title.startsWith(letters) || 3 * letters.length > title.length);
    return Boolean(isInTitle || (text && keys.some((key) => agreementUnder(page, key, text))));
  };
  // A heading may hold a price or a badge beside the name.
  const [name, ...others] = heading ? innermost(heading).children.filter((part) => textLength(part)) : [];
  const isOneOfParts =
    name &&
    others.some(isElement) &&
    isElement(name) &&
    isName(name) &&
    2 * textLength(name) > textLength(heading as PageNode);
  if (heading && (isOneOfParts || isName(heading))) return isOneOfParts ? name : heading;
  const names = leavesOf(page)
    .all.filter(({ traits }) => traits & Trait.heading || nodesByTag(page, 'h1').length !== 1)
    .filter(({ traits }) => !(traits & (Trait.head | Trait.hidden | Trait.margin | Trait.link)))
    .slice(0, REACH_AFTER)
    .filter(isName);
  const leaf = names.find(({ traits }) => traits & Trait.heading) ?? names.at(-1);
  return leaf ? outermost(leaf) : heading;
});

/** The texts around the headline, in page order. */
export const leavesNearHeadline = perPage((page): PageNode[] => {
  const { all, before } = leavesOf(page);
  const at = before[headlineOf(page)?.id ?? 0] as number;
  return all.slice(Math.max(0, at - REACH_BEFORE), at + REACH_AFTER).filter(({ traits }) => !(traits & Trait.head));
});

/** How far a node is from the headline, in doublings: of the texts between them, and of the part that holds both. */
export function distanceFromHeadline(page: Page, node: PageNode): number {
  const title = headlineOf(page) ?? page.root;
  const { before } = leavesOf(page);
  const between = (before[node.id] as number) - (before[title.id] as number);
  const doublings = (texts: number): number => Math.log2(1 + texts / NEAR);
  const apart = doublings(between < 0 ? -BEFORE_FACTOR * between : between);
  // On a flat page, what holds two neighbours holds all else too.
  return (apart + Math.min(doublings(leafCount(page, commonAncestor(node, title))), 2 * apart + FLAT)) / 2;
}

/** The keys of the page's JSON-LD, microdata and meta tags that fit a pattern. */
export const keysLike = (page: Page, pattern: RegExp): string[] =>
  [...metadataOf(page).keys()].filter((key) => pattern.test(key));
