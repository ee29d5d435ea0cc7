import {
  ancestorsOf,
  attributeOf,
  contains,
  isElement,
  type Page,
  type PageNode,
  textLength,
  textOf,
} from '../page/page.ts';
import { ONWARD } from '../text/lexicon/paging.ts';
import type { Step, Test } from '../wrapper/index.ts';
import { descriptionsOf, plainDescription } from './describe.ts';
import { stepsTo } from './generate.ts';
import { matchesStep, normalizedText, walk } from './locate.ts';
import { currentMark, isControl, isNumberLabel, numberAfter, numberedPagers } from './pager.ts';
import { stepOf } from './route.ts';

const LONGEST_WORDS = 40;
const ICON_DEPTH = 3;

const selectsOnly = (page: Page, steps: Step[], node: PageNode): boolean => {
  const [first, second] = walk(page, steps);
  return first === node && !second;
};

/** The step from a node's holder down to it, unless they are the same. */
const stepInto = (page: Page, holder: PageNode, node: PageNode): Step[] =>
  holder === node ? [] : [stepOf('descendant', plainDescription(page, node))];

/** What tells a pager's current item from the others: its mark, or that it holds no link. */
function currentTest(page: Page, item: PageNode, control: PageNode): Test {
  const marked = page.nodes.slice(item.id, item.end).find(currentMark);
  const mark = marked && currentMark(marked);
  if (!mark) return { kind: 'lacks', steps: [{ axis: 'descendant', tag: control.tag }] };
  return marked === item ? mark : { kind: 'has', steps: [{ axis: 'descendant', tag: '*', tests: [mark] }] };
}

/** In a pager of numbers, Next is whichever follows the current one. */
function routesAfterCurrent(page: Page, node: PageNode): Step[][] {
  const pager = numberedPagers(page).find(({ numbers }) => numbers.some(({ item }) => contains(item, node)));
  const item = pager?.numbers.find((number) => contains(number.item, node))?.item;
  const current = pager?.current?.item;
  if (!item?.parent || !current || current.parent !== item.parent || !isElement(current)) return [];
  const rest = [stepOf('following-sibling', plainDescription(page, item), 1), ...stepInto(page, item, node)];
  const marked: Step = { axis: 'child', tag: current.tag, tests: [currentTest(page, current, node)] };
  return [[...stepsTo(page, item.parent), marked, ...rest]];
}

/** An arrow with no words is named by its icon, or else counted from the end, since Previous comes and goes. */
function routesToArrow(page: Page, node: PageNode): Step[][] {
  const item = node.parent?.tag === 'li' ? node.parent : node;
  if (!item.parent) return [];
  const box = stepsTo(page, item.parent);
  const own = plainDescription(page, item);
  const titled = node.attributes.filter(({ name, value }) => /^(?:aria-label|title)$/.test(name) && !/\d/.test(value));
  const byTitle = titled.map(({ name, value }): Step[] => [
    ...box,
    { axis: 'descendant', tag: node.tag, tests: [{ kind: 'attribute', name, value }] },
  ]);
  const icons = page.nodes.slice(node.id + 1, node.end).flatMap((icon) => descriptionsOf(page, icon));
  const byIcon = icons
    .filter(({ tests }) => /right|next|forward/i.test(JSON.stringify(tests ?? '')))
    .map((icon): Step[] => [
      ...box,
      { axis: 'descendant', tag: node.tag, tests: [{ kind: 'has', steps: [stepOf('descendant', icon)] }] } as Step,
    ]);
  const following = item.parent.children.slice(item.index + 1).filter((other) => matchesStep(page, other, own)).length;
  const sibling = (position: number) => [stepOf('following-sibling', own, position)] as [Step];
  const place = [
    ...(following ? [{ kind: 'has', steps: sibling(following) }] : []),
    { kind: 'lacks', steps: sibling(following + 1) },
  ] as Test[];
  return [
    ...byTitle,
    ...byIcon,
    [...box, stepOf('child', { tag: own.tag, tests: place }), ...stepInto(page, item, node)],
  ];
}

/** The routes that name a control by its words, from the shortest. */
function routesByWords(steps: Step[], value: string): Step[][] {
  const last = steps.at(-1) as Step;
  const named: Step = { axis: 'descendant', tag: last.tag, tests: [...(last.tests ?? []), { kind: 'text', value }] };
  const firstPosition = steps.findIndex((step) => step.position || step === last);
  return steps.slice(firstPosition).map((_, kept) => [...steps.slice(0, firstPosition + kept), named]);
}

/** Of all the links that another scraper follows in a pager, the one that leads to the next page. */
export function onwardAmong(page: Page, links: PageNode[]): PageNode[] {
  const namesOf = (link: PageNode): string[] => [
    textOf(page, link),
    ...['rel', 'aria-label', 'title', 'class'].flatMap((name) => attributeOf(link, name) ?? []),
  ];
  const worded = links.find((link) => namesOf(link).some((text) => ONWARD.test(text)));
  const numbered = numberedPagers(page).flatMap(({ numbers, current = numbers[0] }) => {
    const item = numberAfter(numbers, current?.last ?? 0)?.item;
    return links.filter((link) => item && contains(item, link));
  });
  // Four arrows lead to the first, the previous, the next and the last page.
  const arrow = links.at(links.length === 4 ? -2 : -1);
  return [worded ?? numbered[0] ?? arrow ?? []].flat();
}

function routesTo(page: Page, node: PageNode, steps: Step[]): Step[][] {
  const value = normalizedText(page, node);
  if (isNumberLabel(value)) return routesAfterCurrent(page, node);
  if (/next|more/i.test(JSON.stringify(steps)) || /\d/.test(value)) return [];
  if (value) return routesByWords(steps, value);
  // A click on an arrow lands on its icon.
  const control = [node, ...ancestorsOf(node).slice(0, ICON_DEPTH)].find(isControl);
  return control ? routesToArrow(page, control).map((route) => [...route, ...stepInto(page, control, node)]) : [];
}

/**
 * The steps to a paging control. On the first page it is often the pager's only link, and later it has Previous
 * beside it and numbers before it. So neither its place among them nor its number may name it.
 */
export function stepsToControl(page: Page, node: PageNode): Step[] {
  const steps = stepsTo(page, node);
  const routes = textLength(node) > LONGEST_WORDS ? [] : routesTo(page, node, steps);
  return routes.find((route) => selectsOnly(page, route, node)) ?? steps;
}
