import {
  type Locator,
  PLAIN_NAME,
  printXPath,
  type RecordLocator,
  type Step,
  stepsOf,
  xpathLiteral,
} from '../../wrapper/index.ts';
import { Inexpressible, RUN_REACH, refuseUnreachable } from './inexpressible.ts';

/**
 * Browsers add a `tbody` that the served HTML may lack. The last is tried both ways, so that no row comes from a header,
 * a footer or an inner table. Those above it only lead there, and are passed over.
 */
function withAnyTbody(steps: Step[]): Step[][] {
  const isAdded = ({ tag, tests, position = 1, axis }: Step, at: number): boolean =>
    tag === 'tbody' && !tests?.length && position === 1 && axis === 'child' && steps[at + 1]?.axis === 'child';
  const last = steps.findLastIndex(isAdded);
  if (last < 0) return [steps];
  const above = steps.slice(0, last).flatMap((step, at): Step[] => {
    return isAdded(step, at)
      ? []
      : [at && isAdded(steps[at - 1] as Step, at - 1) ? { ...step, axis: 'descendant' } : step];
  });
  return [last, last + 1].map((from) => [...above, ...steps.slice(from)]);
}

/** A step as a test of the node itself. */
const selfTest = ({ tag, tests }: Step): string =>
  `self::${printXPath([{ axis: 'child', tag, ...(tests && { tests }) }]).slice(1)}`;

/** Paths over a record's later siblings. Each hop ends at a match or at the next record, which fails it. */
function runPaths(steps: Step[], record: RecordLocator, many: boolean | undefined): string[] {
  const last = stepsOf(record)?.at(-1);
  if (!last) throw new Inexpressible('the end of a record cannot be told from a hand-written XPath');
  const [step, ...rest] = steps;
  if (step?.axis !== 'following-sibling') return [printXPath(steps)];
  // With no position, the sibling that is meant is the first in which the rest of the path finds something.
  const leadsOn = !step.position && rest.length && rest[0]?.axis !== step.axis ? `[${printXPath(rest, 'record')}]` : '';
  const [own, start] = [selfTest(step) + leadsOn, selfTest(last)];
  const hop = `/following-sibling::node()[${own} or ${start}][1][not(${start})]`;
  const counts = many && !step.position ? Array.from({ length: RUN_REACH }, (_, at) => at + 1) : [step.position ?? 1];
  return counts.flatMap((count) => runPaths(rest, record, false).map((tail) => hop.repeat(count) + tail));
}

interface XPathOptions {
  /** The list's locator, when the locator starts at a record. */
  record?: RecordLocator;
  /** The tool reads the HTML as it is served, and not a browser's tree. */
  served?: boolean;
  /** Every match is wanted, and not only the first. */
  many?: boolean;
}

/** The XPaths whose union is what a locator selects, without its attribute. None reaches beyond its record. */
export function xpathsOf(locator: Locator, { record, served, many }: XPathOptions = {}): string[] {
  refuseUnreachable(locator);
  const own = stepsOf(locator);
  if (!own) return [locator.xpath];
  return (served ? withAnyTbody(own) : [own]).flatMap((steps) =>
    record?.run && steps[0]?.axis === 'following-sibling'
      ? runPaths(steps, record, many).map((path) => `.${path}`)
      : printXPath(steps, locator.xpath.startsWith('.') ? 'record' : 'page'),
  );
}

/** The nodes along an axis that an XPath from the page selects too. XPath 1.0 has no other way to intersect. */
export function alongAxis(axis: 'preceding' | 'descendant', locator: Locator, xpath: string): string {
  const { tag = '*' } = stepsOf(locator)?.at(-1) ?? {};
  return `./${axis}::${tag === '#text' ? 'text()' : tag}[count(. | ${xpath}) = count(${xpath})]`;
}

export const union = (xpaths: string[]): string => xpaths.join(' | ');

/** Whether an XPath is one path from the context node, which can therefore follow another. */
export const isChainable = (xpath: string): boolean => /^[.@\w*]/.test(xpath) && !isUnion(xpath);

/** Whether an XPath has a `|` outside its quotes, predicates and brackets. */
function isUnion(xpath: string): boolean {
  let depth = 0;
  return (xpath.match(/'[^']*'|"[^"]*"|[[\]()|]/g) ?? []).some((token) => {
    depth += Number(token === '[' || token === '(') - Number(token === ']' || token === ')');
    return token === '|' && !depth;
  });
}

/** Layouts as one union, in which each selects nothing when a newer one does. */
export function firstMatching(layouts: string[][]): string[] {
  return layouts.flatMap((xpaths, at) => {
    const unless = `[not(${union(layouts.slice(0, at).flat())})]`;
    return xpaths.map((xpath) =>
      !at ? xpath : isChainable(xpath) ? `./self::*${unless}/${xpath}` : `(${xpath})${unless}`,
    );
  });
}

/** An XPath in a form that a predicate or a step can follow. */
export const filterable = (xpath: string): string => (isUnion(xpath) ? `(${xpath})` : xpath);

function attributeStep(name: string): string {
  return PLAIN_NAME.test(name) ? `/@${name}` : `/@*[name()=${xpathLiteral(name)}]`;
}

/** An XPath that goes on to the locator's attribute, if it has one. */
export function toAttribute(xpath: string, { attribute }: Locator): string {
  if (!attribute) return xpath;
  return filterable(xpath) + attributeStep(attribute);
}
