import { nodesOf, steadyClasses } from '../../page/builds.ts';
import { captionOf, columnHeader, SURE_CAPTION } from '../../page/captions.ts';
import { nestOf, outermost } from '../../page/leaves.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { ancestorsOf, attributeOf, isElement, textLength, textOf } from '../../page/page.ts';
import { holds, isWholePage, lineOf } from '../../page/rows.ts';
import { shownText } from '../../page/shown-text.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { generateLocator } from '../../selectors/generate.ts';
import { formatOf } from '../../text/formats.ts';
import { hash } from '../../text/hash.ts';
import { fold } from '../../text/words.ts';
import type { Rejection, Slot } from '../../wrapper/index.ts';
import { areNested } from '../cells.ts';
import type { Cell } from '../query.ts';
import { captionIn } from './appearance.ts';
import { ownNest } from './signature.ts';
import { hashOfText, unitsOf } from './texts.ts';

const ANCESTORS = 3;
const MOST_SIBLINGS = 20;
const MOST_LOOK_ALIKES = 40;

/**
 * A hash of where a value stands, which is the same on any page of its layout whatever the value is: the names around
 * it, and its caption or else its rank among its like.
 */
export function placeOf(page: Page, cell: Cell): number {
  const { tagClass } = tagClassesOf(page);
  const nest = ownNest(cell);
  const [outer, inner] = [nest[0] as PageNode, nest.at(-1) as PageNode];
  const above = ancestorsOf(outer)
    .slice(0, ANCESTORS)
    .filter(({ depth }) => depth > cell.row[0].depth);
  const caption = isWholePage(cell.row) ? captionOf(page, outer) : undefined;
  const header = caption ? undefined : columnHeader(outer);
  const named =
    caption && caption.strength >= SURE_CAPTION ? caption.text : header ? textOf(page, header) : captionIn(page, cell);
  const before = outer.parent?.children.slice(Math.max(0, outer.index - MOST_SIBLINGS), outer.index) ?? [];
  const rank =
    named || outer === cell.row[0]
      ? 0
      : before.filter((other) => textLength(other) && tagClass[other.id] === tagClass[outer.id]).length;
  const names = [...nest, ...above]
    .filter(isElement)
    .map((node) => `${node.tag}.${steadyClasses(page, node)}.${attributeOf(node, 'itemprop') ?? ''}`);
  const state = inner.traits & (Trait.struck | Trait.hidden);
  return hash([names, named && hashOfText(named), rank, state, formatOf(cell.text), cell.attribute].join(' '));
}

/** The places of what looked like a slot's value in its record, and was not chosen. The nearest come first. */
export function lookAlikesOf(page: Page, chosen: Cell, values: readonly Cell[]): number[] {
  const { tagClass } = tagClassesOf(page);
  const { row, node, text } = chosen;
  const format = formatOf(text);
  const own = ownNest(chosen)
    .filter((each) => isElement(each) && attributeOf(each, 'class'))
    .map(({ id }) => tagClass[id]);
  const units = chosen.attribute
    ? []
    : isWholePage(row)
      ? unitsOf(page)
      : nodesOf(page, row).filter((each) => textLength(each) && outermost(each) === each);
  const isLike = (unit: PageNode): boolean =>
    (format !== undefined && formatOf(textOf(page, unit)) === format) ||
    nestOf(unit).some(({ id }) => own.includes(tagClass[id]));
  const others = units
    .filter((unit) => isLike(unit) && !values.some((value) => areNested(value, { node: unit })))
    .sort((a, b) => Math.abs(a.id - node.id) - Math.abs(b.id - node.id))
    .slice(0, 3 * MOST_LOOK_ALIKES)
    .map((unit): Cell => ({ node: unit, row, text: shownText(page, unit), whole: false }));
  // Another showing of the same value is no counter-example.
  const places = others
    .filter((other) => !fold(other.text).includes(fold(text)) && !fold(text).includes(fold(other.text)))
    .map((other) => placeOf(page, other));
  return [...new Set(places)]
    .filter((place) => !values.some((value) => placeOf(page, value) === place))
    .slice(0, MOST_LOOK_ALIKES);
}

/** Whether a cell stands where something else stood when the slot was labelled. */
export function isCounterExample(page: Page, { examples }: Slot, cell: Cell): boolean {
  if (!examples.some(({ lookAlikes }) => lookAlikes?.length)) return false;
  const place = placeOf(page, cell);
  return (
    examples.some(({ lookAlikes }) => lookAlikes?.includes(place)) &&
    !examples.some((example) => example.place === place)
  );
}

/** What format version 1 kept of a rejected value: a hash of its selector, or in a list of its path. */
function selectorHashOf(page: Page, { node, attribute, row }: Cell): number {
  if (isWholePage(row)) return hash(`${generateLocator(page, { node: outermost(node) }).xpath} ${attribute}`);
  const outer = attribute || !holds(row, outermost(node)) ? node : outermost(node);
  const steps = lineOf({ node: outer, row }).map((each) =>
    each === row[0] ? '' : `${each.tag}.${steadyClasses(page, each)[0] ?? each.position}`,
  );
  return hash(`${steps.join('/')} ${attribute}`);
}

export const rejects = (page: Page, rejection: Rejection, cell: Cell): boolean =>
  'place' in rejection ? rejection.place === placeOf(page, cell) : rejection.selector === selectorHashOf(page, cell);

export const isRejected = (page: Page, { rejected = [] }: Slot, cell: Cell): boolean =>
  rejected.some((each) => rejects(page, each, cell));
