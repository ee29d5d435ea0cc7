import { perPage } from '../../page/derived.ts';
import { nodesByTag } from '../../page/lookups.ts';
import { attributeOf, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { BLOCK_NOTICE } from '../../text/lexicon/notices.ts';
import { titleOf } from './texts.ts';

/** A headline that is longer tells a story about the cue, and is not the cue. */
const LONGEST_HEADLINE = 70;
const FEW_LINES = 500;

export const isBlockText = (text: string): boolean => text.length <= LONGEST_HEADLINE && BLOCK_NOTICE.test(text);

const isShown = ({ traits }: PageNode): boolean => !(traits & (Trait.hidden | Trait.margin));

/** Whether the page's title, its first headings or all its text say that it is a wall or an error. */
export function callsItselfBlocked(page: Page): boolean {
  const headings = ['h1', 'h2', 'h3'].map((tag) =>
    nodesByTag(page, tag).filter((node) => isShown(node) && textLength(node)),
  );
  // On a page of a few lines, the words may be under the site's name.
  const headlines =
    (page.text.length < FEW_LINES ? headings.flat() : headings.find(({ length }) => length))?.slice(0, 2) ?? [];
  return (
    page.cues.layout && [titleOf(page), page.text, ...headlines.map((node) => textOf(page, node))].some(isBlockText)
  );
}

export const looksBlocked = perPage(
  (page): boolean =>
    callsItselfBlocked(page) ||
    nodesByTag(page, 'input').some((node) => isShown(node) && attributeOf(node, 'type') === 'password'),
);
