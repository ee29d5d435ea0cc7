import { isCounted, type Step, type Test } from '../../wrapper/index.ts';

const isLast = (test: Test): boolean => test.kind === 'lacks' && test.steps[0]?.axis === 'following-sibling';

/** For each step that takes an element by its place, from the start or the end, the steps to all that it counts. */
export function countedSiblings(steps: Step[]): Step[][] {
  return steps.flatMap((step, level) => {
    if (!isCounted(step) && !step.tests?.some(isLast)) return [];
    const tests = step.tests?.filter((test) => !isLast(test));
    // A header cell takes up a column too.
    const tag = step.tag === 'td' && !tests?.length ? '*' : step.tag;
    return [[...steps.slice(0, level), { axis: step.axis, tag, tests }]];
  });
}
