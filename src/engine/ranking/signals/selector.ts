import { type Locator, stepsOf } from '../../../model/index.ts';
import { cached } from '../../memo.ts';
import type { Option, Signal } from '../inquiry.ts';

/** Whether a locator counts its way to the value, and so slides when a sibling comes or goes. */
const countsSiblings = cached((locator: Locator): boolean => {
  const steps = stepsOf(locator);
  if (!steps) return /\[\d+\]/.test(locator.xpath);
  // Within a row that its key names, a cell's position is its column.
  if (steps.some(({ tests }) => tests?.some(({ kind }) => kind === 'has'))) return false;
  const named = steps.findLastIndex(
    ({ axis, tests, position }) => axis === 'following-sibling' || (tests && !position),
  );
  const rest = steps.slice(named + 1);
  // One plain step down from a name or a caption only unwraps the value.
  const reach = named < 0 ? Number(rest[0]?.tag === 'h1') : 1;
  return (
    rest.some(({ position }) => position) || rest.filter(({ tag }) => tag !== '#text' && tag !== 'li').length > reach
  );
});

export const isFoundByName = ({ strict }: Option): boolean => Boolean(strict?.alone && !countsSiblings(strict.locator));

export const selectorSignals = {
  foundByName: {
    family: 'selector',
    prior: 4,
    measure: ({ option }) => Number(isFoundByName(option)),
    reason: 'the saved selector still finds it',
  },
  foundByPosition: {
    family: 'selector',
    measure: ({ option: { strict } }) => Number(Boolean(strict?.alone && countsSiblings(strict.locator))),
    reason: 'the saved selector still finds it',
  },
  foundFirst: {
    family: 'selector',
    measure: ({ option: { strict, node } }) => Number(strict?.alone === false && strict.targets[0]?.node === node),
    reason: 'is the first of several that the saved selector finds',
  },
} satisfies Record<string, Signal>;
