import { nestOf } from '../../page/leaves.ts';
import { Trait } from '../../page/traits.ts';
import { NEXT_SLOT } from '../../wrapper/index.ts';
import type { Comparison } from '../query.ts';
import type { Signal } from '../score.ts';

const ONWARD =
  /(^|[^a-z])next|(load|show|see|view)[ _-]?more|^more|older|weiter|nächste|suivant|siguiente|successiv|próxim|volgende|далее|次|下一|^[›»→>]$/i;
const BACKWARD = /(^|[^a-z])prev|newer|zurück|vorherige|précédent|anterior|precedente|vorige|назад|前|上一|^[‹«←<]/i;
const DESCRIBING = /^(rel|class|id|title|aria-label)$/;
const LONGEST_WORDS = 30;

/** Whether the slot is a paging control, and the cell a link or button whose words or markup fit. */
function says(pattern: RegExp, { query, cell, now }: Comparison): boolean {
  if (query.slot.name !== NEXT_SLOT || !(now.traits & (Trait.link | Trait.control))) return false;
  const markup = nestOf(cell.node).flatMap(({ attributes }) => attributes.filter(({ name }) => DESCRIBING.test(name)));
  const words = cell.text.length <= LONGEST_WORDS && !cell.attribute ? [cell.text] : [];
  return [...words, ...markup.map(({ value }) => value)].some((text) => pattern.test(text));
}

export const pagingSignals = {
  leadsOn: {
    family: 'slot name',
    prior: [8, 0],
    // On an unchanged template, another "Next" is a carousel's, and the real one is gone because the list has ended.
    measure: (it) => (says(ONWARD, it) && !says(BACKWARD, it) ? 1 - 0.7 * it.sameTemplate : 0),
    reason: 'says that it leads to more',
  },
  leadsBack: {
    family: 'slot name',
    prior: [-10, 0],
    measure: (it) => Number(says(BACKWARD, it) && it.cell.text !== it.example.value),
    reason: 'says that it leads back',
  },
} satisfies Record<string, Signal>;
