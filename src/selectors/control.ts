import { type Page, type PageNode, textLength } from '../page/page.ts';
import type { Step } from '../wrapper/index.ts';
import { stepsTo } from './generate.ts';
import { normalizedText, walk } from './locate.ts';

const LONGEST_WORDS = 40;

/**
 * The steps to a paging control. On the first page it is often the pager's only link, and later it has Previous
 * beside it and numbers before it. So its words name it, unless its markup does.
 */
export function stepsToControl(page: Page, node: PageNode): Step[] {
  const steps = stepsTo(page, node);
  const last = steps.at(-1) as Step;
  if (/next|more/i.test(JSON.stringify(steps)) || !textLength(node) || textLength(node) > LONGEST_WORDS) return steps;
  const value = normalizedText(page, node);
  if (/\d/.test(value)) return steps;
  const named: Step = { axis: 'descendant', tag: last.tag, tests: [...(last.tests ?? []), { kind: 'text', value }] };
  const firstPosition = steps.findIndex((step) => step.position || step === last);
  const routes = steps.slice(firstPosition).map((_, kept) => [...steps.slice(0, firstPosition + kept), named]);
  const isExact = ([first, second]: PageNode[]): boolean => first === node && !second;
  return routes.find((route) => isExact(walk(page, route))) ?? steps;
}
