import { isFoundByName, isOnlyMatch } from '../query.ts';
import type { Signal } from '../score.ts';

const FOUND = 'the saved selector still finds it';

export const selectorSignals = {
  foundByName: { family: 'selector', prior: [4, 5], measure: ({ column }) => isFoundByName(column), reason: FOUND },
  foundByPosition: {
    family: 'selector',
    prior: [0.5, 3],
    measure: ({ column }) => isOnlyMatch(column) && !isFoundByName(column),
    reason: FOUND,
  },
  foundFirst: {
    family: 'selector',
    prior: [0.5, 1],
    measure: ({ column }) => !isOnlyMatch(column) && column.stored?.rank === 0,
    reason: 'is the first of several that the saved selector finds',
  },
  shadowed: {
    family: 'selector',
    prior: [-4, -4],
    measure: ({ column }) => Boolean(column.stored?.isShadowed),
    reason: 'a newer selector finds something else',
  },
  passedOver: {
    family: 'selector',
    prior: [-1, -1],
    measure: ({ column, query }) => !column.stored && query.stored.some(isFoundByName),
    reason: 'is not what the saved selector finds',
  },
} satisfies Record<string, Signal>;
