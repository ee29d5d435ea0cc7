import { cached } from '../common/memo.ts';
import { type Locator, type Step, stepsOf, type Test } from '../wrapper/index.ts';

const isCaption = ({ kind }: Test): boolean => kind === 'text';
const isName = ({ kind }: Test): boolean => kind !== 'has' && kind !== 'lacks';
const isKey = (test: Test): boolean => test.kind === 'has' && test.steps.some(({ tests }) => tests?.some(isCaption));

/** Whether a locator counts its way to the value, and so slides when a sibling comes or goes. */
export const isPositional = cached((locator: Locator): boolean => {
  const steps = stepsOf(locator);
  if (!steps) return /\[\d+\]/.test(locator.xpath);
  // Within a row that its key names, a cell's position is its column.
  if (steps.some(({ tests }) => tests?.some(isKey))) return false;
  const isCaptioned = steps.some(({ tests }) => tests?.some(isCaption));
  const isNamed = ({ axis, tests, position }: Step): boolean =>
    (axis.endsWith('sibling') && isCaptioned) || Boolean(tests?.some(isName) && !position);
  const named = steps.findLastIndex(isNamed);
  const rest = steps.slice(named + 1);
  // One plain step down from a name or a caption only unwraps the value.
  const reach = named < 0 ? Number(rest[0]?.tag === 'h1') : 1;
  return (
    rest.some(({ position }) => position) || rest.filter(({ tag }) => tag !== '#text' && tag !== 'li').length > reach
  );
});
