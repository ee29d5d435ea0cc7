import { failedRules } from '../../rules.ts';
import type { Signal } from '../inquiry.ts';
import { subtreeSearch } from '../searches/subtree.ts';
import { templateSearch } from '../searches/template.ts';
import { pathSignals } from '../signals/path.ts';
import type { Ranked, Strategy } from '../strategy.ts';

/** The paper always answers, so the statuses need thresholds of ours: for a strict match's t, and for the best R. */
const LEAST = 0.5;

/** t = 1 − f/n. */
const passesRules: Signal = {
  family: 'text',
  measure({ inquiry: { slot }, option }) {
    return 1 - failedRules(slot.rules, option).length / (slot.rules.length || 1);
  },
  reason: ({ inquiry: { slot }, option }) =>
    `passes ${slot.rules.length - failedRules(slot.rules, option).length} of the slot's ${slot.rules.length} text rules`,
};

const isVerified = ({ comparison, t }: Ranked): boolean => Boolean(comparison.option.strict?.alone) && t >= LEAST;

/** FleXipy as published (Adam and Schaer, 2019), with p = 1 − d/dmax. */
export const flexipy: Strategy = {
  verification: { searches: [], passes: ([best]) => best !== undefined && isVerified(best) },
  searches: [templateSearch(6, 1000), subtreeSearch],
  signals: [pathSignals.nearOldPath, passesRules],
  weigh: () => [1, 1],
  scale: (p, t) => ({ p, t }),
  // The paper has no confidence, so the options that tie for the best R share that R.
  chances(scored) {
    const top = scored.reduce((most, { score }) => Math.max(most, score), 0);
    const tied = scored.filter(({ score }) => score === top).length;
    return scored.map(({ score }) => (score === top ? score / tied : 0));
  },
  status([best, ...others]) {
    if (isVerified(best)) return 'ok';
    if (best.score < LEAST) return 'missing';
    const isRival = ({ score, confidence }: Ranked): boolean => score === best.score && confidence >= best.confidence;
    const rivals = others.filter((other) => other.comparison.option.text !== best.comparison.option.text);
    return best.comparison.option.strict?.alone || rivals.some(isRival) ? 'uncertain' : 'repaired';
  },
};
