import { isBlockType } from '../../../values/clean.ts';
import {
  type Locator,
  printXPath,
  type Slot,
  type Step,
  sourceOf,
  stepsOf,
  type Wrapper,
} from '../../../wrapper/index.ts';
import { Inexpressible } from '../../selectors/inexpressible.ts';
import { toAttribute, union, xpathsOf } from '../../selectors/xpath.ts';
import type { Job } from '../job.ts';
import { isSparse, sameCut, slotLayouts } from '../layouts.ts';
import { countedSiblings } from '../places.ts';
import { jsonFinder } from './json.ts';
import { Code } from './python.ts';
import { stepsFor } from './steps.ts';

/** An XPath as Scrapy's users write it. */
export const withHasClass = (xpath: string): string =>
  xpath.replace(/contains\(concat\(' ', normalize-space\(@class\), ' '\), ' ([^' ]+) '\)/g, "has-class('$1')");

export const xpathOf = (locator: Locator): string => withHasClass(toAttribute(union(xpathsOf(locator)), locator));

const fromRecord = (steps: Step[]): string => withHasClass(printXPath(steps, 'record'));

/** What finds a layout's nodes in one record of a list. */
function finderIn({ list }: Wrapper, locator: Locator): Code | string {
  const isSpan = list?.locators.some(({ run }) => run);
  const bounded = (xpath: string): Code | string =>
    isSpan ? new Code('in_span', [xpath]) : xpath.includes('//') ? new Code('own', [xpath]) : xpath;
  const steps = stepsOf(locator) ?? [];
  const { column } = locator;
  const isSpanned = column !== undefined && steps.length > 0;
  const inColumn = (xpath: string): Code => new Code('in_column', [column, xpath]);
  const own = isSpanned ? steps.slice(1) : steps;
  const find = isSpanned ? inColumn(toAttribute(fromRecord(own), locator)) : bounded(xpathOf(locator));
  const levels = countedSiblings(own).map(fromRecord);
  return levels.length ? new Code('counted', [find, ...levels.map(isSpanned ? inColumn : bounded)]) : find;
}

function finderOf(wrapper: Wrapper, slot: Slot, locator: Locator): Code | string {
  sameCut(slot, locator);
  if (isBlockType(slot.clean?.type) && slot.clean.pattern)
    throw new Inexpressible(`its pattern is for ${slot.clean.type}, which only Limpet writes`);
  if (sourceOf(slot) === 'json') return jsonFinder(wrapper, slot, locator);
  if (slot.scope === 'heading') return new Code('heading_over', [xpathOf(locator)]);
  return wrapper.list && !slot.scope ? finderIn(wrapper, locator) : xpathOf(locator);
}

/** A slot as a call that makes a field, or nothing when none of its layouts can be expressed. */
export function fieldOf(job: Job, wrapper: Wrapper, slot: Slot): Code | undefined {
  const layouts = slotLayouts(job, slot, (locator) => finderOf(wrapper, slot, locator));
  if (!layouts.length) return undefined;
  const find = layouts.length > 1 ? new Code('first_of', layouts) : layouts[0];
  const field = new Code(
    slot.many ? 'many' : 'one',
    [isSparse(slot) && !slot.optional ? new Code('in_some', [find]) : find, ...stepsFor(job, slot, wrapper.slots)],
    { required: isSparse(slot) || slot.optional ? false : undefined },
  );
  return slot.nonValues?.length ? new Code('or_none', [field]) : field;
}
