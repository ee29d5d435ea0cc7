import { groupBy } from '../common/collections.ts';
import { withinPage } from '../page/derived.ts';
import { findJson, follow, isItem, jsonOf, lineTo, memberOf, segmentsIn, segmentTo } from '../page/json.ts';
import type { Target } from '../page/page.ts';
import { attributeOf, contains, type Page, type PageNode } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { TYPE_KEYS, VALUE_KEY } from '../text/lexicon/json-keys.ts';
import { type Locator, printJsonPath, type Segment } from '../wrapper/index.ts';

/** A text that can name an item, as "Colour" does, and is no id, address or sentence. */
const ITEM_NAME = /^(?!.*(?:\d{3}|\/\/))(?=.*\p{L}).{1,40}$/u;
/** Among more items than this, only the nearest are told from the one that is meant. */
const MOST_RIVALS = 200;

const everyOne = (node: PageNode): Segment => ({ kind: jsonOf(node).key === undefined ? 'items' : 'members' });

function filterBy(member: PageNode | undefined): (Segment & { kind: 'filter' })[] {
  const { key, type, text: value } = member ? jsonOf(member) : {};
  return key !== undefined && value && type === 'string' ? [{ kind: 'filter', key, value }] : [];
}

const textUnder = (page: Page, node: PageNode, key: string): string | undefined =>
  filterBy(memberOf(page, node, key))[0]?.value as string | undefined;

const typeFiltersOf = (page: Page, item: PageNode) => TYPE_KEYS.flatMap((key) => filterBy(memberOf(page, item, key)));

/**
 * The step to one item, from which `rest` leads on to the value. A place slides when items come and go, so the item is
 * told by its type or its name where it has one. The first of several is left to its place, since "first" may be meant.
 */
function stepToItem(page: Page, item: PageNode, next: PageNode | undefined, rest: Segment[]): Segment {
  const parent = item.parent as PageNode;
  const { isGathered, type } = jsonOf(parent);
  const others = parent.children
    .slice(Math.max(0, item.index - MOST_RIVALS), item.index + MOST_RIVALS)
    .filter((other) => other !== item);
  const rivals = others.filter((other) => follow(page, rest, other).length);
  const tells = ({ key, value }: Segment & { kind: 'filter' }): boolean =>
    rivals.every((other) => textUnder(page, other, key) !== value);
  const isUnordered = isGathered || type === 'object';
  const byType = typeFiltersOf(page, item).find(
    (filter) =>
      tells(filter) && (isUnordered || others.some((other) => textUnder(page, other, filter.key) !== filter.value)),
  );
  if (byType) return byType;
  if (isUnordered && !rivals.length) return everyOne(item);
  const members = item.children.filter((member) => !TYPE_KEYS.includes(jsonOf(member).key ?? ''));
  const isPair = VALUE_KEY.test((next && jsonOf(next).key) ?? '') || (others.length > 0 && members.length === 2);
  const names = isPair || item.index > 0 ? members.flatMap((member) => (member === next ? [] : filterBy(member))) : [];
  return names.find((filter) => ITEM_NAME.test(filter.value as string) && tells(filter)) ?? segmentTo(item);
}

/** The steps along a line of values. Those that are `shared` stand for all their siblings. */
function stepsAlong(page: Page, line: PageNode[], shared: readonly PageNode[] = []): Segment[] {
  const steps: Segment[] = [];
  for (const [at, node] of [...line.entries()].reverse()) {
    if (shared.includes(node)) steps.unshift(everyOne(node));
    else steps.unshift(isItem(node) ? stepToItem(page, node, line[at + 1], steps) : segmentTo(node));
  }
  return steps;
}

/** The steps from a record, or from a page's root, to one value. */
export const stepsToValue = (page: Page, top: PageNode, node: PageNode): Segment[] =>
  stepsAlong(page, lineTo(node, top));

/** The values on the first of some lines at which another line has another key or place. */
export function forksOf([line = [], ...others]: PageNode[][]): PageNode[] {
  const nameOf = (node: PageNode | undefined): unknown => node && (jsonOf(node).key ?? node.index);
  return line.filter((node, at) => others.some((other) => other[at] && nameOf(other[at]) !== nameOf(node)));
}

/** The steps to all the values of a many-valued slot. One example stands for the items of the nearest array. */
export function stepsToValues(page: Page, top: PageNode, nodes: PageNode[]): Segment[] {
  const lines = nodes.map((node) => lineTo(node, top));
  const [line = []] = lines;
  const nearest = line.filter((node) => isItem(node) && !jsonOf(node.parent as PageNode).isGathered).slice(-1);
  const forks = forksOf(lines);
  return stepsAlong(page, line, forks.length ? forks : nearest);
}

/** The locator of a slot, from its values in one record or on a page with no list. */
export function jsonLocator(
  page: Page,
  top: PageNode,
  values: (Target & { whole?: boolean })[],
  many?: boolean,
): Locator {
  const nodes = values.map(({ node }) => node);
  const steps = many ? stepsToValues(page, top, nodes) : stepsToValue(page, top, nodes[0] as PageNode);
  return { xpath: printJsonPath(top.parent ? '@' : '$', steps), ...(values[0]?.whole && { whole: true }) };
}

const isAmongOthers = (item: PageNode): boolean =>
  Boolean(item.parent?.children.some((other) => attributeOf(other, 'class') !== attributeOf(item, 'class')));

/**
 * The steps to records like these: all the items of their array, and of the like arrays beside it. They are narrowed to
 * their own array, or to their type, if that leaves out what is `excluded`.
 */
export function routeToRecords(page: Page, starts: PageNode[], excluded: readonly PageNode[] = []): Segment[] {
  const lines = starts.map((start) => lineTo(start));
  const [line = []] = lines;
  const own = [...forksOf(lines.filter(({ length }) => length === line.length)), ...line.filter(isItem).slice(-1)];
  const isGathered = (node: PageNode): boolean => Boolean(jsonOf(node.parent as PageNode).isGathered);
  const groups = line.filter((node) => isItem(node) && !isGathered(node) && !isAmongOthers(node));
  const wide = [[...own, ...groups], own].map((shared) => stepsAlong(page, line, shared));
  const at = line.findLastIndex((node) => own.includes(node));
  const item = line[at];
  const typed = (item ? typeFiltersOf(page, item) : []).flatMap((filter) =>
    wide.map((steps) => steps.with(at, filter)),
  );
  // A page's JSON-LD, like a store of things by their ids, holds things of every class.
  const isMixed = item && attributeOf(item, 'class') && (isGathered(item) || jsonOf(item).key !== undefined);
  const trials = (isMixed ? [...typed, ...wide] : [...wide, ...typed]).map((steps) => {
    const found = follow(page, steps, page.root);
    const count = (nodes: readonly PageNode[]): number =>
      nodes.filter((node) => found.some((start) => contains(start, node))).length;
    return { steps, held: count(starts), unwanted: count(excluded) };
  });
  return trials.sort((a, b) => b.held - a.held || a.unwanted - b.unwanted)[0]?.steps ?? [];
}

/** The locator of a value that heads a group of records, and of its like in the other groups. */
export function jsonHeadingLocator(page: Page, node: PageNode, rows: readonly Row[]): Locator {
  const line = lineTo(node);
  const groups = line.filter((each) => isItem(each) && rows.some(([start]) => contains(each, start)));
  return { xpath: printJsonPath('$', stepsAlong(page, line, groups)) };
}

/** The values of a heading's JSONPath, by the item that each is in. */
const headingsByGroup = withinPage((page, path: string) => {
  const level = segmentsIn(page, path).findLastIndex(({ kind }) => kind === 'items' || kind === 'members');
  return groupBy(findJson(page, path, page.root), (node) => lineTo(node)[level]);
});

/** The values that a heading's JSONPath finds in the item that holds a record. */
export const jsonHeadingsOver = (page: Page, { xpath }: Locator, [start]: Row): PageNode[] =>
  lineTo(start).flatMap((group) => headingsByGroup(page, xpath).get(group) ?? []);
