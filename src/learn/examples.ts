import { hostOf } from '../page/json.ts';
import { leafBefore } from '../page/leaves.ts';
import { ancestorsOf, attributeOf, commonAncestor, isElement, type Page, type PageNode, textOf } from '../page/page.ts';
import { absolutePath } from '../page/path.ts';
import { readTarget } from '../page/shown-text.ts';
import { dataOf } from '../sources/embedded.ts';
import { type Label, NEXT_SLOT } from '../wrapper/index.ts';
import { placesInJson, WRITTEN_PATH } from './json-places.ts';
import { type Place, placesOf } from './occurrences.ts';
import { itemsOf } from './records/items.ts';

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
  /** Its nearest elements, such as `div.offer > span.price`, or its JSONPath. */
  element: string;
}

const MOST_TRIED = 10;

function nameOf(node: PageNode): string {
  const [id, name] = [attributeOf(node, 'id'), attributeOf(node, 'class')?.trim().split(/\s+/)[0]];
  return node.tag + (id ? `#${id}` : name ? `.${name}` : '');
}

function matchOf(page: Page, { slot, record }: ValueExample, place: Place): ExampleMatch {
  const { node, attribute, range } = place;
  if (page.kind === 'json') {
    const xpath = absolutePath(page, node);
    return { label: { slot, xpath, range, record }, text: readTarget(page, place), after: '', element: xpath };
  }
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

/** The matches of some examples, all in one source. The second round of narrowing uses what the first one settled. */
function matchesIn(page: Page, examples: ValueExample[], found: Place[][]): ExampleMatch[][] {
  const narrowed = narrow(examples, narrow(examples, found));
  return examples.map((example, at) => (narrowed[at] as Place[]).map((place) => matchOf(page, example, place)));
}

/**
 * For each example, the places where it may stand. More than one is for the user to settle. A slot that the page does
 * not show is sought in its JSON, and a list whose columns are all in one array there is read from that.
 */
export function findExamples(page: Page, examples: ValueExample[]): ExampleMatch[][] {
  const shown = examples.map(({ slot, value }) => {
    const places = page.kind === 'json' || WRITTEN_PATH.test(value) ? [] : placesOf(page, value);
    return slot === NEXT_SLOT ? nextLinks(places) : places;
  });
  const matches = matchesIn(page, examples, shown);
  const absent = new Set(examples.flatMap(({ slot }, at) => (shown[at]?.length ? [] : slot)));
  if (!absent.size) return matches;
  const data = dataOf(page);
  const found = examples.map(({ value }) => placesInJson(data, value));
  const inJson = matchesIn(data, examples, found);
  const isInScript = (places: Place[] = []): boolean =>
    places
      .slice(0, MOST_TRIED)
      .some(
        ({ node }) => hostOf(node)?.tag === 'script' && (itemsOf(data, [{ node, slot: '' }])?.rows.length ?? 0) > 1,
      );
  const isJsonList = examples.some(
    ({ slot, record }, at) => record !== undefined && absent.has(slot) && isInScript(found[at]),
  );
  return examples.map(({ slot, record }, at) => {
    const isColumn = isJsonList && record !== undefined && isInScript(found[at]);
    return ((absent.has(slot) || isColumn) && inJson[at]?.length ? inJson[at] : matches[at]) as ExampleMatch[];
  });
}
