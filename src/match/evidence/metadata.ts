import { perPage } from '../../page/derived.ts';
import { nodesByTag } from '../../page/lookups.ts';
import { attributeOf, type Page, textOf } from '../../page/page.ts';
import { fold } from '../../text/words.ts';
import { mainHeadingOf, titleOf } from './texts.ts';

export const TITLE_KEY = 'title';
const LONGEST_ECHO = 600;
/** A JSON-LD block is read this far, which bounds the work on a page that embeds a catalogue. */
const MOST_VALUES = 2000;

/** The scalar values in JSON-LD, each under its key and its parent's, as `offers.price`. */
function* linkedValues(source: string): Generator<[string, string]> {
  const queue: [string[], unknown][] = [];
  try {
    queue.push([[], JSON.parse(source)]);
  } catch {
    // Sites ship broken JSON-LD, and it is only a witness.
  }
  for (const [keys, value] of queue) {
    if (typeof value === 'string' || typeof value === 'number') yield [keys.join('.'), String(value)];
    if (typeof value !== 'object' || !value) continue;
    for (const [key, inner] of Object.entries(value).slice(0, Math.max(0, MOST_VALUES - queue.length))) {
      const own = Array.isArray(value) || key === '@graph' ? keys : [...keys.slice(-1), key];
      queue.push([own, inner]);
    }
  }
}

/** "€499.00", "499,00 €" and 499 are one amount. Other texts are compared by their letters and digits. */
function echoKey(text: string): string {
  const amount = /^\D{0,4}(\d[\d.,]*)[^\d\p{L}]{0,3}$/u.exec(text)?.[1];
  return fold(amount?.replace(/[.,]0{1,2}$/, '') ?? text);
}

const metadataOf = perPage((page) => {
  const places = new Map<string, string[]>();
  const add = (place: string, text: string): void => {
    const key = text.length <= LONGEST_ECHO && echoKey(text);
    if (key && !places.get(key)?.includes(place)) places.set(key, [...(places.get(key) ?? []), place.slice(0, 60)]);
  };
  for (const meta of nodesByTag(page, 'meta')) {
    const name = attributeOf(meta, 'property') ?? attributeOf(meta, 'name') ?? attributeOf(meta, 'itemprop');
    if (name) add(name.toLowerCase(), attributeOf(meta, 'content') ?? '');
  }
  for (const source of page.linkedData.slice(0, 20))
    for (const [key, value] of linkedValues(source)) add(`ld:${key}`, value);
  const heading = mainHeadingOf(page);
  return {
    heading: heading && fold(textOf(page, heading)),
    places,
    names: new Set([...places.values()].flat()),
    title: fold(titleOf(page)),
  };
});

/** The places in the page's title or main heading, meta tags and JSON-LD that repeat a text. */
export function metadataKeysOf(page: Page, text: string): string[] {
  if (!text || text.length > LONGEST_ECHO) return [];
  const { places, title, heading } = metadataOf(page);
  const key = echoKey(text);
  const inTitle =
    key === heading ||
    (key.length > 3 && title.includes(key) && (title.startsWith(key) || key.length * 2 > title.length));
  return [...(inTitle ? [TITLE_KEY] : []), ...(places.get(key)?.slice(0, 8) ?? [])];
}

export const hasMetadataKey = (page: Page, place: string): boolean => metadataOf(page).names.has(place);
