import { spread } from '../../common/collections.ts';
import { filterInSteps, type Task } from '../../common/task.ts';
import { agreementUnder, metadataOf } from '../../match/evidence/metadata.ts';
import { perPage } from '../../page/derived.ts';
import { innermost, leafCount, nestOf, outermost } from '../../page/leaves.ts';
import { nodesByTag } from '../../page/lookups.ts';
import { ancestorsOf, attributeOf, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { absolutePath } from '../../page/path.ts';
import { blockOf, PROSE_LENGTH } from '../../page/prose.ts';
import { shownText } from '../../page/shown-text.ts';
import { Trait } from '../../page/traits.ts';
import { fold } from '../../text/words.ts';
import type { Label } from '../../wrapper/index.ts';
import { fieldInMarkup } from '../suggest-name.ts';
import { distanceFromHeadline, headlineOf, keysLike, leavesNearHeadline } from './headline.ts';
import { ADDRESS, type DeclaredField, type DeclaredKind, KINDS } from './kinds.ts';
import type { LinkedValue } from './linked.ts';
import { best, LABELLED_VALUES, UNSEEN } from './suggestion.ts';

const COMPARED_LETTERS = 40;
const MOST_PROPERTIES = 1000;
/** Microdata's names for what an item holds or points to. */
const PART = /\b(?:reviews?|comment|isRelatedTo|isSimilarTo|itemListElement)\b/i;
/** In doublings. A text under `SHORT` characters says what the data does by chance, unless it is near the headline. */
const [FARTHEST, FARTHEST_SHORT, SHORT] = [7, 4, 4];
/** In doublings: what it is worth to say all that the data does, and to stand outside the margins. */
const [AGREEING, CENTRAL] = [4, 2];
/** A class alone is trusted only in the headline's own box. */
const FARTHEST_NAMED = 2.5;
const SCHEMA_TERM = /^https?:\/\/schema\.org\/(?=\w)/;

/** The elements with an `itemprop` of the page's own item. */
const propertiesOf = perPage((page) => {
  const isOfPart = (node: PageNode): boolean =>
    ancestorsOf(node).some((each) => PART.test(`${attributeOf(each, 'itemprop')} ${attributeOf(each, 'itemtype')}`));
  return page.nodes
    .filter((node) => attributeOf(node, 'itemprop'))
    .slice(0, MOST_PROPERTIES)
    .filter((node) => !isOfPart(node));
});

const markedAs = (page: Page, key: RegExp): PageNode[] =>
  propertiesOf(page).filter((node) => key.test(attributeOf(node, 'itemprop') as string));

/** A property that keeps coming back with other values is of the item's reviews, or of things like it. */
function markedOnce(page: Page, key: RegExp): PageNode[] {
  const marked = markedAs(page, key);
  return new Set(marked.map((node) => attributeOf(node, 'content') ?? textOf(page, node))).size > 2 ? [] : marked;
}

/** The kind of thing that the page says it is about. */
export function declaredKind(page: Page): DeclaredKind | undefined {
  const scopes = page.nodes.flatMap((node) => attributeOf(node, 'itemtype')?.replace(/.*\//, '') ?? []);
  // Many items of one type are a list of them.
  const single = [...new Set(scopes)].filter((type) => scopes.indexOf(type) === scopes.lastIndexOf(type));
  const named = keysLike(page, /^(?:ld:@type|og:type)$/).flatMap((key) => metadataOf(page).get(key) ?? []);
  const kinds = Object.keys(KINDS) as DeclaredKind[];
  return kinds.find((kind) => [...named, ...single].some((type) => KINDS[kind].type.test(type)));
}

/** The texts near the headline, and the lines that they are part of. */
const linesOf = perPage((page): PageNode[] => {
  const seen = leavesNearHeadline(page).filter(({ traits }) => !(traits & (UNSEEN | Trait.mainHeading)));
  return [...new Set(seen.flatMap((leaf) => [outermost(leaf), outermost(blockOf(leaf))]))];
});

/** The text nearest the headline that says what the page declares under a key. A long text may say more, or less. */
function* shownValue(page: Page, key: RegExp): Task<PageNode | undefined> {
  const keys = keysLike(page, key);
  function agreement(node: PageNode): number {
    const text = shownText(page, node);
    const most = Math.max(0, ...keys.map((each) => agreementUnder(page, each, text)));
    return text.length >= PROSE_LENGTH || (most === 1 && leafCount(page, node) === 1) ? most : 0;
  }
  const agreeing = keys.length ? yield* filterInSteps(linesOf(page), (node) => agreement(node) > 0) : [];
  const marked = markedOnce(page, key).filter(
    (node) => textLength(node) && !(innermost(node).traits & UNSEEN) && !attributeOf(node, 'content'),
  );
  const near = [...agreeing, ...marked].filter(
    (node) => distanceFromHeadline(page, node) <= (textLength(node) < SHORT ? FARTHEST_SHORT : FARTHEST),
  );
  const scoreOf = (node: PageNode): number =>
    AGREEING * (agreement(node) || 1) + (node.traits & Trait.margin ? 0 : CENTRAL) - distanceFromHeadline(page, node);
  return best(near, scoreOf);
}

/** The lines that say all that the page declares under a key with many values. */
function* shownValues(page: Page, key: RegExp, linked: LinkedValue[]): Task<PageNode[]> {
  const marked = markedAs(page, key).filter(textLength);
  if (marked.length > 1) return marked;
  const startOf = (text: string): string => fold(text.replace(/&#?\w+;/g, '')).slice(0, COMPARED_LETTERS);
  const wanted = new Set(linked.flatMap((value) => (key.test(value.key) ? startOf(value.text) : [])));
  const isWanted = (node: PageNode): boolean =>
    node === outermost(blockOf(node)) && wanted.delete(startOf(textOf(page, node)));
  const lines = wanted.size > 1 ? yield* filterInSteps(linesOf(page), isWanted) : [];
  return wanted.size ? [] : lines;
}

/** Where a reader sees the values that the page declares for a field. */
export function* shownFor(page: Page, field: DeclaredField, linked: LinkedValue[]): Task<PageNode[]> {
  if (field.many) return yield* shownValues(page, field.key, linked);
  const node = field.shape === ADDRESS ? undefined : yield* shownValue(page, field.key);
  return node ? [node] : [];
}

/** The text beside the headline that the markup calls by a field's name. */
export function namedAs(page: Page, { name, alias }: DeclaredField): PageNode[] {
  const isNamed = (node: PageNode): boolean =>
    distanceFromHeadline(page, node) <= FARTHEST_NAMED &&
    leafCount(page, node) === 1 &&
    // The site's own name is often called a brand, in a masthead above the item.
    !(node.textTraits & Trait.link && node.id < (headlineOf(page)?.id ?? 0)) &&
    !/[:：]$/.test(textOf(page, node)) &&
    [name, alias].includes(
      nestOf(node).some(({ tag }) => tag === 'time') ? 'date' : (fieldInMarkup(nestOf(node)) ?? ''),
    );
  return linesOf(page).filter(isNamed).slice(0, 1);
}

/** Labels on the data itself: in JSON-LD, or else in microdata or a meta tag. Of `https://schema.org/InStock`, the last word counts. */
export function labelsInData(page: Page, field: DeclaredField, linked: LinkedValue[]): Label[] {
  const { name: slot, key, many, shape } = field;
  const isNamed = (node: PageNode): boolean =>
    ['property', 'name'].some((name) => key.test(attributeOf(node, name) ?? ''));
  const inJson = linked.filter((value) => key.test(value.key)).map(({ path, text }) => ({ text, xpath: path }));
  const inTags = [...markedOnce(page, key), ...nodesByTag(page, 'meta').filter(isNamed)].map((node) => ({
    text: attributeOf(node, 'content') ?? '',
    xpath: absolutePath(page, node),
    attribute: 'content',
  }));
  const labels = (many ? inJson : [...inJson, ...inTags]).flatMap(({ text, ...place }): Label[] => {
    const term = SCHEMA_TERM.exec(text)?.[0];
    if (term) return [{ slot, ...place, range: [term.length, text.length] }];
    const fits = shape ? shape.test(text) : text.trim() && !ADDRESS.test(text);
    return fits ? [{ slot, ...place, ...(many && { many }) }] : [];
  });
  return many ? spread(labels, LABELLED_VALUES) : labels.slice(0, 1);
}
