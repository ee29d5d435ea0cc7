import { commonest } from '../../common/collections.ts';
import { outermost } from '../../page/leaves.ts';
import { type Page, textLength, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { digitShare } from '../../text/digits.ts';
import { quote } from '../../text/phrases.ts';
import { fold } from '../../text/words.ts';
import type { Cell } from '../query.ts';

const LONGEST_UNIT = 25;
/** The share of a column's figures that must have one unit for it to be the column's. */
const USUAL = 0.7;
/** Units are compared by so many letters, so that "reply" meets "replies". */
const COMPARED = 3;

/** The words that follow a figure in an element that holds just the two, as in "14 replies". */
function unitOf(page: Page, { node, attribute, text, row }: Cell): string {
  if (attribute || text.length > LONGEST_UNIT || digitShare(text) < 0.3) return '';
  const figure = outermost(node);
  const box = figure.parent;
  if (!box || box.depth <= row[0].depth || box.textStart !== figure.textStart || textLength(box) > 2 * LONGEST_UNIT)
    return '';
  const words = textOf(page, box).slice(textLength(figure)).trim();
  // A unit is no louder than its figure, as a badge is.
  const isLoud = box.textTraits & ~figure.textTraits & (Trait.bold | Trait.link);
  return !isLoud && /^\p{L}\D*$/u.test(words) ? words : '';
}

/** Returns the function that says why a figure is of something else than the rest of its column, if it is. */
export function unitChecker(page: Page, cells: readonly Cell[]): ((cell: Cell) => string | undefined) | undefined {
  const keyOf = (unit: string): string => fold(unit).slice(0, COMPARED);
  const units = commonest(
    cells.map((cell) => unitOf(page, cell)),
    keyOf,
  );
  const [usual] = units;
  if (!usual || units.length < Math.max(2, USUAL * cells.length)) return undefined;
  return (cell) => {
    const unit = unitOf(page, cell);
    return unit && keyOf(unit) !== keyOf(usual)
      ? `is followed by ${quote(unit)}, and the rest of its column by ${quote(usual)}`
      : undefined;
  };
}
