import { perPage, withinPage } from '../../page/derived.ts';
import { leavesOf, outermost } from '../../page/leaves.ts';
import { nodesByTag } from '../../page/lookups.ts';
import { type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { hash, hashOfLetters } from '../../text/hash.ts';
import { UNFILLED_TEXT } from '../../text/lexicon/placeholders.ts';
import { overlap } from '../../text/likeness.ts';
import { stemsOf } from '../../text/words.ts';

/** Texts are told apart by their starts. */
const HASHED_LENGTH = 120;

/** Equal for texts that differ only in spacing, case or punctuation. */
export const hashOfText = (text: string): number => hashOfLetters(text.slice(0, HASHED_LENGTH));

export const hashedStems = (text: string): number[] => stemsOf(text).map(hash);

export function titleOf(page: Page): string {
  const [title] = nodesByTag(page, 'title');
  return title && page.cues.layout ? textOf(page, title) : '';
}

/** The `h1` that is most like the page's title, as against a logo or a dialog's heading. */
export const mainHeadingOf = perPage((page): PageNode | undefined => {
  const title = stemsOf(titleOf(page));
  const [all, start] = [new Set(title), new Set(title.slice(0, 3))];
  const score = (heading: PageNode): number => {
    const words = new Set(stemsOf(textOf(page, heading).slice(0, 300)));
    return overlap(words, all) + overlap(words, start) / 2 - (heading.traits & (Trait.hidden | Trait.margin) ? 0.3 : 0);
  };
  const headings = nodesByTag(page, 'h1').filter(textLength).slice(0, 20);
  return headings.map((node) => ({ node, score: score(node) })).sort((a, b) => b.score - a.score)[0]?.node;
});

/** For each leaf, the place among leaves of the nearest heading's leaf at or before it, or -1. */
export const headingLeavesOf = perPage((page): Int32Array => {
  let last = -1;
  return Int32Array.from(leavesOf(page).all, (leaf, at) => {
    if (leaf.traits & Trait.heading) last = at;
    return last;
  });
});

/** The hashed stems at the start and the end of a leaf, which is all that its neighbours take from it. */
export const leafWordsOf = withinPage((page, leaf: PageNode): number[] => {
  const text = textOf(page, leaf);
  return hashedStems(text.length > 100 ? `${text.slice(0, 50)} ${text.slice(-50)}` : text);
});

/** The nodes that each hold one value: the outermost of every nest with text. */
export const unitsOf = perPage((page): PageNode[] =>
  page.nodes.filter(
    (node) =>
      textLength(node) > 0 &&
      node.depth > 1 &&
      node.tag !== '#shadow-root' &&
      node.tag !== '#document' &&
      outermost(node) === node,
  ),
);

export const isPlaceholder = (text: string): boolean => UNFILLED_TEXT.test(text.slice(0, 200));

export const stemsIn = withinPage((_, text: string) => stemsOf(text));

const SHORT_LEAF = 40;

/** For each hashed stem, the places among leaves of the short texts that have it. */
export const shortLeavesByWord = perPage((page) => {
  const places = new Map<number, number[]>();
  for (const [place, leaf] of leavesOf(page).all.entries()) {
    if (textLength(leaf) > SHORT_LEAF) continue;
    for (const word of leafWordsOf(page, leaf)) {
      const known = places.get(word);
      if (known) known.push(place);
      else places.set(word, [place]);
    }
  }
  return places;
});
