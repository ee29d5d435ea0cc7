import { finish } from '../common/task.ts';
import { steadyClasses } from '../page/builds.ts';
import { withinPage } from '../page/derived.ts';
import { leafCount, nestOf, outermost } from '../page/leaves.ts';
import { firstAfter, nodesByTag } from '../page/lookups.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import { ancestorsOf, commonAncestor, contains, isElement, textLength, textOf } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { holds, rowHolding } from '../page/rows.ts';
import { tagClassesOf } from '../page/tag-classes.ts';
import { Trait } from '../page/traits.ts';
import { formatOf, hasFormat } from '../text/formats.ts';
import type { Locator, Step } from '../wrapper/index.ts';
import { locatorOf } from '../wrapper/index.ts';
import { jsonHeadingLocator, jsonHeadingsOver } from './json.ts';
import { locate, walk } from './locate.ts';
import { recordLocator } from './records.ts';

/** How many levels above a heading the records that it heads may branch off. */
const REACH = 6;

const matchesOf = withinPage((page, locator: Locator): Target[] => locate(page, locator));
const nodesFound = withinPage((page, locator: Locator): PageNode[] => matchesOf(page, locator).map(({ node }) => node));

/** Whether a record stands in the part of the page that a heading starts: the nearest that has such a record after it. */
export function isUnder(page: Page, heading: PageNode, [start]: Row): boolean {
  const { tagClass } = tagClassesOf(page);
  const likes = nodesByTag(page, start.tag);
  let at = firstAfter(likes, outermost(heading).end - 1);
  while (likes[at] && likes[at] !== start && tagClass[(likes[at] as PageNode).id] !== tagClass[start.id]) at++;
  const section = likes[at] && commonAncestor(heading, likes[at] as PageNode);
  return section !== undefined && contains(section, start) && outermost(heading).depth - section.depth <= REACH;
}

/** Of the headings that a locator finds on the page, the one over a record. A section with none does not borrow one. */
export function headingOver(page: Page, locator: Locator, row: Row): Target[] {
  if (page.kind === 'json') return jsonHeadingsOver(page, locator, row).map((node) => ({ node }));
  const target = matchesOf(page, locator)[firstAfter(nodesFound(page, locator), row[0].id - 1) - 1];
  return target && !contains(target.node, row[0]) && isUnder(page, target.node, row) ? [target] : [];
}

/** Whether a match of the record selector is only the row that one of a locator's headings stands in. */
export function isHeadingRow(page: Page, locator: Locator, row: Row): boolean {
  const nodes = nodesFound(page, locator);
  const node = nodes[firstAfter(nodes, row[0].id - 1)];
  return node !== undefined && holds(row, node) && row.length === 1;
}

/** What tells a heading from other texts: its own tags and classes and those around it, and how many cells its row has. */
function buildOfHeading(page: Page, node: PageNode): string {
  const nest = nestOf(node).filter(isElement);
  const above = nest[0]?.parent;
  const names = (each: PageNode): string => `${each.tag}.${steadyClasses(page, each)[0] ?? ''}`;
  const cells = nest[0]?.tag === 'tr' ? nest[0].children.length : '';
  return `${nest.slice(0, 2).map(names)} ${cells} ${above?.tag} ${node.traits & Trait.margin}`;
}

/** The nodes of a page that are built as a heading is, in page order. */
export function headingsLike(page: Page, heading: PageNode): PageNode[] {
  const node = isElement(heading) ? heading : (heading.parent as PageNode);
  const build = buildOfHeading(page, node);
  return nodesByTag(page, node.tag).filter(
    (other) => Math.abs(other.depth - node.depth) < 2 && textLength(other) && buildOfHeading(page, other) === build,
  );
}

/** A heading with a word beside it, such as "Today". */
const MOST_TEXTS = 2;

/** What stands between a heading and the next of its build, and has its tag or its format: a heading that is marked out. */
export const oddHeadingsAfter = withinPage((page, heading: PageNode): PageNode[] => {
  const { tagClass } = tagClassesOf(page);
  const line = ancestorsOf(heading).findLast((each) => leafCount(page, each) <= MOST_TEXTS) ?? heading;
  const { id, tag, index, parent, traits } = line;
  const format = formatOf(textOf(page, heading));
  const odd: PageNode[] = [];
  for (const other of page.cues.layout ? (parent?.children.slice(index + 1) ?? []) : []) {
    if (tagClass[other.id] === tagClass[id]) break;
    if (leafCount(page, other) > MOST_TEXTS || other.textTraits & (Trait.link | Trait.hidden)) continue;
    if ((traits & Trait.heading && other.tag === tag) || (format === 'date' && hasFormat(textOf(page, other), format)))
      odd.push(other);
  }
  return odd;
});

/** Whether the second is a heading of another build that follows the first. */
export const givesWayTo = (page: Page, first: Target, second: Target): boolean =>
  oddHeadingsAfter(page, first.node).some((odd) => contains(odd, second.node));

/** The locator for a heading and all its like. */
export function headingLocator(page: Page, { node, attribute }: Target, rows: readonly Row[]): Locator {
  if (page.kind === 'json') return jsonHeadingLocator(page, node, rows);
  const element = isElement(node) ? node : (node.parent as PageNode);
  const isOutside = (other: PageNode): boolean => !rowHolding(rows, other);
  // A heading with no record under it yet, as a later section's may be, does no harm.
  const worth = new Map(
    headingsLike(page, element)
      .filter(isOutside)
      .map((other) => [other, 1]),
  );
  const { steps = [] } = finish(
    recordLocator(page, { starts: [element], worth: worth.set(element, 1), run: false, columns: [] }),
  );
  // What stands beside a heading may fit its description too.
  const own = walk(page, steps).filter(({ parent }) => parent === element.parent);
  const last = steps.at(-1) as Step;
  if (own.some((other) => !worth.has(other))) steps[steps.length - 1] = { ...last, position: own.indexOf(element) + 1 };
  const text: Step[] =
    isElement(node) || textLength(node) === textLength(element)
      ? []
      : [
          {
            axis: 'child',
            tag: '#text',
            position: element.children.filter(({ tag }) => tag === '#text').indexOf(node) + 1,
          },
        ];
  return locatorOf([...steps, ...text], 'page', attribute);
}
