import { leafBefore } from '../page/leaves.ts';
import { ancestorsOf, attributeOf, commonAncestor, isElement, type Page, type PageNode, textOf } from '../page/page.ts';
import { absolutePath } from '../page/path.ts';
import { readTarget } from '../page/shown-text.ts';
import { type Label, NEXT_SLOT } from '../wrapper/index.ts';
import { type Place, placesOf } from './occurrences.ts';

/** A value that the user read off the page. */
export interface ValueExample {
  slot: string;
  value: string;
  /** In a list, examples with the same number are in the same record. */
  record?: number;
}

/** One place where an example stands, with what tells it from the others. */
export interface ExampleMatch {
  label: Label;
  /** The node's whole text, or the attribute. */
  text: string;
  /** The text just before it. */
  after: string;
  /** Its nearest elements, such as `div.offer > span.price`. */
  element: string;
}

function nameOf(node: PageNode): string {
  const [id, name] = [attributeOf(node, 'id'), attributeOf(node, 'class')?.trim().split(/\s+/)[0]];
  return node.tag + (id ? `#${id}` : name ? `.${name}` : '');
}

function matchOf(page: Page, { slot, record }: ValueExample, place: Place): ExampleMatch {
  const { node, attribute, range } = place;
  const before = leafBefore(page, node);
  const elements = [node, ...ancestorsOf(node)].filter(isElement).slice(0, 3).reverse();
  return {
    label: { slot, xpath: absolutePath(page, node), attribute, range, record },
    text: readTarget(page, place),
    after: before ? textOf(page, before) : '',
    element: elements.map(nameOf).join(' > ') + (attribute ? ` @${attribute}` : ''),
  };
}

const tagsOf = ({ node }: Place): string => [node, ...ancestorsOf(node)].map(({ tag }) => tag).join();

function best(places: Place[], score: (place: Place) => number): Place[] {
  const scores = places.map(score);
  const highest = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return places.filter((_, at) => scores[at] === highest);
}

/** In a list, a value lies with the rest of its record, and where its slot lies in the other records. */
function narrow(examples: ValueExample[], all: Place[][]): Place[][] {
  const settled = (isPeer: (example: ValueExample) => boolean): Place[] =>
    all.filter((places, at) => places.length === 1 && isPeer(examples[at] as ValueExample)).flat();
  return examples.map(({ slot, record }, at) => {
    const places = all[at] as Place[];
    if (record === undefined || places.length < 2) return places;
    const [fellows, column] = [settled((other) => other.record === record), settled((other) => other.slot === slot)];
    const near = best(places, ({ node }) =>
      Math.max(0, ...fellows.map((fellow) => commonAncestor(node, fellow.node).depth)),
    );
    return best(near, (place) => Number(column.some((other) => tagsOf(other) === tagsOf(place))));
  });
}

/** Next is a link, and a pager above the list is as good as its twin below. */
function nextLinks(places: Place[]): Place[] {
  const hrefOf = ({ node }: Place) => [node, ...ancestorsOf(node)].map((at) => attributeOf(at, 'href')).find(Boolean);
  const links = best(places, (place) => Number(Boolean(hrefOf(place))));
  return new Set(links.map(hrefOf)).size === 1 ? links.slice(0, 1) : links;
}

/** For each example, the places where it may stand. More than one is for the user to settle. */
export function findExamples(page: Page, examples: ValueExample[]): ExampleMatch[][] {
  const found = examples.map(({ slot, value }) =>
    slot === NEXT_SLOT ? nextLinks(placesOf(page, value)) : placesOf(page, value),
  );
  // The second round uses what the first one settled.
  const narrowed = narrow(examples, narrow(examples, found));
  return examples.map((example, at) => (narrowed[at] as Place[]).map((place) => matchOf(page, example, place)));
}
