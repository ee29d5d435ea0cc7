import { SURE_CAPTION } from '../page/captions.ts';
import { outermost } from '../page/leaves.ts';
import { textOf } from '../page/page.ts';
import { cardKeyOf } from '../page/row-keys.ts';
import { isWholePage } from '../page/rows.ts';
import { Trait } from '../page/traits.ts';
import { bare, SAME_CAPTION } from '../text/caption.ts';
import { formatOf } from '../text/formats.ts';
import { stemsOf } from '../text/words.ts';
import { hadText } from './evidence/fingerprint.ts';
import { holdsFormerPrice, isChargedPrice, isStruck } from './evidence/former-price.ts';
import { nameStems } from './evidence/names.ts';
import { hashOfText, isPlaceholder } from './evidence/texts.ts';
import type { Cell, Comparison } from './query.ts';
import { gained, isFoundByName, isOnlyMatch } from './query.ts';
import { hasNeighboursCaption, likeness } from './signals/captions.ts';
import { steadyKey } from './signals/names.ts';

/** A reason not to deliver a candidate unasked, for what is too rare in any corpus to be left to weights. */
export interface Veto {
  /** It is asked of each value of a list, and reads only that cell. Any other is asked once of a column. */
  readonly isOfEachCell?: true;
  test(comparison: Comparison, cell: Cell): string | false;
}

const hasNewText = ({ cell, example }: Comparison): boolean => cell.text !== example.value;
const isOnPage = ({ cell }: Comparison): boolean => isWholePage(cell.row);

export const VETOES = {
  placeholder: {
    isOfEachCell: true,
    test: ({ example }, { text }) =>
      isPlaceholder(text) && !isPlaceholder(example.value) && 'is a placeholder that the page has not filled in',
  },
  formerPrice: {
    isOfEachCell: true,
    test({ query: { page, slot } }, cell) {
      if (cell.attribute || !isChargedPrice(slot)) return false;
      return isStruck(page, cell.node)
        ? 'is struck out, or marked as a former price'
        : holdsFormerPrice(page, cell) && 'holds a struck-out price too';
    },
  },
  otherFormat: {
    isOfEachCell: true,
    test({ query, nowProfile, column }, { text, attribute }) {
      const kind =
        column.cells.length > 3 &&
        Object.keys(nowProfile.formats).find((each) => (nowProfile.formats[each] as number) >= 0.7);
      if (!kind || attribute || query.slot.examples.some(({ value }) => !/\d/.test(value))) return false;
      return /date|price|number/.test(kind) && !/\d/.test(text) && `is unlike the ${kind}s in the rest of its column`;
    },
  },
  hidden: {
    test(it) {
      const isInHiddenSection =
        (outermost(it.cell.node).parent?.traits ?? 0) & Trait.hidden && formatOf(it.cell.text) !== 'price';
      return (
        it.sameTemplate > 0.5 &&
        gained(it, Trait.hidden) &&
        !isInHiddenSection &&
        hasNewText(it) &&
        'is not shown on the page'
      );
    },
  },
  inAnotherRow: {
    // A label in the first row may mean that row or whichever is first, so it is asked about.
    test(it) {
      const { was, now, fingerprint, cell } = it;
      const { page } = it.query;
      const key = steadyKey(it) && now.key ? cardKeyOf(page, cell.node) : undefined;
      if (!key) return false;
      if (now.key === was.key) return was.keyRank === 0 && now.keyRank > 0 && 'is no longer in the first row';
      const isStillThere = key.all.some((node) => hashOfText(textOf(page, node)) === was.key);
      const wasThere = was.keyRank > 0 && fingerprint !== undefined && hadText(fingerprint, now.key);
      return (isStillThere || wasThere) && `belongs to “${textOf(page, key.node)}”, and the example did not`;
    },
  },
  anotherCaption: {
    // On an unchanged template, a new caption more likely means another fact than a new word for the same one.
    test(it) {
      const { was, now, column, sameTemplate } = it;
      if (!isOnPage(it) || was.captionStrength < SURE_CAPTION || now.captionStrength < SURE_CAPTION) return false;
      // `class="price"` vouches for a price whose caption has become "Now".
      const xpath = isFoundByName(column) ? (column.stored?.locators[0]?.xpath ?? '') : '';
      const names = xpath.includes('following-sibling') ? [] : nameStems(xpath.replace(/\W/g, ' '));
      if (stemsOf(was.caption ?? '').some((word) => names.includes(word))) return false;
      const isReworded = (sameTemplate > 0.5 || isOnlyMatch(column)) && likeness(it) < SAME_CAPTION;
      return (isReworded || hasNeighboursCaption(it)) && `has another caption, “${bare(now.caption ?? '')}”`;
    },
  },
} satisfies Record<string, Veto>;

/** Why a column must not be delivered unasked, or given a cell, why that one must not. */
export function vetoOf(vetoes: readonly Veto[], comparison: Comparison, cell?: Cell): string | undefined {
  const isLone = comparison.column.cells.length === 1;
  for (const { isOfEachCell, test } of vetoes) {
    const reason = (cell ? isOfEachCell : isLone || !isOfEachCell) && test(comparison, cell ?? comparison.cell);
    if (reason) return reason;
  }
  return undefined;
}
