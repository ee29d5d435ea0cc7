import { perPage } from '../../page/derived.ts';
import { nestOf } from '../../page/leaves.ts';
import { contains } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { isNumberLabel, numberAfter, numberedPagers } from '../../selectors/pager.ts';
import { BACKWARD, ONWARD } from '../../text/lexicon/paging.ts';
import { NEXT_SLOT } from '../../wrapper/index.ts';
import type { Comparison } from '../query.ts';
import { isOnlyMatch } from '../query.ts';
import type { Signal } from '../score.ts';

const DESCRIBING = /^(rel|class|id|title|aria-label)$/;
const LONGEST_WORDS = 30;

/** Whether the slot is a paging control, and the cell a link or button whose words or markup fit. */
function says(pattern: RegExp, { query, cell, now }: Comparison): boolean {
  if (query.slot.name !== NEXT_SLOT || !(now.traits & (Trait.link | Trait.control))) return false;
  const markup = nestOf(cell.node).flatMap(({ attributes }) => attributes.filter(({ name }) => DESCRIBING.test(name)));
  const words = cell.text.length <= LONGEST_WORDS && !cell.attribute ? [cell.text] : [];
  return [...words, ...markup.map(({ value }) => value.replace(/_|(?=[A-Z])/g, ' '))].some((text) =>
    pattern.test(text),
  );
}

const nextNumbersOf = perPage((page) =>
  numberedPagers(page).flatMap(({ numbers, current }) => (current && numberAfter(numbers, current.last)?.item) ?? []),
);

/** Whether a page number was labelled, and this is the one after the current page's. */
export const isNextNumber = ({ query: { page, slot }, example, cell }: Comparison): boolean =>
  slot.name === NEXT_SLOT &&
  isNumberLabel(example.value) &&
  nextNumbersOf(page).some((node) => contains(node, cell.node));

/** A wordless arrow has only its selector to go by, and its place among its like changes from page to page. */
const isSameArrow = ({ query, example, cell, column, sameTemplate }: Comparison): boolean =>
  query.slot.name === NEXT_SLOT && !example.value && !cell.text && isOnlyMatch(column) && sameTemplate === 1;

export const pagingSignals = {
  leadsOn: {
    family: 'slot name',
    prior: [8, 0],
    // On an unchanged template, another "Next" is a carousel's, and the real one is gone because the list has ended.
    measure: (it) =>
      isNextNumber(it) || isSameArrow(it) || (says(ONWARD, it) && !says(BACKWARD, it) ? 1 - 0.7 * it.sameTemplate : 0),
    reason: 'says that it leads to more',
  },
  leadsBack: {
    family: 'slot name',
    prior: [-10, 0],
    measure: (it) => Number(says(BACKWARD, it) && it.cell.text !== it.example.value),
    reason: 'says that it leads back',
  },
} satisfies Record<string, Signal>;
