import { withinPage } from '../page/derived.ts';
import { nestOf } from '../page/leaves.ts';
import { collapse, isElement, type Page, type PageNode, rawOf, type Target, textLength, textOf } from '../page/page.ts';
import { Trait } from '../page/traits.ts';
import { absoluteAddress, addressOf, isLink } from '../values/address.ts';

/** Where a value stands. */
export interface Place extends Target {
  /** When it is only part of the text, as offsets into the raw text. */
  range?: [number, number];
}

const UNSEEN = Trait.head | Trait.hidden;
/** Attributes that style or script a node, and so match a value only by chance. */
const PLUMBING = /^(?:class|style|on.*|width|height|colspan|rowspan|tabindex|xmlns.*)$/;

/** Of nested nodes with the same text, the one that a click would land on. */
export const clicked = (node: PageNode): PageNode => nestOf(node).findLast(isElement) ?? node;

function wholeTexts(page: Page, value: string, fold: (text: string) => string): Place[] {
  const same = page.nodes.filter(
    (node) => textLength(node) === value.length && fold(textOf(page, node)) === fold(value),
  );
  return [...new Set(same.map(clicked))].map((node) => ({ node }));
}

function attributes(page: Page, value: string): Place[] {
  return page.nodes.flatMap((node) => {
    const found = node.attributes.find(({ name, value: text }) => {
      const target = { node, attribute: name };
      if (PLUMBING.test(name)) return false;
      return (
        collapse(text) === value || (isLink(target) && absoluteAddress(page, node, addressOf(page, target)) === value)
      );
    });
    return found ? [{ node, attribute: found.name }] : [];
  });
}

/** A value's pattern, by itself and as whole words and whole numbers. */
const patternsOf = withinPage((_, value: string) => {
  const words = value.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&').replaceAll(' ', '\\s*');
  const start = /^\d/.test(value) ? '(?<![\\dA-Za-z]|\\d[.,])' : /^[A-Za-z]/.test(value) ? '(?<![A-Za-z])' : '';
  const end = /\d$/.test(value) ? '(?![.,]?\\d)' : /[A-Za-z]$/.test(value) ? '(?![A-Za-z])' : '';
  return { loose: new RegExp(words, 'g'), bounded: new RegExp(start + words + end, 'g') };
});

/** Where the value first stands as whole words and whole numbers in a node's text, from an offset on. */
export function rangeIn(
  page: Page,
  node: PageNode,
  value: string,
  from = 0,
): Required<Pick<Place, 'node' | 'range'>> | undefined {
  const { bounded } = patternsOf(page, value);
  bounded.lastIndex = from;
  const match = bounded.exec(rawOf(page, { node }));
  return match ? { node, range: [match.index, match.index + match[0].length] } : undefined;
}

/** The value within a longer text, in the smallest node that holds it. */
function parts(page: Page, value: string): Place[] {
  return [...page.raw.matchAll(patternsOf(page, value).loose)].flatMap(({ 0: text, index }): Place[] => {
    const holds = ({ rawStart, rawEnd }: PageNode): boolean => rawStart <= index && index + text.length <= rawEnd;
    let node = page.root;
    for (let inner = node.children.find(holds); inner; inner = node.children.find(holds)) node = inner;
    node = clicked(node);
    const place = rangeIn(page, node, value, index - node.rawStart);
    return place?.range[0] === index - node.rawStart ? [place] : [];
  });
}

/** The places that hold a value in the plainest way that any does. What a reader sees comes first. */
export function placesOf(page: Page, example: string): Place[] {
  const value = collapse(example);
  const searches = [
    // A page may also print an address, but only the link is sure to hold all of it.
    () => (value.includes('/') ? attributes(page, value).filter(isLink) : []),
    () => wholeTexts(page, value, String),
    () => wholeTexts(page, value, (text) => text.toLowerCase()),
    () => parts(page, value),
    () => attributes(page, value),
  ];
  let unseen: Place[] = [];
  for (const search of value ? searches : []) {
    const places = search();
    const seen = places.filter(({ node }) => !(node.traits & UNSEEN));
    if (seen.length) return seen;
    if (!unseen.length) unseen = places;
  }
  return unseen;
}
