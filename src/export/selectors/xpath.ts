import {
  type Locator,
  PLAIN_NAME,
  printXPath,
  type RecordLocator,
  type Step,
  stepsOf,
  xpathLiteral,
} from '../../model/index.ts';
import { Inexpressible, refuseHops } from './inexpressible.ts';

/** How many of a run's siblings are tried for a step with no position. XPath 1.0 has no "until". */
const RUN_REACH = 12;

/** Browsers add a `tbody` that the served HTML may lack, so its rows are reached from their table. */
function withoutTbody(steps: Step[]): Step[] {
  const isBare = (step?: Step): boolean => step?.tag === 'tbody' && !step.tests?.length && (step.position ?? 1) === 1;
  const skips = (at: number): boolean => isBare(steps[at]) && steps[at + 1]?.axis === 'child';
  return steps.flatMap((step, at) =>
    skips(at) ? [] : skips(at - 1) ? { ...step, axis: 'descendant' as const } : step,
  );
}

/** A step as a test of the node itself. */
const selfTest = ({ tag, tests }: Step): string =>
  `self::${printXPath([{ axis: 'child', tag, ...(tests && { tests }) }]).slice(1)}`;

/** Paths to a later sibling of a record's first node. Each hop ends at a match or at the next record, which fails it. */
function runPaths(step: Step, record: RecordLocator): string[] {
  const last = stepsOf(record)?.at(-1);
  if (!last) throw new Inexpressible('the end of a record cannot be told from a hand-written XPath');
  const [own, start] = [selfTest(step), selfTest(last)];
  const hop = `/following-sibling::node()[${own} or ${start}][1][not(${start})]`;
  const counts = step.position ? [step.position] : Array.from({ length: RUN_REACH }, (_, at) => at + 1);
  return counts.map((count) => `.${hop.repeat(count)}`);
}

export interface XPathOptions {
  /** The list's locator, when the locator starts at a record. */
  record?: RecordLocator;
  /** The tool reads the HTML as it is served, and not a browser's tree. */
  served?: boolean;
}

/** The XPaths whose union is what a locator selects, without its attribute. None reaches beyond its record. */
export function xpathsOf(locator: Locator, { record, served }: XPathOptions = {}): string[] {
  refuseHops(locator);
  const own = stepsOf(locator);
  if (!own) return [locator.xpath];
  const steps = served ? withoutTbody(own) : own;
  const [first, ...rest] = steps;
  if (!record?.run || first?.axis !== 'following-sibling') {
    return [printXPath(steps, locator.xpath.startsWith('.') ? 'record' : 'page')];
  }
  return runPaths(first, record).map((path) => path + printXPath(rest));
}

export const union = (xpaths: string[]): string => xpaths.join(' | ');

/** Whether an XPath is one path from the context node, which can therefore follow another. */
export const isChainable = (xpath: string): boolean => /^[.@\w*]/.test(xpath) && !/\|/.test(withoutLiterals(xpath));

const withoutLiterals = (xpath: string): string => xpath.replace(/'[^']*'|"[^"]*"/g, '');

/** Layouts as one union, in which each selects nothing when a newer one does. */
export function firstMatching(layouts: string[][]): string[] {
  return layouts.flatMap((xpaths, at) => {
    const unless = `[not(${union(layouts.slice(0, at).flat())})]`;
    return xpaths.map((xpath) =>
      !at ? xpath : isChainable(xpath) ? `./self::*${unless}/${xpath}` : `(${xpath})${unless}`,
    );
  });
}

function attributeStep(name: string): string {
  return PLAIN_NAME.test(name) ? `/@${name}` : `/@*[name()=${xpathLiteral(name)}]`;
}

/** An XPath that goes on to the locator's attribute, if it has one. */
export function toAttribute(xpath: string, { attribute }: Locator): string {
  if (!attribute) return xpath;
  return (withoutLiterals(xpath).includes('|') ? `(${xpath})` : xpath) + attributeStep(attribute);
}
