import type { Candidate, Status } from '../../wrapper/index.ts';

/** Below this confidence a candidate is called unlikely, and waits until the user asks for it. */
export const UNLIKELY = 0.05;
const BRIEF_REASONS = 3;

/** The candidates that are in view at first: few enough that their buttons fit in the popup. */
export function leadingCandidates(status: Status, candidates: Candidate[]): Candidate[] {
  if (status === 'ok' || status === 'missing') return [];
  const hasRival = status === 'uncertain' && (candidates[1]?.confidence ?? 0) >= UNLIKELY;
  return candidates.slice(0, hasRival ? 2 : 1);
}

/** The strongest reasons for a candidate, and the strongest against it, which starts with "but". */
export function briefReasons(reasons: string[]): string[] {
  const isAgainst = (reason: string): boolean => reason.startsWith('but ');
  const against = reasons.filter(isAgainst).slice(0, 1);
  return [...reasons.filter((reason) => !isAgainst(reason)).slice(0, BRIEF_REASONS - against.length), ...against];
}
