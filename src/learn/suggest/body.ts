import { mean } from '../../common/collections.ts';
import { textsOf } from '../../match/searches/prose.ts';
import { perPage } from '../../page/derived.ts';
import { leafAfter, outermost } from '../../page/leaves.ts';
import { contains, type PageNode, textLength } from '../../page/page.ts';
import { PROSE_LENGTH } from '../../page/prose.ts';
import { Trait } from '../../page/traits.ts';
import { SIDE_LIST_NAME } from '../../text/lexicon/class-names.ts';
import { isNamedAround } from './list-score.ts';
import { isMost } from './suggestion.ts';

const MOST_TEXTS = 5;
const SENTENCE_END = /\p{P}/u;
/** The share of a text's paragraphs that the next must follow at once. Those of a list have titles between them. */
const FLOWING = 0.4;

export const lengthOfText = (paragraphs: PageNode[]): number =>
  paragraphs.reduce((sum, node) => sum + textLength(node), 0);

/** The page's texts of whole sentences, the longest first. */
export const proseOf = perPage((page): PageNode[][] => {
  const isSentence = (node: PageNode): boolean =>
    SENTENCE_END.test(page.text[node.textEnd - 1] ?? '') &&
    !/^(?:li|tr|td)$/.test(outermost(node).tag) &&
    !(node.traits & Trait.hidden);
  return textsOf(page)
    .slice(0, MOST_TEXTS)
    .filter(
      (paragraphs) =>
        mean(paragraphs, textLength) >= PROSE_LENGTH &&
        isMost(paragraphs, isSentence) &&
        !isNamedAround(page, paragraphs[0] as PageNode, SIDE_LIST_NAME),
    );
});

/** The paragraphs of the page's longest running text, if it has one. */
export const bodyOf = perPage((page): PageNode[] => {
  const flows = (paragraphs: PageNode[]): boolean =>
    mean(paragraphs.slice(1), (node, at) => contains(node, leafAfter(page, paragraphs[at] as PageNode) ?? page.root)) >=
    FLOWING;
  return proseOf(page).find(flows) ?? [];
});
