import { SURE_CAPTION } from '../page/caption-strength.ts';
import { captionOf } from '../page/captions.ts';
import { classesOf } from '../page/classes.ts';
import { keyNear } from '../page/json.ts';
import { nestOf } from '../page/leaves.ts';
import { attributeOf, isElement, type Page, type PageNode, rawOf, type Target } from '../page/page.ts';
import { readTarget } from '../page/shown-text.ts';
import { Trait } from '../page/traits.ts';
import { stepsToValue } from '../selectors/json.ts';
import { formatOf } from '../text/formats.ts';
import { fragility } from '../text/fragility.ts';
import { inlineCaption } from '../text/inline-caption.ts';
import { VALUE_KEY } from '../text/lexicon/json-keys.ts';
import { identifierWords } from '../text/words.ts';
import type { Label } from '../wrapper/index.ts';

const MOST_WORDS = 3;

/** The last word of a meaningful class or id: `price` from `product-card__price`. */
function nameInMarkup(nodes: PageNode[]): string | undefined {
  const names = nodes.flatMap((node) => [...classesOf(node), attributeOf(node, 'id') ?? '']);
  return identifierWords(names.find((name) => name && fragility(name) === 0) ?? '').at(-1);
}

type Labelled = Target & Pick<Label, 'range'>;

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

function baseName(page: Page, target: Target): string {
  const { node, attribute } = target;
  const element = isElement(node) ? node : (node.parent as PageNode);
  if (page.kind === 'json') return nameInJson(page, node);
  if (page.kind === 'xml') return (attribute && attribute !== 'href' ? attribute : element.tag).replace(/.*:/, '');
  if (attribute)
    return element.tag === 'img' && attribute !== 'alt' ? 'image' : attribute === 'href' ? 'link' : attribute;
  const text = readTarget(page, target);
  const nest = nestOf(node).reverse();
  const caption = captionOf(page, node);
  const { traits } = nest[0] as PageNode;
  const format = formatOf(text);
  return (
    inlineCaption(text) ??
    (traits & Trait.mainHeading ? 'title' : undefined) ??
    (caption && caption.strength >= SURE_CAPTION ? caption.text : undefined) ??
    nest.map((each) => attributeOf(each, 'itemprop')).find(Boolean) ??
    (format === 'price' || format === 'date' ? format : undefined) ??
    nameInMarkup(nest) ??
    format ??
    (traits & Trait.heading ? 'title' : 'text')
  );
}

/** A name for a new slot, from its caption, its markup or its format, and unlike the names that are taken. */
export function suggestName(page: Page, target: Labelled, taken: readonly string[] = []): string {
  const words = (captionOfPart(page, target) || baseName(page, target))
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  const base = words?.slice(0, MOST_WORDS).join('_') ?? 'text';
  let name = base;
  for (let count = 2; taken.includes(name); count++) name = `${base}_${count}`;
  return name;
}
