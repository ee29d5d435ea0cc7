import type { Strategy } from '../strategy.ts';

/** The stored XPath and nothing else. One that finds several values gives none. */
export const strict: Strategy = {
  searches: [],
  signals: [],
  weigh: () => [],
  scale: () => ({ p: 1, t: 1 }),
  chances: (scored) => scored.map(() => 1 / scored.length),
  status: ([best]) => (best.comparison.option.strict?.alone ? 'ok' : 'uncertain'),
};
