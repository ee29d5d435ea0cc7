import type { Page } from '../../page/page.ts';
import { isWholePage } from '../../page/rows.ts';
import type { Profile, Slot } from '../../wrapper/index.ts';
import { secondSourceOn } from '../evidence/metadata.ts';
import type { Cell, Comparison } from '../query.ts';

/** One slot on one page. A list's `profile` is that of its column there. */
export interface CellContext {
  readonly page: Page;
  readonly slot: Slot;
  readonly profile?: Profile;
}

/**
 * A reason not to give a value, however well it scores, for what is too rare in any corpus to be left to weights. It is
 * asked of each cell that is read, or once of a column.
 */
export interface Veto {
  /** The candidate is not the value, so another may be. Any other veto leaves it to the user. */
  readonly rulesOut?: true;
  ofCell?(cell: Cell, context: CellContext): string | false | undefined;
  ofColumn?(comparison: Comparison): string | false;
}

/** Whether the page's second source agrees with a cell. */
export const isConfirmed = ({ page, slot }: CellContext, { text }: Cell): boolean =>
  Boolean(secondSourceOn(page, slot, text));

export const isOnPage = ({ cell }: Comparison): boolean => isWholePage(cell.row);
