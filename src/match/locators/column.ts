import { groupBy, spread } from '../../common/collections.ts';
import { remembered } from '../../common/memo.ts';
import { hasCaptionedSibling } from '../../page/captions.ts';
import { columnOf } from '../../page/grid.ts';
import { nestOf, outermost } from '../../page/leaves.ts';
import { isElement, type Page, type PageNode } from '../../page/page.ts';
import { holds, lineOf, type Row, type RowTarget, rowText } from '../../page/rows.ts';
import { routesWithin } from '../../selectors/in-record.ts';
import { jsonLocator } from '../../selectors/json.ts';
import { isCellStep } from '../../selectors/locate-in-record.ts';
import { type Locator, locatorOf, type Slot } from '../../wrapper/index.ts';
import { cellAt, cellsIn, firstCellsIn, keyOf } from '../cells.ts';
import { type Appearance, appearanceOf, resemblance } from '../evidence/appearance.ts';
import type { Cell } from '../query.ts';

const MOST = { sampleRows: 20, checkedRows: 200, oddRows: 4, examples: 2, nested: 3, locators: 3 };
/** In the units of a selector's cost: a column that is right in every record, and a node other than the one clicked. */
const [FULL_COLUMN, OTHER_NODE] = [100, 2.5];
/** What a record is worth when the selector finds several values in it. */
const AMBIGUOUS = -0.3;
/** One of many values that is less like the examples is a stranger. Strangers must not add up to a better column. */
const LEAST_OF_MANY = 0.5;

/** Nested nodes with the example's text, any of which a selector may name. */
function nodesFor({ node, attribute, row }: RowTarget): PageNode[] {
  if (attribute) return [node];
  const nest = nestOf(node).filter((each) => holds(row, each) && isElement(each));
  return [...new Set([node, ...spread(nest, MOST.nested)])];
}

/** A JSON value has one path from its record. */
function jsonProposals(page: Page, slot: Slot, examples: RowTarget[]): Map<Locator, number> {
  const cells = examples.flatMap((example) => cellAt(page, slot, example) ?? []);
  const byRow = [...groupBy(cells, ({ row }) => row)].slice(0, MOST.sampleRows);
  return new Map(byRow.map(([[top], own]) => [jsonLocator(page, top, own, slot.many), 0]));
}

function proposals(page: Page, slot: Slot, examples: RowTarget[]): Map<Locator, number> {
  if (page.kind === 'json') return jsonProposals(page, slot, examples);
  const costs = new Map<string, [Locator, number]>();
  // Examples that lie alike give the same routes.
  const unlike = groupBy(
    examples,
    (cell) => `${lineOf(cell).map(({ tag, index }, at) => (at ? tag + index : tag))} ${cell.attribute}`,
  );
  for (const [example] of [...unlike.values()].slice(0, MOST.examples + 1) as [RowTarget][]) {
    const whole = cellAt(page, slot, example)?.whole;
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
export function findsExample(page: Page, slot: Slot, locator: Locator, example: RowTarget): boolean {
  const keys = cellsIn(page, slot, locator, example.row).map(keyOf);
  return slot.many ? keys.includes(keyOf(example)) : keys.length === 1 && keys[0] === keyOf(example);
}

/** Returns the function that tells what a locator's values in one record are worth: 1 for one just like the examples. */
function appraiser(
  page: Page,
  slot: Slot,
  sampleRows: Row[],
  examples: RowTarget[],
): (locator: Locator, row: Row) => number {
  const appearances = examples
    .slice(0, 3 * MOST.examples)
    .map((example) => appearanceOf(page, { ...example, ...cellAt(page, slot, example) }));
  // A caption stands in many records, or in some among other captions. Any other is the start of a text with a colon.
  const amongCaptions = examples.some(({ node }) => hasCaptionedSibling(page, outermost(node)));
  const least = amongCaptions ? Math.min(2, sampleRows.length / 4) : Math.max(2, sampleRows.length / 4);
  const recurs = remembered(
    (caption) => sampleRows.filter((row) => rowText(page, row).includes(caption)).length >= least,
  );
  const isCaption = ({ caption }: Appearance): boolean => Boolean(caption && recurs(caption));
  const worths = new Map<string | PageNode, number>();
  const worthOf = ({ node, attribute, text }: Cell, row: Row): number => {
    const key = attribute ? keyOf({ node, attribute }) : outermost(node);
    if (!worths.has(key)) {
      const appearance = appearanceOf(page, { node, attribute, text, row });
      worths.set(
        key,
        Math.max(...appearances.map((each) => resemblance(appearance, each, isCaption(appearance) || isCaption(each)))),
      );
    }
    return worths.get(key) as number;
  };
  return (locator, row) => {
    const options = cellsIn(page, slot, locator, row);
    if (options.length > 1 && !slot.many) return AMBIGUOUS;
    const least = options.length > 1 ? LEAST_OF_MANY : Number.NEGATIVE_INFINITY;
    return options
      .map((each) => worthOf(each, row))
      .reduce((sum, worth) => sum + (worth < least ? Math.min(worth, AMBIGUOUS) : worth), 0);
  };
}

interface Proposal {
  locator: Locator;
  cost: number;
  covered: RowTarget[];
}

/**
 * The relative locator that finds the examples and, in the other records, the values most like them.
 * Examples that no one locator covers get a further one.
 */
export function columnLocators(page: Page, known: Slot, rows: readonly Row[], examples: RowTarget[]): Locator[] {
  const slot = { ...known, rules: [] };
  const sample = spread(rows, MOST.sampleRows);
  const locators = bestLocators(page, slot, sample, examples);
  // A few odd records may have escaped the sample, and another locator may serve them too.
  const isUnserved = (row: Row): boolean =>
    !sample.includes(row) && firstCellsIn(page, slot, locators, row).length !== 1;
  const odd = slot.many ? [] : spread(spread(rows, MOST.checkedRows).filter(isUnserved), MOST.oddRows);
  return odd.length ? bestLocators(page, slot, [...sample, ...odd], examples) : locators;
}

function bestLocators(page: Page, slot: Slot, sampleRows: Row[], examples: RowTarget[]): Locator[] {
  const worthIn = appraiser(page, slot, sampleRows, examples);
  /** Gives up on a proposal as soon as it could not pass `rival` with a full value in each record that is left. */
  const scoreOf = ({ locator, cost }: Proposal, rival: number): number => {
    let total = sampleRows.length;
    const score = (): number => (FULL_COLUMN * total) / sampleRows.length - cost;
    for (const row of sampleRows) if (slot.many || score() > rival) total -= 1 - worthIn(locator, row);
    return score();
  };
  const proposed = [...proposals(page, slot, examples)]
    .map(([locator, cost]) => ({
      locator,
      cost,
      covered: examples.filter((each) => findsExample(page, slot, locator, each)),
    }))
    .sort((a, b) => a.cost - b.cost);
  const locators: Locator[] = [];
  let left = examples;
  while (left.length && locators.length < MOST.locators) {
    const gain = ({ covered }: Proposal): number => covered.filter((one) => left.includes(one)).length;
    const most = Math.max(1, ...proposed.map(gain));
    let best: (Proposal & { score: number }) | undefined;
    for (const each of proposed.filter((other) => gain(other) === most)) {
      const score = scoreOf(each, best?.score ?? Number.NEGATIVE_INFINITY);
      if (!best || score > best.score) best = { ...each, score };
    }
    if (!best) break;
    const { locator, covered } = best;
    locators.push(locator);
    left = left.filter((example) => !covered.includes(example));
  }
  // One that finds something else in a labelled record may only fill the gaps of the others.
  const contradicts = (locator: Locator): number =>
    Number(
      examples.some(
        (example) => cellsIn(page, slot, locator, example.row).length && !findsExample(page, slot, locator, example),
      ),
    );
  return locators.length > 1 ? locators.sort((a, b) => contradicts(a) - contradicts(b)) : locators;
}
