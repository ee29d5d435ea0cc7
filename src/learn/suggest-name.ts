import { keysHolding } from '../match/evidence/metadata.ts';
import { isFormerPrice } from '../match/evidence/prices.ts';
import { SURE_CAPTION } from '../page/caption-strength.ts';
import { captionOf } from '../page/captions.ts';
import { columnName } from '../page/headers.ts';
import { keyNear } from '../page/json.ts';
import { nestOf } from '../page/leaves.ts';
import { attributeOf, isElement, type Page, type PageNode, rawOf, type Target, textLength } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { holds } from '../page/rows.ts';
import { readTarget } from '../page/shown-text.ts';
import { Trait } from '../page/traits.ts';
import { stepsToValue } from '../selectors/json.ts';
import { formatOf } from '../text/formats.ts';
import { fragility, isGenerated } from '../text/fragility.ts';
import { inlineCaption } from '../text/inline-caption.ts';
import { FIELD_WORDS, LAYOUT_WORDS, RATING_TEXT } from '../text/lexicon/fields.ts';
import { VALUE_KEY } from '../text/lexicon/json-keys.ts';
import { identifierWords } from '../text/words.ts';
import type { Label } from '../wrapper/index.ts';

const MOST_WORDS = 3;
/** A shorter text equals a value of the page's data by chance. */
const SHORTEST_DECLARED = 3;
/** A text this long with no other name is a description. */
const DESCRIPTION_LENGTH = 80;
/** "48 comments" names itself. */
const COUNTED = /^\d[\d.,]* (\p{L}{4,})$/u;

type Labelled = Target & Pick<Label, 'range'>;

const markupNames = (nodes: PageNode[]): string[] =>
  nodes.flatMap((node) => [...node.classes, attributeOf(node, 'id') ?? '', attributeOf(node, 'data-testid') ?? '']);

/** The word in a class or an id that says what a value is: `location` from `job-location-left`. */
export const fieldInMarkup = (nodes: PageNode[]): string | undefined =>
  markupNames(nodes)
    .filter((name) => !name.includes(':') && !/^(?:text|font|has|is)-/.test(name))
    .map(
      (name) =>
        name
          .split('__')
          .filter((piece) => !isGenerated(piece))
          .at(-1) ?? '',
    )
    .map((name) => identifierWords(name).findLast((word) => !LAYOUT_WORDS.has(word)))
    .find((word) => word && FIELD_WORDS.has(word));

/** The last word of a meaningful class or id, unless it tells only how the value looks. */
const wordInMarkup = (nodes: PageNode[]): string | undefined =>
  markupNames(nodes)
    .map((name) => (fragility(name) === 0 ? identifierWords(name).at(-1) : undefined))
    .find((word) => word && word.length > 2 && !LAYOUT_WORDS.has(word));

/** The key of the page's JSON-LD that holds a text: `brand` from `brand.name`. */
function keyInData(page: Page, text: string): string | undefined {
  const keys = text.length < SHORTEST_DECLARED ? [] : keysHolding(page, text);
  const key = keys.find((each) => /^ld:[^@]+$/.test(each) && !/itemListElement|\bitem\./.test(each));
  return key
    ?.slice('ld:'.length)
    .replace(/\.(?:name|text|value)$/, '')
    .replace(/.*\./, '')
    .replace(/^(?:name|headline)$/, 'title');
}

function captionOfPart(page: Page, target: Labelled): string | undefined {
  const lead = target.range && rawOf(page, target).slice(0, target.range[0]).trimEnd().slice(-40);
  return lead && (/(\p{L}[\p{L}\d-]*)\.? ?[:：]$/u.exec(lead)?.[1] ?? 'text');
}

/** A value's key or, when that says nothing, the name of its item: `Width` for `{ "name": "Width", "value": 12 }`. */
function nameInJson(page: Page, node: PageNode): string {
  const key = keyNear(node) ?? 'value';
  const step = VALUE_KEY.test(key) ? stepsToValue(page, page.root, node).at(-2) : undefined;
  return step?.kind === 'filter' ? `${step.value}` : step?.kind === 'key' ? step.key : key;
}

function attributeName(element: PageNode, attribute: string): string {
  if (element.tag === 'img' && attribute !== 'alt') return 'image';
  if (element.tag === 'meta')
    return (attributeOf(element, 'itemprop') ?? attributeOf(element, 'property') ?? attribute).replace(/.*:/, '');
  return attribute === 'href' ? 'link' : attribute === 'datetime' ? 'date' : attribute;
}

function wordsFor(page: Page, target: Target & { row?: Row }): string | undefined {
  const { node, attribute, row = [page.root] } = target;
  const element = isElement(node) ? node : (node.parent as PageNode);
  if (page.kind === 'json') return nameInJson(page, node);
  if (page.kind === 'xml') return (attribute && attribute !== 'href' ? attribute : element.tag).replace(/.*:/, '');
  if (attribute) return attributeName(element, attribute);
  const text = readTarget(page, target);
  const nest = nestOf(node).reverse();
  const caption = captionOf(page, node);
  const { traits } = nest[0] as PageNode;
  const format = formatOf(text);
  if (format === 'price' && isFormerPrice(page, { node, text })) return 'old price';
  return (
    (traits & Trait.heading ? undefined : inlineCaption(text)) ??
    (traits & Trait.mainHeading ? 'title' : undefined) ??
    (caption && caption.strength >= SURE_CAPTION && holds(row, caption.node) ? caption.text : undefined) ??
    columnName(page, node)?.match(/.*\p{L}.*/u)?.[0] ??
    nest.map((each) => attributeOf(each, 'itemprop')).find(Boolean) ??
    (format === 'price' ? format : undefined) ??
    keyInData(page, text) ??
    (format === 'date' || element.tag === 'time' ? 'date' : undefined) ??
    fieldInMarkup(nest) ??
    (traits & Trait.heading ? 'title' : undefined)
  );
}

/** The name that a value's caption, header, key in the page's data, kind or markup gives it, if any does. */
export function statedName(page: Page, target: Target & { row?: Row }): string | undefined {
  const words = wordsFor(page, target);
  return words && nameFrom(words);
}

/** A name for a value that nothing names. */
export function guessedName(page: Page, target: Target): string {
  const text = readTarget(page, target);
  const nest = nestOf(target.node).reverse();
  const { tag, parent } = nest.at(-1) as PageNode;
  // What holds little but the value and its like is named for it, as a list of tags is.
  const isNamedFor =
    parent && (textLength(parent) < 2 * text.length || parent.children.every((each) => each.tag === tag));
  return (
    (RATING_TEXT.test(text) ? 'rating' : undefined) ??
    fieldInMarkup(isNamedFor ? [parent] : []) ??
    (text.length >= DESCRIPTION_LENGTH ? 'description' : undefined) ??
    wordInMarkup(nest) ??
    formatOf(text) ??
    COUNTED.exec(text)?.[1] ??
    'text'
  );
}

/** A text as a slot's name: a few words in lower case, joined by underscores. */
export function nameFrom(text: string): string {
  const words = text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  return words?.slice(0, MOST_WORDS).join('_') ?? 'text';
}

/** The name, numbered if it is taken. */
export function unlike(base: string, taken: readonly string[]): string {
  let name = base;
  for (let count = 2; taken.includes(name); count++) name = `${base}_${count}`;
  return name;
}

/** A name for a new slot, from its caption, its header, its key in the page's data, its kind or its markup. */
export const suggestName = (page: Page, target: Labelled, taken: readonly string[] = []): string =>
  unlike(nameFrom(captionOfPart(page, target) || (statedName(page, target) ?? guessedName(page, target))), taken);
