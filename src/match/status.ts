import { isWholePage } from '../page/rows.ts';
import type { Status } from '../wrapper/index.ts';
import { secondSourceOn } from './evidence/metadata.ts';
import { isFoundByName, isInPlace, isOnlyMatch } from './query.ts';
import type { Ranked } from './rank.ts';
import { isTiedSummary } from './signals/second-source.ts';
import { hasSameCaption } from './vetoes/places.ts';

// The least confidence with which a value is given, by what vouches for it.
/** A selector that names it, on its own template. */
const TRUSTED = 0.2;
/** Any other selector. */
const FOUND = 0.5;
/** The search alone, when the slot is surely on the page, or its caption is. */
const PRESENT = 0.72;
/** The search alone, when the slot may be gone. */
const DOUBTED = 0.8;
/** The search alone, when the slot's selector or its second source names another value. */
const OVERRULING = 0.9;

const SURELY_PRESENT = 0.1;
/** From this chance on, a slot is called missing. */
const GONE = 0.75;

function confidenceNeeded([best, ...others]: readonly [Ranked, ...Ranked[]], gone: number): number {
  const { column, sameTemplate, query, cell } = best.comparison;
  if (isFoundByName(column)) return sameTemplate === 1 ? TRUSTED : FOUND;
  const rivals = others.filter(({ pool }) => pool !== best.pool);
  // After a redesign, a selector that counts its way to something has found it by chance.
  const isByChance = sameTemplate < 0.5 && isWholePage(cell.row);
  // A position must be twice as likely as anything else.
  if (isOnlyMatch(column) && !isByChance) return Math.max(FOUND, 2 * gone, 2 * (rivals[0]?.confidence ?? 0));
  const overrules = rivals.some(({ comparison, veto }) => !veto && isFoundByName(comparison.column));
  // On its own template, only the user or a second source can say that a selector names the wrong value.
  const isConfirmed = secondSourceOn(query.page, query.slot, cell.text);
  if (overrules && sameTemplate === 1 && isWholePage(cell.row) && !isConfirmed) return Number.POSITIVE_INFINITY;
  const isOutvouched =
    !isTiedSummary(best.comparison) && rivals.some(({ comparison, veto }) => !veto && isTiedSummary(comparison));
  if (overrules || isOutvouched) return OVERRULING;
  return gone < SURELY_PRESENT || (sameTemplate > 0.5 && hasSameCaption(best.comparison)) ? PRESENT : DOUBTED;
}

/** The adaptive strategy's decision on a ranking. `gone` is the chance that the slot is in none of the records. */
export function statusOf(ranked: readonly [Ranked, ...Ranked[]], gone: number): Status {
  const [{ confidence, comparison, veto }] = ranked;
  if (!veto && confidence >= confidenceNeeded(ranked, gone)) return isInPlace(comparison.column) ? 'ok' : 'repaired';
  return gone >= GONE ? 'missing' : 'uncertain';
}
