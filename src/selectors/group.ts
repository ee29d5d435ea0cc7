import { ancestorsOf, commonAncestor, isElement, type Page, type PageNode } from '../page/page.ts';
import type { Step } from '../wrapper/index.ts';
import { descriptionsOf, plainDescription } from './describe.ts';
import { stepsTo } from './generate.ts';
import { matchesStep, walk } from './locate.ts';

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
    const repeats = (step: Pick<Step, 'tag' | 'tests'>): boolean =>
      walk(page, [{ ...step, axis: 'descendant' }], container).length > 1;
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

/** The steps that select every value of a many-valued slot. */
export function stepsToGroup(page: Page, examples: PageNode[]): Step[] {
  const { container, steps } = findGroup(page, examples);
  return [...stepsTo(page, container), ...steps];
}
