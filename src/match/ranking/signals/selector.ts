import { isPositional } from '../../../selectors/position.ts';
import type { Option, Signal } from '../inquiry.ts';

export const isFoundByName = ({ strict }: Option): boolean => Boolean(strict?.alone && !isPositional(strict.locator));

export const selectorSignals = {
  foundByName: {
    family: 'selector',
    prior: 4,
    measure: ({ option }) => Number(isFoundByName(option)),
    reason: 'the saved selector still finds it',
  },
  foundByPosition: {
    family: 'selector',
    measure: ({ option: { strict } }) => Number(Boolean(strict?.alone && isPositional(strict.locator))),
    reason: 'the saved selector still finds it',
  },
  foundFirst: {
    family: 'selector',
    measure: ({ option: { strict, node } }) => Number(strict?.alone === false && strict.targets[0]?.node === node),
    reason: 'is the first of several that the saved selector finds',
  },
} satisfies Record<string, Signal>;
