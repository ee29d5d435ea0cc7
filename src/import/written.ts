import type { Page } from '../page/page.ts';
import { type Locator, type Step, stepsOf, type Test } from '../wrapper/index.ts';
import { cssAsXPath } from './css-xpath.ts';
import { AS_STRING, ENDING, parseSelector } from './select.ts';

const TOKEN = /"[^"]*"|'[^']*'|\/\/?|[[\]()|]/g;
const ATTRIBUTE_END = /\/@([\w:.-]+)$/;
const STEP = /^(\/\/?)(?:((?:following|preceding)-sibling)::)?([A-Za-z_][\w.-]*|\*)((?:\[.*\])?)$/;
const TEST =
  /\[(?:@([A-Za-z_][\w.-]*)(?:='([^']*)')?|contains\(concat\(' ', normalize-space\(@class\), ' '\), ' ([^' ]+) '\)|name\(\)='([^']+)'|([1-9]\d*))\]/g;

/** An XPath cut before each of its own slashes. A union is not cut. */
export function segmentsIn(xpath: string): string[] {
  const cuts = [0];
  let depth = 0;
  for (const { 0: token, index } of xpath.matchAll(TOKEN)) {
    depth += Number('[('.includes(token)) - Number('])'.includes(token));
    if (!depth && token === '|') return [xpath];
    if (!depth && index && token.startsWith('/')) cuts.push(index);
  }
  return cuts.map((cut, at) => xpath.slice(cut, cuts[at + 1]));
}

function stepOf(segment: string): Step | undefined {
  if (segment === '/..') return { axis: 'parent', tag: '*' };
  const [, slashes, sibling, tag, predicates = ''] = STEP.exec(segment) ?? [];
  if (!tag) return undefined;
  const step: Step = { axis: (sibling as Step['axis']) ?? (slashes === '/' ? 'child' : 'descendant'), tag };
  for (const [, name, value, className, qualified, position] of predicates.matchAll(TEST)) {
    const test: Test | undefined = name
      ? { kind: 'attribute', name, ...(value !== undefined && { value }) }
      : position
        ? undefined
        : { kind: className ? 'class' : 'name', value: (className ?? qualified) as string };
    if (test) step.tests = [...(step.tests ?? []), test];
    else step.position = Number(position);
  }
  return step;
}

/** An XPath's locator. It gets steps, which are quicker and can be exported as CSS, if they print as this very XPath. */
export function locatorFrom(xpath: string, attribute?: string): Locator {
  const steps = segmentsIn(xpath)
    .filter((segment) => segment !== '.')
    .map(stepOf);
  const isPlain = steps.every((step) => step !== undefined) && stepsOf({ xpath, steps });
  return { xpath, ...(attribute && { attribute }), ...(isPlain && { steps: isPlain }) };
}

function oneAsXPath(page: Page, written: string): string | undefined {
  const { selector, isXPath } = parseSelector(written);
  if (isXPath) {
    const path = selector.replace(AS_STRING, '$1');
    return /^(?:[./(]|id\()/.test(path) ? path : `./${path}`;
  }
  const [ending = '', attribute] = ENDING.exec(selector) ?? [];
  const path = cssAsXPath(page, selector.replace(ENDING, ''));
  const isOwnText = ending && !/^\s/.test(ending);
  return path && path + (attribute ? `/@${attribute}` : isOwnText ? '/text()' : '');
}

/** A selector, or a chain of them, as one XPath, with the attribute that it ends in set apart. */
export function asXPath(page: Page, written: string | string[]): Pick<Locator, 'xpath' | 'attribute'> | undefined {
  let xpath = '.';
  for (const selector of [written].flat()) {
    const next = oneAsXPath(page, selector);
    if (!next || (xpath !== '.' && !/^\.(?:\/|$)/.test(next))) return undefined;
    xpath = xpath === '.' ? next : `(${xpath})[1]${next.slice(1)}`;
  }
  const [, attribute] = segmentsIn(xpath).length > 1 ? (ATTRIBUTE_END.exec(xpath) ?? []) : [];
  return attribute ? { xpath: xpath.replace(ATTRIBUTE_END, '').replace(/\/$/, '//*'), attribute } : { xpath };
}
