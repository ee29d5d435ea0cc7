import { isWholePage } from '../page/rows.ts';
import { quote } from '../text/phrases.ts';
import { chargedPrice, shownInPlaceOf } from './box.ts';
import { isNonValue } from './cells.ts';
import { isCounterExample, isRejected } from './evidence/place.ts';
import { isPriceSlot } from './evidence/prices.ts';
import type { Cell, Comparison } from './query.ts';
import type { CellContext, Veto } from './vetoes/veto.ts';

const MOST_PRICES = 20;

/** Why a cell is not to be given, and whether it is surely not the value. */
export interface Objection {
  readonly reason: string;
  readonly rulesOut: boolean;
}

function firstObjection(
  vetoes: readonly Veto[],
  reasonOf: (veto: Veto) => string | false | undefined,
): Objection | undefined {
  let found: Objection | undefined;
  for (const veto of vetoes) {
    const reason = (veto.rulesOut || !found) && reasonOf(veto);
    if (reason && veto.rulesOut) return { reason, rulesOut: true };
    if (reason) found = { reason, rulesOut: false };
  }
  return found;
}

export const objectionToCell = (vetoes: readonly Veto[], cell: Cell, context: CellContext): Objection | undefined =>
  isNonValue(context.slot, cell.text) ? undefined : firstObjection(vetoes, ({ ofCell }) => ofCell?.(cell, context));

/** A column of one cell stands or falls with that cell. In a longer one, each is vetted as it is read. */
export function objectionToColumn(vetoes: readonly Veto[], comparison: Comparison): Objection | undefined {
  const { column, query } = comparison;
  const isLone = vetoes.length > 0 && isWholePage(comparison.cell.row);
  // A price that a search found must be the one that its box settles on.
  const cell =
    isLone && !column.stored && isPriceSlot(query.slot)
      ? chargedPrice(query.page, query.slot, comparison.cell)
      : comparison.cell;
  if (cell !== comparison.cell && cell.isFollowed && cell.text !== comparison.cell.text)
    return { reason: `gives way to ${quote(cell.text)} beside it`, rulesOut: true };
  return firstObjection(vetoes, ({ ofCell, ofColumn }) => (isLone && ofCell?.(cell, query)) || ofColumn?.(comparison));
}

/** What is left of a selector's matches in one record when each has given way to what its box settles on. */
export function settled(vetoes: readonly Veto[], context: CellContext, matches: Cell[]): Cell[] {
  const { page, slot } = context;
  const [only] = matches;
  if (!vetoes.length || !only) return matches;
  if (matches.length < 2 && !isPriceSlot(slot)) return [shownInPlaceOf(page, slot, only)];
  const isOut = (cell: Cell): boolean =>
    Boolean(objectionToCell(vetoes, cell, context)?.rulesOut) ||
    isRejected(page, slot, cell) ||
    (!slot.many && isCounterExample(page, slot, cell));
  const standing = matches.length > 1 ? matches.filter((cell) => !isOut(cell)) : matches;
  const cells = standing.length ? standing : matches;
  if (!isPriceSlot(slot)) return cells;
  const charged = cells.slice(0, MOST_PRICES).map((cell) => chargedPrice(page, slot, cell));
  const found = charged.toSorted((a, b) => Number(a.isFollowed ?? 0) - Number(b.isFollowed ?? 0));
  const distinct = charged.filter((cell) => found.find(({ text }) => text === cell.text) === cell);
  // One price that two matches cannot settle between is in doubt for both.
  const rival = distinct.find((cell) => cell.rival)?.rival;
  return rival
    ? distinct.map((cell) => ({ rival: 'stands beside another price that the selector finds too', ...cell }))
    : distinct;
}
