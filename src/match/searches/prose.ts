import { perPage } from '../../page/derived.ts';
import { leavesOf } from '../../page/leaves.ts';
import type { PageNode } from '../../page/page.ts';
import { textLength } from '../../page/page.ts';
import { blockOf, PROSE_LENGTH, paragraphsAround } from '../../page/prose.ts';
import { Trait } from '../../page/traits.ts';
import type { Example } from '../../wrapper/index.ts';
import { loneColumns } from '../cells.ts';
import type { Search } from '../query.ts';

const MOST_TEXTS = 4;

/** The page's runs of paragraphs, the longest first. */
export const textsOf = perPage((page): PageNode[][] => {
  const seen = new Set<PageNode>();
  const texts: PageNode[][] = [];
  for (const leaf of leavesOf(page).all) {
    const block = textLength(leaf) >= PROSE_LENGTH ? blockOf(leaf) : undefined;
    if (!block || seen.has(block)) continue;
    texts.push(paragraphsAround(page, block));
    for (const paragraph of texts.at(-1) ?? []) seen.add(paragraph);
  }
  const shownLength = (series: PageNode[]): number =>
    series.reduce(
      (sum, node) => sum + (node.traits & (Trait.hidden | Trait.margin | Trait.link) ? 0 : textLength(node)),
      0,
    );
  return texts.sort((a, b) => shownLength(b) - shownLength(a));
});

/** Whether a slot was labelled on the paragraphs of a text. */
export const wasProse = ({ signature: { series } }: Example): boolean =>
  series !== undefined && series.length >= PROSE_LENGTH * series.count;

/** For a slot of paragraphs, the page's longest texts. */
export const proseSearch: Search = (query, { example }) =>
  wasProse(example)
    ? loneColumns(
        query,
        textsOf(query.page)
          .slice(0, MOST_TEXTS)
          .map(([node]) => ({ node: node as PageNode })),
      )
    : [];
