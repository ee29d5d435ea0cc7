import { nestOf } from '../../../page/leaves.ts';
import { Trait } from '../../../page/traits.ts';
import { NEXT_SLOT } from '../../../wrapper/index.ts';
import type { Comparison, Signal } from '../inquiry.ts';

const ONWARD =
  /(^|[^a-z])next|(load|show|see|view)[ _-]?more|^more|older|weiter|nächste|suivant|siguiente|successiv|próxim|volgende|далее|次|下一|^[›»→>]$/i;
const BACKWARD = /(^|[^a-z])prev|newer|zurück|vorherige|précédent|anterior|precedente|vorige|назад|前|上一|^[‹«←<]/i;
const DESCRIBING = /^(rel|class|id|title|aria-label)$/;
const LONGEST_WORDS = 30;

/** Whether the slot is a paging control, and the option a link or button whose words or markup fit. */
function says(pattern: RegExp, { inquiry, option, now }: Comparison): boolean {
  if (inquiry.slot.name !== NEXT_SLOT || !(now.traits & (Trait.link | Trait.control))) return false;
  const markup = nestOf(option.node).flatMap(({ attributes }) =>
    attributes.filter(({ name }) => DESCRIBING.test(name)),
  );
  const words = option.text.length <= LONGEST_WORDS && !option.attribute ? [option.text] : [];
  return [...words, ...markup.map(({ value }) => value)].some((text) => pattern.test(text));
}

export const pagingSignals = {
  leadsOn: {
    family: 'slot name',
    prior: 8,
    // On an unchanged template, another "Next" is a carousel's, and the real one is gone because the list has ended.
    measure: (it) => (says(ONWARD, it) && !says(BACKWARD, it) ? 1 - 0.7 * it.sameTemplate : 0),
    reason: 'says that it leads to more',
  },
  leadsBack: {
    family: 'slot name',
    against: true,
    prior: 10,
    measure: (it) => Number(says(BACKWARD, it) && it.option.text !== it.example.value),
    reason: 'says that it leads back',
  },
} satisfies Record<string, Signal>;
