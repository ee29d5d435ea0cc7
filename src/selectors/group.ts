import { commonest } from '../common/collections.ts';
import { withinPage } from '../page/derived.ts';
import { ancestorsOf, commonAncestor, isElement, type Page, type PageNode, textLength } from '../page/page.ts';
import { areProse, blockOf, paragraphsAround } from '../page/prose.ts';
import { byPlace } from '../page/rows.ts';
import type { Step } from '../wrapper/index.ts';
import { descriptionsOf, plainDescription } from './describe.ts';
import { stepsTo } from './generate.ts';
import { descendants, matchesStep, walk } from './locate.ts';
import { stepOf } from './route.ts';

/** How many levels above a lone example its fellow values are looked for. */
const REACH = 4;

/** Steps from a container that select every example, by the closest description that all of them share. */
function stepsWithin(page: Page, container: PageNode, examples: PageNode[]): Step[] | undefined {
  const lines = examples.map((node) =>
    [node, ...ancestorsOf(node)].filter(({ depth }) => depth > container.depth).reverse(),
  );
  const [line = []] = lines;
  const shared = (nodes: PageNode[]): Pick<Step, 'tag' | 'tests'> | undefined => {
    const [first] = nodes as [PageNode];
    const fitting = descriptionsOf(page, first).filter((description) =>
      nodes.every((node) => matchesStep(page, node, description)),
    );
    // A name that no other item has, such as an id, would select the example alone.
    const repeats = (step: Pick<Step, 'tag' | 'tests'>): boolean => descendants(page, container, step, 2).length > 1;
    const { tag, tests } = fitting.find(repeats) ?? fitting[0] ?? {};
    return tag ? { tag, ...(tests && { tests }) } : undefined;
  };
  if (lines.some(({ length }) => length !== line.length)) {
    const step = shared(examples);
    return step && [{ axis: 'descendant', ...step }];
  }
  const steps = line.map((_, level) => shared(lines.map((nodes) => nodes[level] as PageNode)));
  return steps.map((step, level) => ({
    axis: 'child',
    ...(step ?? { tag: line[level]?.tag === '#text' ? '#text' : '*' }),
  }));
}

/** The container of a many-valued slot, and the steps from it to each value. One example is enough. */
function findGroup(page: Page, examples: PageNode[]): { container: PageNode; steps: Step[] } {
  const [first] = examples as [PageNode];
  const parent = first.parent as PageNode;
  const containers =
    examples.length > 1
      ? [examples.map((node) => node.parent as PageNode).reduce(commonAncestor)]
      : ancestorsOf(first).slice(0, REACH);
  for (const container of containers.filter(isElement)) {
    const steps = stepsWithin(page, container, examples);
    if (!steps) continue;
    const found = walk(page, steps, container);
    if (found.length > 1 && (examples.length > 1 || container === parent || isUniform(container, found)))
      return { container, steps };
  }
  const { tag, tests } = plainDescription(page, first);
  return { container: parent, steps: [{ axis: 'child', tag, ...(tests && { tests }) }] };
}

/** In a list, each value is in an `li` or starts its item. In a table of facts, a caption comes first. */
function isUniform(container: PageNode, values: PageNode[]): boolean {
  return values.every((node) => {
    const item = ancestorsOf(node).find(({ parent }) => parent === container) ?? node;
    return item.tag === 'li' || item.textStart === node.textStart;
  });
}

/** The steps that come nearest to selecting just these paragraphs, by the length of what they miss and add. */
function stepsToParagraphs(page: Page, paragraphs: PageNode[]): Step[] {
  const container = paragraphs.map((node) => node.parent as PageNode).reduce(commonAncestor);
  const [usual] = commonest(paragraphs, (node) => `${node.depth} ${node.classes[0]}`) as [PageNode];
  // A generated class is better than none, when nothing else tells paragraphs from captions.
  const namesOf = (node: PageNode): Pick<Step, 'tag' | 'tests'>[] => [
    ...descriptionsOf(page, node).filter(({ tests }) => !tests?.some(({ kind }) => kind === 'starts')),
    ...node.classes.slice(0, 1).map((value) => ({ tag: node.tag, tests: [{ kind: 'class' as const, value }] })),
  ];
  const routes = [
    ...[paragraphs, paragraphs.filter(({ depth }) => depth === usual.depth)].flatMap((some) => [
      stepsWithin(page, container, some) ?? [],
    ]),
    ...namesOf(usual).flatMap((own) => [
      [stepOf('child', own)],
      [stepOf('descendant', own)],
      ...namesOf(usual.parent as PageNode).map((holder) => [stepOf('descendant', holder), stepOf('child', own)]),
    ]),
  ];
  const wanted = new Set(paragraphs);
  const scoreOf = (steps: Step[]): number =>
    walk(page, steps, container).reduce((sum, node) => sum + (wanted.has(node) ? 1 : -1) * textLength(node), 0);
  const scores = routes.map(scoreOf);
  return [...stepsTo(page, container), ...(routes[scores.indexOf(Math.max(...scores))] as Step[])];
}

/** The steps that select every value of a many-valued slot. */
export function stepsToGroup(page: Page, examples: PageNode[]): Step[] {
  const blocks = examples.map(blockOf);
  const paragraphs = [...new Set(blocks.flatMap((block) => paragraphsAround(page, block)))].sort(byPlace);
  if (
    paragraphs.length > 1 &&
    areProse(paragraphs) &&
    examples.every((node, at) => textLength(node) === textLength(blocks[at] as PageNode))
  ) {
    const steps = stepsToParagraphs(page, paragraphs);
    const found = walk(page, steps);
    if (examples.length === 1 || blocks.every((block) => found.includes(block))) return steps;
  }
  const { container, steps } = findGroup(page, examples);
  return [...stepsTo(page, container), ...steps];
}

/** The values that stand with one, as a many-valued slot would read them. */
export const seriesAround = withinPage((page, node: PageNode): PageNode[] => {
  const paragraphs = paragraphsAround(page, blockOf(node));
  if (areProse(paragraphs)) return paragraphs;
  const { container, steps } = findGroup(page, [node]);
  return walk(page, steps, container).filter(textLength);
});
