import type { Page, PageNode } from '../page/page.ts';
import type { Step } from '../wrapper/index.ts';
import { plainDescription } from './describe.ts';
import { matchesStep } from './locate.ts';
import { stepOf } from './route.ts';

/** The step from a node to one of its siblings. */
export function stepAcross(page: Page, from: PageNode, to: PageNode): Step {
  const described = plainDescription(page, to);
  const siblings = (from.parent as PageNode).children;
  const isAhead = from.index < to.index;
  const between = isAhead ? siblings.slice(from.index + 1, to.index + 1) : siblings.slice(to.index, from.index);
  const position = between.filter((other) => matchesStep(page, other, described)).length;
  return stepOf(isAhead ? 'following-sibling' : 'preceding-sibling', described, position);
}
