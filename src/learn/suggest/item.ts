import { spread } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { pageFor } from '../../sources/embedded.ts';
import type { Label } from '../../wrapper/index.ts';
import type { Place } from '../occurrences.ts';
import { bodyOf, lengthOfText, proseOf } from './body.ts';
import { findCode } from './code.ts';
import { declaredKind, labelsInData, namedAs, shownFor } from './declared.ts';
import { headlineOf, keysLike } from './headline.ts';
import { DATE, type DeclaredField, KINDS, PRICE, SKU, TITLE } from './kinds.ts';
import { linkedValuesOf } from './linked.ts';
import { findPrice } from './price.ts';
import { LABELLED_VALUES, labelAt, type Suggestion } from './suggestion.ts';

export interface FoundItem {
  kind: Suggestion['kind'];
  /** The page says itself that it is about one thing of this kind. */
  isDeclared: boolean;
  labels: Label[];
  /** Where a reader sees these. */
  price?: PageNode;
  code?: PageNode;
  paragraphs: PageNode[];
}

/** In characters: a shorter text makes no article. */
const LEAST_ARTICLE = 600;

/**
 * The one thing that a page is about, with the values that its kind has. Each is labelled where a reader sees it, and
 * otherwise in the page's data. A price that `isListed` is another product's.
 */
export function* findItem(page: Page, isListed: (node: PageNode) => boolean): Task<FoundItem> {
  const declared = declaredKind(page);
  yield;
  headlineOf(page);
  const linked =
    declared && page.linkedData.length ? linkedValuesOf(yield* pageFor(page, 'json'), KINDS[declared].type) : [];
  yield;
  // Any page of a blog may call itself an article, and only a real one has a date.
  const isDated = declared !== undefined && keysLike(page, DATE.key).length > 0;
  const paragraphs = (isDated && proseOf(page)[0]) || bodyOf(page);
  const isLong = lengthOfText(paragraphs) >= LEAST_ARTICLE;
  yield;
  const maySell = declared !== 'recipe' && declared !== 'job';
  const { node: price, isTelling } = (maySell && (yield* findPrice(page, isListed))) || {};
  const code = maySell ? yield* findCode(page) : undefined;
  const sells = (price && code) || (!isDated && (isTelling || ((price || code) && !isLong)));
  const kind = sells ? 'product' : (declared ?? (isLong ? 'article' : 'facts'));

  const labels: Label[] = [];
  /** A slot keeps its first labels. */
  function add(field: DeclaredField, shown: Place[]): void {
    const { name, many } = field;
    const own = spread(shown, LABELLED_VALUES)
      .map((place): Label => ({ ...labelAt(page, name, place), ...(many && { many }) }))
      .filter(({ xpath }) => !labels.some((label) => label.xpath === xpath));
    if (!labels.some(({ slot }) => slot === name))
      labels.push(...(own.length ? own : labelsInData(page, field, linked)));
  }
  const placesOf = (...nodes: (PageNode | undefined)[]): Place[] => nodes.flatMap((node) => (node ? { node } : []));
  add(TITLE, placesOf(headlineOf(page)));
  if (kind === 'product') {
    add(PRICE, placesOf(price));
    add(SKU, code ? [code] : []);
  } else if (isLong && kind !== 'recipe') {
    add(
      { name: kind === 'job' ? 'description' : 'text', key: /^ld:articleBody$/, many: true },
      placesOf(...paragraphs),
    );
  }
  for (const field of kind === 'facts' ? [] : KINDS[kind].fields) {
    add(field, placesOf(...(yield* shownFor(page, field, linked))));
    add(field, placesOf(...namedAs(page, field)));
  }
  return { kind, isDeclared: kind === declared, labels, price, code: code?.node, paragraphs };
}
