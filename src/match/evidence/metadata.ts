import { mean } from '../../common/collections.ts';
import { perPage, withinPage } from '../../page/derived.ts';
import type { Page } from '../../page/page.ts';
import { attributeOf, collapse, textOf } from '../../page/page.ts';
import { formatOf } from '../../text/formats.ts';
import { inlineCaption } from '../../text/inline-caption.ts';
import { fold } from '../../text/words.ts';
import { meaningOf } from '../../values/meaning.ts';
import type { Slot } from '../../wrapper/index.ts';
import { mainHeadingOf, titleOf } from './texts.ts';

/** Stands among a value's keys when the page's title or main heading repeats it. */
export const TITLE_KEY = 'title';
const LONGEST_VALUE = 600;
/** JSON-LD is read this far, which bounds the work on a page that embeds a catalogue. */
const MOST_VALUES = 2000;
const MOST_SCRIPTS = 20;
const MOST_KEYS = 8;
/** A key with more values than this is of a list, such as a product's variants, and vouches for none of them. */
const MOST_UNDER_KEY = 12;
/** A text this long that stands within another is the same text, when it is most of that one or runs to a sentence. */
const TELLING_LENGTH = 6;
const SENTENCE_LENGTH = 50;

/** The scalar values in JSON-LD, each under its key and its parent's, as `offers.price`. */
function* linkedValues(source: string): Generator<[string, string]> {
  const queue: [string[], unknown][] = [];
  try {
    queue.push([[], JSON.parse(source.replace(/[\n\r\t]/g, ' '))]);
  } catch {
    // Sites ship broken JSON-LD, and it is only a second source.
  }
  for (const [keys, value] of queue) {
    if (typeof value === 'string' || typeof value === 'number') yield [keys.join('.'), String(value)];
    if (typeof value !== 'object' || !value) continue;
    for (const [key, inner] of Object.entries(value).slice(0, Math.max(0, MOST_VALUES - queue.length))) {
      const own = Array.isArray(value) || key === '@graph' || key === 'mainEntity' ? keys : [...keys.slice(-1), key];
      queue.push([own, inner]);
    }
  }
}

/** What the page tells machines in JSON-LD, microdata and meta tags: the values under each key. */
export const metadataOf = perPage((page): Map<string, string[]> => {
  const values = new Map<string, string[]>();
  const add = (key: string, text: string | undefined): void => {
    const known = values.get(key.slice(0, 60)) ?? [];
    const value = text && collapse(text.slice(0, LONGEST_VALUE));
    if (value && known.length <= MOST_UNDER_KEY && !known.includes(value))
      values.set(key.slice(0, 60), [...known, value]);
  };
  for (const node of page.nodes) {
    const content = node.attributes.length > 1 ? attributeOf(node, 'content') : undefined;
    const key =
      content && (attributeOf(node, 'property') ?? attributeOf(node, 'name') ?? attributeOf(node, 'itemprop'));
    if (key) add(key.toLowerCase(), content);
  }
  for (const source of page.linkedData.slice(0, MOST_SCRIPTS))
    for (const [key, value] of linkedValues(source)) add(`ld:${key}`, value);
  for (const [key, { length }] of values) if (length > MOST_UNDER_KEY) values.delete(key);
  return values;
});

const lettersOf = withinPage((_, text: string) => fold(text.slice(0, LONGEST_VALUE)));
/** A number counts as an amount only where it is the text's point, and not a digit in a name or a sentence. */
export const meaningsOf = withinPage((_, text: string) => {
  const format = formatOf(text.slice(inlineCaption(text)?.length ?? 0).trim());
  return meaningOf(text, format === 'price' || format === 'number');
});

/** From 0 to 1: how surely a text says what a value of the metadata does. Dates and numbers go by what they mean. */
function agreement(page: Page, text: string, value: string): number {
  const [ours, theirs] = [lettersOf(page, text), lettersOf(page, value)];
  if (ours && text === value) return 1;
  const meant = /\d/.test(ours) ? meaningsOf(page, value) : [];
  if (meant.length && meaningsOf(page, text).length)
    return Number(meaningsOf(page, text).some((each) => meant.includes(each)));
  if (ours === theirs) return Number(ours !== '');
  const [short, long] = ours.length < theirs.length ? [ours, theirs] : [theirs, ours];
  if (short.length < TELLING_LENGTH || !long.includes(short.slice(0, 2 * SENTENCE_LENGTH))) return 0;
  return short.length >= SENTENCE_LENGTH || 2 * short.length > long.length ? 0.5 + short.length / long.length / 2 : 0;
}

/** How surely one of a key's values says what a text does. */
export const agreementUnder = (page: Page, key: string, text: string): number =>
  Math.max(0, ...(metadataOf(page).get(key) ?? []).map((value) => agreement(page, text, value)));

const headlinesOf = perPage((page) => {
  const heading = mainHeadingOf(page);
  return { heading: heading && fold(textOf(page, heading)), title: fold(titleOf(page)) };
});

/** Whether the page's title or main heading repeats a text. */
export function isInTitle(page: Page, text: string): boolean {
  const { title, heading } = headlinesOf(page);
  const isShortEnough = text.length <= Math.min(LONGEST_VALUE, 2 * Math.max(title.length, heading?.length ?? 0) + 10);
  const key = text && isShortEnough ? lettersOf(page, text) : '';
  return (
    key === heading ||
    (key.length > 3 && title.includes(key) && (title.startsWith(key) || key.length * 2 > title.length))
  );
}

/** The keys that hold a text, to which a slot is tied when it is labelled. */
export const keysHolding = (page: Page, text: string): string[] =>
  [...metadataOf(page).keys()].filter((key) => agreementUnder(page, key, text)).slice(0, MOST_KEYS);

/** The keys that a slot is tied to, of those that this page has. */
export const tiedKeys = withinPage((page, { examples }: Slot): string[] => {
  const keys = new Set(examples.flatMap(({ signature }) => signature.metadata));
  keys.delete(TITLE_KEY);
  return keys.size ? [...keys].filter((key) => metadataOf(page).has(key)) : [];
});

/** How far a slot's second source agrees with a text, from 0 to 1. Undefined when this page has none. */
export function secondSourceOn(page: Page, slot: Slot, text: string): number | undefined {
  const keys = tiedKeys(page, slot);
  if (!keys.length) return undefined;
  const agreements = keys.map((key) => agreementUnder(page, key, text));
  // One key that agrees is much, since the others may be stale or have held the example by chance.
  return 0.75 * Math.max(...agreements) + 0.25 * mean(agreements, Number);
}
