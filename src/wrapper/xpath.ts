import type { Locator, Step, Test } from './locator.ts';

/** `page` starts at the document, `record` at a record's first node. */
export type Origin = 'page' | 'record';

/** Separates the XPaths on either side of a shadow root or a frame, which no single XPath can cross. */
export const HOP = ' >>> ';

/** XPath 1.0 has no escapes, so a text with both kinds of quote is joined from pieces. */
export function xpathLiteral(text: string): string {
  if (!text.includes("'")) return `'${text}'`;
  if (!text.includes('"')) return `"${text}"`;
  return `concat('${text.split("'").join(`', "'", '`)}')`;
}

/** A caption's `value` keeps its no-break spaces, which tells the printer that they must be translated. */
function captionOperands(value: string): [string, string] {
  if (!value.includes('\u00a0')) return ['normalize-space()', xpathLiteral(value)];
  return ["normalize-space(translate(., '\u00a0', ' '))", xpathLiteral(plainCaption(value))];
}

export function plainCaption(value: string): string {
  return value.replace(/[ \t\r\n\u00a0]+/g, ' ').replace(/^ | $/g, '');
}

function printTest(test: Test): string {
  switch (test.kind) {
    case 'attribute':
      return test.value === undefined ? `@${test.name}` : `@${test.name}=${xpathLiteral(test.value)}`;
    case 'class':
      return `contains(concat(' ', normalize-space(@class), ' '), ${xpathLiteral(` ${test.value} `)})`;
    case 'name':
      return `name()=${xpathLiteral(test.value)}`;
    case 'text':
      return captionOperands(test.value).join('=');
    case 'starts':
      return `starts-with(${captionOperands(test.value).join(', ')})`;
    case 'has':
      return printInner(test.steps);
    case 'lacks':
      return `not(${printInner(test.steps)})`;
  }
}

const printInner = (steps: Step[]): string => printXPath(steps, 'record').replace(/^\.\/(?!\/)/, '');

export const isHop = (step: Step): boolean => step.tag === '#shadow-root' || step.tag === '#document';

/** Whether a step takes an element by its place among siblings like it, which an extra or an absent one moves. */
export const isCounted = ({ position, tag, axis }: Step): boolean =>
  Boolean(position) && tag !== '#text' && (axis === 'child' || axis === 'descendant');

function printStep(step: Step): string {
  if (isHop(step)) return HOP;
  const text = step.tests?.length ? 'text()' : 'text()[normalize-space()]';
  const node = step.tag === '#text' ? text : step.tag;
  const predicates = [...(step.tests ?? []).map(printTest), ...(step.position ? [step.position] : [])];
  const rest = node + predicates.map((predicate) => `[${predicate}]`).join('');
  if (step.axis === 'child') return `/${rest}`;
  if (step.axis === 'descendant') return `//${rest}`;
  return step.axis === 'parent' && rest === '*' ? '/..' : `/${step.axis}::${rest}`;
}

export function printXPath(steps: Step[], origin: Origin = 'page'): string {
  return (origin === 'record' ? '.' : '') + steps.map(printStep).join('');
}

export function locatorOf(steps: Step[], origin: Origin = 'page', attribute?: string): Locator {
  return { xpath: printXPath(steps, origin), ...(attribute && { attribute }), steps };
}

/** A locator's steps, unless its XPath is the user's own: typed in, or edited in the wrapper file. */
export function stepsOf({ steps, xpath }: Locator): Step[] | undefined {
  return steps && printXPath(steps, xpath.startsWith('.') ? 'record' : 'page') === xpath ? steps : undefined;
}

/** A locator or a candidate as the user sees it. */
export const shownSelector = ({ xpath, attribute }: Locator): string => (attribute ? `${xpath}/@${attribute}` : xpath);
