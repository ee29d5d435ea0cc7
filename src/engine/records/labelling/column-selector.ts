import { type Locator, locatorOf, type Slot } from '../../../model/index.ts';
import { groupBy, spread } from '../../collections.ts';
import { hasCaptionedSibling } from '../../evidence/captions.ts';
import { remembered } from '../../memo.ts';
import { nestOf, outermost } from '../../page/leaves.ts';
import { isElement, type Page, type PageNode } from '../../page/page.ts';
import type { Option } from '../../ranking/inquiry.ts';
import { keyOf, optionAt } from '../../ranking/options.ts';
import { optionsIn } from '../cells.ts';
import { columnOf } from '../grid.ts';
import { type Look, lineOf, lookLikeness, lookOf } from '../likeness.ts';
import { type Cell, holds, isCellStep, type Row } from '../record.ts';
import { routesWithin } from './routes.ts';

const MOST = { witnesses: 20, examples: 2, nested: 3, locators: 3 };
/** In the units of a selector's cost: a column that is right in every record, and a node other than the one clicked. */
const [FULL_COLUMN, OTHER_NODE] = [100, 2.5];
/** What a record is worth when the selector finds several values in it. */
const AMBIGUOUS = -0.3;

/** Nested nodes with the example's text, any of which a selector may name. */
function nodesFor({ node, attribute, row }: Cell): PageNode[] {
  if (attribute) return [node];
  const nest = nestOf(node).filter((each) => holds(row, each) && isElement(each));
  return [...new Set([node, ...spread(nest, MOST.nested)])];
}

function proposals(page: Page, slot: Slot, examples: Cell[]): Map<Locator, number> {
  const costs = new Map<string, [Locator, number]>();
  // Examples that lie alike give the same routes.
  const unlike = groupBy(
    examples,
    (cell) => `${lineOf(cell).map(({ tag, index }, at) => (at ? tag + index : tag))} ${cell.attribute}`,
  );
  for (const [example] of [...unlike.values()].slice(0, MOST.examples + 1) as [Cell][]) {
    const whole = optionAt(page, slot, example)?.whole;
    for (const node of nodesFor(example)) {
      for (const route of routesWithin(page, example.row, node, Boolean(slot.many))) {
        const [first] = route.steps;
        const column = isCellStep(first) ? columnOf(lineOf({ ...example, node })[1] as PageNode) : undefined;
        const locator: Locator = {
          ...locatorOf(route.steps, 'record', example.attribute),
          ...(whole && { whole }),
          ...(column !== undefined && column + 1 !== first?.position && { column }),
        };
        const key = `${locator.xpath} ${locator.attribute} ${locator.column}`;
        const cost = route.cost + (node === example.node ? 0 : OTHER_NODE);
        if (cost < (costs.get(key)?.[1] ?? Number.POSITIVE_INFINITY)) costs.set(key, [locator, cost]);
      }
    }
  }
  return new Map(costs.values());
}

/** Whether the locator finds the example in its record, and no rival to it. */
export function findsExample(page: Page, slot: Slot, locator: Locator, example: Cell): boolean {
  const keys = optionsIn(page, slot, locator, example.row).map(keyOf);
  return slot.many ? keys.includes(keyOf(example)) : keys.length === 1 && keys[0] === keyOf(example);
}

/**
 * The relative locator that finds the examples and, in the other records, the values most like them.
 * Examples that no one locator covers get a further one.
 */
export function columnLocators(page: Page, known: Slot, rows: Row[], examples: Cell[]): Locator[] {
  const slot = { ...known, rules: [] };
  const looks = examples
    .slice(0, 3 * MOST.examples)
    .map((example) => lookOf(page, { ...example, ...optionAt(page, slot, example) }));
  const witnesses = spread(rows, MOST.witnesses);
  const seen = new Map<string | PageNode, Look>();
  const lookAt = ({ node, attribute, text }: Option, row: Row): Look => {
    const key = attribute ? keyOf({ node, attribute }) : outermost(node);
    if (!seen.has(key)) seen.set(key, lookOf(page, { node, attribute, text, row }));
    return seen.get(key) as Look;
  };
  const found = [...proposals(page, slot, examples)].map(([locator, cost]) => ({
    locator,
    cost,
    covered: examples.filter((example) => findsExample(page, slot, locator, example)),
    cells: witnesses.map((row) => optionsIn(page, slot, locator, row).map((option) => lookAt(option, row))),
  }));
  // A caption is one that stands in several records, or among others. Any other is the start of a title that has a colon.
  const captions = groupBy(seen.values(), ({ caption }) => caption);
  const amongCaptions = examples.some(({ node }) => hasCaptionedSibling(page, outermost(node)));
  const isCaption = ({ caption }: Look): boolean =>
    Boolean(caption && (amongCaptions || (captions.get(caption)?.length ?? 0) > 1));
  const worth = remembered((look: Look): number =>
    Math.max(...looks.map((example) => lookLikeness(look, example, isCaption(look) || isCaption(example)))),
  );
  const worthOf = (cells: Look[]): number =>
    cells.length > 1 && !slot.many ? AMBIGUOUS : cells.reduce((sum, look) => sum + worth(look), 0);
  const ranked = found
    .map((each) => {
      const total = each.cells.reduce((sum, cells) => sum + worthOf(cells), 0);
      return {
        locator: each.locator,
        covered: each.covered,
        merit: (FULL_COLUMN * total) / witnesses.length - each.cost,
      };
    })
    .sort((a, b) => b.merit - a.merit);
  const locators: Locator[] = [];
  let left = examples;
  while (left.length && locators.length < MOST.locators) {
    const gain = ({ covered }: (typeof ranked)[number]): number => covered.filter((one) => left.includes(one)).length;
    const best = ranked.reduce((a, b) => (a && gain(a) >= gain(b) ? a : b), ranked[0]);
    if (!best || !gain(best)) break;
    locators.push(best.locator);
    left = left.filter((example) => !best.covered.includes(example));
  }
  // One that finds something else in a labelled record may only fill the gaps of the others.
  const contradicts = (locator: Locator): number =>
    Number(
      examples.some(
        (example) => optionsIn(page, slot, locator, example.row).length && !findsExample(page, slot, locator, example),
      ),
    );
  return locators.length > 1 ? locators.sort((a, b) => contradicts(a) - contradicts(b)) : locators;
}
