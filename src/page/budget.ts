import { perPage } from './derived.ts';
import type { Page } from './page.ts';

/** What one selector may visit: about a second of a browser's time. */
export const MAX_VISITS = 30_000_000;

/** What costly selectors may still visit in this extraction, and the verdict on each XPath that has been counted. */
export const budgetOf = perPage(() => ({ visits: 2 * MAX_VISITS, verdicts: new Map<string, boolean>() }));

export function renewBudget(page: Page): void {
  const budget = budgetOf(page);
  budget.visits = 2 * MAX_VISITS;
  budget.verdicts.clear();
}

/**
 * Takes what a selector visits beyond a few scans from the budget that all share, and says whether that had room.
 * A bound on each alone would let a wrapper with a thousand of them take an hour.
 */
export function spend(page: Page, visits: number): boolean {
  if (visits <= 0) return true;
  const budget = budgetOf(page);
  if (visits > budget.visits) return false;
  budget.visits -= visits;
  return true;
}
