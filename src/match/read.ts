import { mean } from '../common/collections.ts';
import type { Page } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { quote } from '../text/phrases.ts';
import type { Field, Locator } from '../wrapper/index.ts';
import { isDelivered } from '../wrapper/index.ts';
import { cellsIn, firstCellsIn } from './cells.ts';
import { appearanceOf, resemblance } from './evidence/appearance.ts';
import { currentCells } from './evidence/former-price.ts';
import { deliver, emptyField, withCaptionDropped } from './fields.ts';
import { correctedColumn } from './locators/corrections.ts';
import type { Cell, Column, Comparison } from './query.ts';
import type { Ranking } from './rank.ts';
import { shiftFinder } from './records/shifts.ts';
import type { Matcher } from './strategies.ts';
import { vetoOf } from './vetoes.ts';

/** How one slot is read from each record. */
export interface Reader {
  readonly ranking: Ranking;
  /** None when the slot is withheld in all of them. */
  readonly locators: Locator[];
  read(row: Row): Field;
}

/** How much more like the column one of a record's several matches must be than the rest. */
const CLEAR_LEAD = 0.3;
const MOST_MATCHES = 12;

/** Of several matches in one record, the one that is clearly most like the column. */
function likest(page: Page, cells: Cell[], column: Column): Cell | undefined {
  const usual = column.cells.slice(0, 5).map((cell) => appearanceOf(page, cell));
  const likenessOf = (cell: Cell): number => mean(usual, (each) => resemblance(appearanceOf(page, cell), each, false));
  const [best, next] = cells
    .slice(0, MOST_MATCHES)
    .map((cell) => ({ cell, likeness: likenessOf(cell) }))
    .sort((a, b) => b.likeness - a.likeness);
  return best && next && best.likeness - next.likeness >= CLEAR_LEAD ? best.cell : undefined;
}

/** `isMoved`: the records themselves were repaired, and so is each value in them. */
export function readerFor(
  { page, strategy }: Matcher,
  ranking: Ranking,
  rows: readonly Row[],
  isMoved: boolean,
): Reader {
  const { comparison } = ranking.ranked[0] ?? {};
  const locators = comparison && isDelivered(ranking) ? correctedColumn(comparison, rows) : [];
  const [main] = locators;
  if (!comparison || !main)
    return { ranking, locators, read: () => emptyField(isDelivered(ranking) ? 'uncertain' : ranking.status) };
  const slot = withCaptionDropped(ranking.query.slot, comparison.cell);
  const status = isMoved ? 'repaired' : ranking.status;
  const isChecked = strategy.vetoes.length > 0;
  const shiftIn =
    isChecked && locators.length === 1 && !slot.many ? shiftFinder(page, main, comparison.column.cells) : undefined;
  const withheld = (cell: Cell, why: string): Field => ({
    ...deliver(page, { ...slot, many: false }, [cell], status),
    status: 'uncertain',
    value: null,
    cause: `${quote(cell.text)} ${why}.`,
  });
  function read(row: Row): Field {
    const shift = shiftIn?.(row);
    const targets = shift?.nodes?.map((node) => ({ node, attribute: main?.attribute }));
    const cells = currentCells(
      page,
      slot,
      targets ? cellsIn(page, slot, main as Locator, row, targets) : firstCellsIn(page, slot, locators, row),
    );
    const [first] = cells;
    if (!first) return emptyField(shift && !targets ? 'uncertain' : 'missing');
    if (shift && !targets)
      return withheld(first, 'may be a neighbour’s, since its record has more or fewer parts than the others');
    if (slot.many) return deliver(page, slot, cells as [Cell], status);
    const cell = cells.length === 1 ? first : isChecked && likest(page, cells, (comparison as Comparison).column);
    if (!cell) return withheld(first, `is one of ${cells.length} matches in its record`);
    const veto = vetoOf(strategy.vetoes, comparison as Comparison, cell);
    return veto ? withheld(cell, veto) : deliver(page, slot, [cell], shift ? 'repaired' : status);
  }
  return { ranking, locators, read };
}
