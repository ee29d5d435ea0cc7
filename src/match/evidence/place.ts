import { nodesOf, steadyClasses } from '../../page/builds.ts';
import { SURE_CAPTION } from '../../page/caption-strength.ts';
import { captionOf } from '../../page/captions.ts';
import { columnName } from '../../page/headers.ts';
import { leavesOf, nestOf, outermost } from '../../page/leaves.ts';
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
import { fingerprintOf } from './fingerprint.ts';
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
  const header = caption ? undefined : columnName(page, outer);
  const named = caption && caption.strength >= SURE_CAPTION ? caption.text : (header ?? captionIn(page, cell));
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

const BOX_TEXTS = 3;

/** A hash of the tags and classes of the texts around a value, which tells a page's state. */
function boxOf(page: Page, { node, row }: Cell): number {
  const { all, before } = leavesOf(page);
  const near = all.slice(
    Math.max(0, (before[node.id] as number) - BOX_TEXTS),
    (before[node.end] as number) + BOX_TEXTS,
  );
  return hash(
    `${near.filter((leaf) => holds(row, leaf)).map(({ parent }) => tagClassesOf(page).tagClass[(parent as PageNode).id])}`,
  );
}

/** Where the slot was labelled on another page, the place is wrong only in the state that it is in here. */
export function rejectionOf(page: Page, { examples }: Slot, cell: Cell): Rejection {
  const place = placeOf(page, cell);
  const wasRight = examples.some((example) => example.place === place && example.page !== fingerprintOf(page).id);
  return wasRight ? { place, box: boxOf(page, cell) } : { place };
}

export function rejects(page: Page, rejection: Rejection, cell: Cell): boolean {
  if ('selector' in rejection) return rejection.selector === selectorHashOf(page, cell);
  return (
    rejection.place === placeOf(page, cell) && (rejection.box === undefined || rejection.box === boxOf(page, cell))
  );
}

export const isRejected = (page: Page, { rejected = [] }: Slot, cell: Cell): boolean =>
  rejected.some((each) => rejects(page, each, cell));
